package claim

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/drand"
	"seckill/internal/job"
	"seckill/service/ledger"
)

const (
	drawEvery   = 500 * time.Millisecond
	ranksAtOnce = 4000
)

// errNotNow ends a run without a failure: another process is further ahead, or staff have extended, paused or
// ended the sale.
var errNotNow = errors.New("the draw is not this run's to make")

// Job makes the draws that are due.
func (s *Draws) Job() job.Job {
	return job.Job{Name: "make draws", Every: drawEvery, Run: func(ctx context.Context) error {
		due, err := s.store.Read(ctx).SaleIDsToDraw(s.store.Now())
		for _, id := range due {
			failure := s.run(ctx, id)
			if failure != nil && !errors.Is(failure, errNotNow) {
				err = errors.Join(err, fmt.Errorf("sale %s: %w", id, failure))
			}
		}
		return err
	}}
}

// run takes a draw through the steps that remain. Each follows from what is
// stored, so after a crash any process comes to the same result.
func (s *Draws) run(ctx context.Context, id domain.ID) error {
	sale, draw, err := s.read(ctx, id)
	if err != nil {
		return err
	}
	if draw.EntriesHash == "" {
		if sale, draw, err = s.closeEntries(ctx, id); err != nil {
			return fmt.Errorf("closing the entries: %w", err)
		}
	}
	if draw.Beacon != "" && draw.BeaconValue == "" {
		return nil // The draw waits for its beacon's value.
	}
	ranking, err := s.rank(ctx, sale, draw)
	if err != nil {
		return fmt.Errorf("ranking the entries: %w", err)
	}
	for from := draw.Ranked; from < sale.Entries; from += ranksAtOnce {
		if err := s.storeRanks(ctx, id, from, ranking[from:min(from+ranksAtOnce, sale.Entries)]); err != nil {
			return fmt.Errorf("storing the ranks: %w", err)
		}
	}
	if err := s.change(ctx, id, func(tx *ledger.Tx) error { return finish(tx, ranking) }); err != nil {
		return fmt.Errorf("finishing the draw: %w", err)
	}
	return nil
}

// closeEntries stops new entries and publishes the hash of the list, which fixes it before any score is known.
func (s *Draws) closeEntries(ctx context.Context, id domain.ID) (*domain.Sale, *domain.Draw, error) {
	var last int64
	if err := s.change(ctx, id, func(tx *ledger.Tx) error {
		if tx.Now < tx.Sale.EndsAt || tx.Sale.Paused {
			return errNotNow
		}
		tx.Sale.EntriesClosed = true
		last = tx.Sale.LastEntry()
		return nil
	}); err != nil {
		return nil, nil, err
	}
	sum, ticketOf := sha256.New(), s.ticketMaker()
	if err := s.store.Read(ctx).EachEntry(id, 0, last, func(entry domain.Entry) error {
		ticketOf(entry).hashInto(sum)
		return nil
	}); err != nil {
		return nil, nil, err
	}
	if err := s.change(ctx, id, func(tx *ledger.Tx) error {
		if tx.Sale.Closed() {
			return errNotNow
		}
		publishHash(tx, hex.EncodeToString(sum.Sum(nil)))
		return nil
	}); err != nil {
		return nil, nil, err
	}
	return s.read(ctx, id)
}

// publishHash stores the entries' hash with the units, and names a round of drand that is not yet known. Only the
// first process to get here does, so none of these ever changes.
func publishHash(tx *ledger.Tx, hash string) {
	draw := tx.Draw
	if draw.EntriesHash != "" {
		return
	}
	if draw.UsesDrand() {
		draw.DrandRound = drand.RoundAfter(tx.Now.Add(roundLead).UTC())
	}
	draw.EntriesHash, draw.Prizes = hash, prizesOf(tx.Sale)
}

func prizesOf(sale *domain.Sale) []domain.Prize {
	prizes := make([]domain.Prize, len(sale.Items))
	for i, item := range sale.Items {
		prizes[i] = domain.Prize{VariantID: item.VariantID, Units: item.Stock}
	}
	return prizes
}

type scoredEntry struct {
	variant, user domain.ID
	score         Score
}

// rank sorts the entries by variant, and within each by score.
func (s *Draws) rank(ctx context.Context, sale *domain.Sale, draw *domain.Draw) ([]scoredEntry, error) {
	ranking := make([]scoredEntry, 0, sale.Entries)
	ticketOf, scoreOf := s.ticketMaker(), termsOf(draw).Scorer()
	err := s.store.Read(ctx).EachEntry(sale.ID, 0, sale.LastEntry(), func(entry domain.Entry) error {
		ranking = append(ranking, scoredEntry{entry.VariantID, entry.UserID, scoreOf(ticketOf(entry))})
		return nil
	})
	if err == nil && int64(len(ranking)) != sale.Entries {
		err = errors.New("some of the draw's entries are missing")
	}
	slices.SortFunc(ranking, func(a, b scoredEntry) int {
		return cmp.Or(cmp.Compare(a.variant, b.variant), bytes.Compare(a.score[:], b.score[:]))
	})
	return ranking, err
}

func (s *Draws) storeRanks(ctx context.Context, id domain.ID, from int64, ranking []scoredEntry) error {
	claims := make([]*domain.Claim, len(ranking))
	for i, entry := range ranking {
		claims[i] = &domain.Claim{SaleID: id, VariantID: entry.variant, Position: from + int64(i) + 1, UserID: entry.user}
	}
	return s.change(ctx, id, func(tx *ledger.Tx) error {
		if tx.Draw.Ranked != from {
			return errNotNow
		}
		tx.Draw.Ranked += int64(len(claims))
		tx.Rank(claims)
		return nil
	})
}

// finish records each variant's cut-off score, and marks the sale as drawn. The ledger then offers the
// units by rank.
func finish(tx *ledger.Tx, ranking []scoredEntry) error {
	if tx.Sale.DrawnAt != 0 || tx.Sale.Closed() || tx.Sale.Paused {
		return errNotNow
	}
	firstOf := func(variant domain.ID) int64 {
		i, _ := slices.BinarySearchFunc(ranking, variant, func(entry scoredEntry, variant domain.ID) int {
			return cmp.Compare(entry.variant, variant)
		})
		return int64(i)
	}
	// The stock has been frozen since the units were published. A draw that release 1 closed has published none.
	tx.Draw.Prizes = prizesOf(tx.Sale)
	for i, item := range tx.Sale.Items {
		first := firstOf(item.VariantID)
		item.Waiting = firstOf(item.VariantID+1) - first
		if winners := min(item.Stock, item.Waiting); winners > 0 {
			tx.Draw.Prizes[i].Cutoff = hex.EncodeToString(ranking[first+winners-1].score[:])
		}
	}
	tx.Sale.DrawnAt = tx.Now
	tx.Record(domain.EventSaleDrawn, nil, nil)
	return nil
}
