package claim

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"slices"

	"seckill/domain"
	"seckill/internal/drand"
)

// Terms are the inputs that determine a draw's ranking. Every hash is SHA-256 in hexadecimal.
type Terms struct {
	SaleID      domain.ID `json:"sale_id"`
	Commitment  string    `json:"commitment"`
	Secret      string    `json:"secret"`
	Beacon      string    `json:"beacon"`
	BeaconValue string    `json:"beacon_value"`
	EntriesHash string    `json:"entries_hash"`
	// Units, and Drand for that beacon, are published with the EntriesHash.
	Units []domain.Prize `json:"units,omitempty"`
	Drand *DrandRound    `json:"drand,omitempty"`
}

// Ticket is an entry under its pseudonym.
type Ticket struct {
	Entry     string    `json:"entry"`
	VariantID domain.ID `json:"variant_id"`
}

// Line is one entry of a proof: a ticket, and whether it won.
type Line struct {
	Ticket
	Won bool `json:"won"`
}

// Proof is the file that the shop publishes after a draw.
type Proof struct {
	Terms
	Entries []Line `json:"entries"`
}

// Score is the HMAC of a ticket under the draw's seed. The lowest scores win.
type Score [sha256.Size]byte

func termsOf(d *domain.Draw) Terms {
	units := slices.Clone(d.Prizes)
	for i := range units {
		units[i].Cutoff = ""
	}
	return Terms{
		Units:       units,
		Drand:       roundOf(d),
		SaleID:      d.SaleID,
		Commitment:  d.Commitment(),
		Secret:      d.Secret,
		Beacon:      d.Beacon,
		BeaconValue: d.BeaconValue,
		EntriesHash: d.EntriesHash,
	}
}

func (t Ticket) hashInto(h hash.Hash) { h.Write([]byte(t.Entry + " " + t.VariantID.String() + "\n")) }

// Scorer returns the function that scores this draw's tickets. It is not safe for concurrent use.
func (t Terms) Scorer() func(Ticket) Score {
	seed := hmac.New(sha256.New, []byte(t.Secret))
	seed.Write([]byte(t.SaleID.String() + "\n" + t.EntriesHash + "\n" + t.BeaconValue))
	mac := hmac.New(sha256.New, seed.Sum(nil))
	return func(ticket Ticket) (score Score) {
		mac.Reset()
		mac.Write([]byte(ticket.Entry))
		mac.Sum(score[:0])
		return score
	}
}

// ticketMaker returns the function that gives entries their pseudonyms. It is not safe for concurrent use.
func (s *Draws) ticketMaker() func(domain.Entry) Ticket {
	const pseudonymBytes = 12
	mac := hmac.New(sha256.New, s.key)
	return func(entry domain.Entry) Ticket {
		mac.Reset()
		mac.Write([]byte(entry.SaleID.String() + " " + entry.UserID.String()))
		return Ticket{hex.EncodeToString(mac.Sum(nil)[:pseudonymBytes]), entry.VariantID}
	}
}

// Pseudonym is the name of a shopper's entry in a draw. It stays the same if they withdraw and enter again.
func (s *Draws) Pseudonym(sale, user domain.ID) string {
	return s.ticketMaker()(domain.Entry{SaleID: sale, UserID: user}).Entry
}

// Verify recomputes the draw, and returns each entry's rank among those for its
// variant, from 1. It fails unless the file's winners are the right ones.
func (p *Proof) Verify() (ranks []int64, err error) {
	if p.Secret == "" || domain.Commit(p.Secret) != p.Commitment {
		return nil, errors.New("the secret is not the one that the shop committed to")
	}
	if err := p.checkDrand(); err != nil {
		return nil, err
	}
	entries, score := sha256.New(), p.Scorer()
	scores, order := make([]Score, len(p.Entries)), make([]int, len(p.Entries))
	for i, line := range p.Entries {
		line.hashInto(entries)
		scores[i], order[i] = score(line.Ticket), i
	}
	if hex.EncodeToString(entries.Sum(nil)) != p.EntriesHash {
		return nil, errors.New("the entries are not those that entries_hash stands for")
	}
	slices.SortFunc(order, func(a, b int) int { return bytes.Compare(scores[a][:], scores[b][:]) })

	units, seen := map[domain.ID]int64{}, map[domain.ID]int64{}
	for _, prize := range p.Units {
		units[prize.VariantID] = prize.Units
	}
	ranks = make([]int64, len(order))
	for n, i := range order {
		line := p.Entries[i]
		if n > 0 && scores[order[n-1]] == scores[i] {
			return nil, fmt.Errorf("entry %q is listed twice", line.Entry)
		}
		seen[line.VariantID]++
		ranks[i] = seen[line.VariantID]
		if line.Won != (ranks[i] <= units[line.VariantID]) {
			return nil, fmt.Errorf("entry %q has rank %d for %d units, but won is %t", line.Entry, ranks[i], units[line.VariantID], line.Won)
		}
	}
	return ranks, nil
}

func (t Terms) checkDrand() error {
	if t.Drand == nil {
		return nil
	}
	randomness, err := drand.Verify(t.Drand.Round, t.Drand.Signature)
	if err == nil && randomness != t.BeaconValue {
		return fmt.Errorf("beacon_value is not the randomness of drand's round %d", t.Drand.Round)
	}
	return err
}
