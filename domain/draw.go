package domain

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

// MaxBeaconLength bounds the name of a draw's beacon, and its value.
const MaxBeaconLength = 255

// BeaconDrand names the beacon whose value the shop fetches and verifies by itself.
const BeaconDrand = "drand"

type drawMode struct{ firstComeMode }

// defaults gives winners a day, as they are not waiting at the page.
func (m drawMode) defaults() Rules {
	rules := m.firstComeMode.defaults()
	rules.Mode, rules.Captcha, rules.HoldSeconds = ModeDraw, false, 24*3600
	return rules
}

func (m drawMode) checkRules(r *Rules) error {
	if r.Waitlist {
		return Invalid("waitlist", "waitlist_in_draw", "must be false in a draw, whose units pass to the next in rank")
	}
	return m.firstComeMode.checkRules(r)
}

func (drawMode) checkBuy(s *Sale, _, _ Time) error {
	if s.Hidden() {
		return Missing("sale")
	}
	return Refuse(InvalidState, "sale_is_draw", "This sale is a draw. Enter it instead.")
}

func (drawMode) claimSource() ClaimSource       { return FromDraw }
func (drawMode) honoursClaims(*Sale, Time) bool { return true }

// isFinished is false for as long as a unit could still pass to the next in rank.
func (drawMode) isFinished(s *Sale, hasHolds bool) bool {
	return s.DrawnAt != 0 && !hasHolds && !slices.ContainsFunc(s.Items, (*Item).IsClaimed)
}

// IsCalledOff reports whether the sale is a draw that was closed before any winners were drawn.
func (s *Sale) IsCalledOff() bool { return s.Mode == ModeDraw && s.Closed() && s.DrawnAt == 0 }

// CheckUnitsMayChange refuses while a draw's entries have closed and it has not been made. Its units are published by
// then, and the shop may already know the ranking.
func (s *Sale) CheckUnitsMayChange() error {
	if s.EntriesClosed && s.DrawnAt == 0 {
		return Refuse(InvalidState, "draw_units_frozen", "This draw's entries have closed, so its units cannot change until it is made.")
	}
	return nil
}

// DrawProgress is how far a sale's draw has come.
type DrawProgress struct {
	EntriesClosed bool `json:"-"`
	DrawnAt       Time `json:"drawn_at"`
}

// Draw holds the inputs and the results of a sale's lottery. The hash of its Secret is published
// beforehand (commit and reveal).
type Draw struct {
	SaleID ID `gorm:"primaryKey;autoIncrement:false"`
	Secret string
	// Beacon names a public random value, and BeaconValue is that value once known.
	Beacon, BeaconValue string
	EntriesHash         string
	// DrandRound is named with the EntriesHash, in a draw whose beacon is drand. DrandFault says why the round cannot
	// be fetched, until its DrandSignature has been.
	DrandRound                 int64
	DrandSignature, DrandFault string
	// Ranked counts the ranks that have been stored.
	Ranked int64
	// Prizes get their units with the EntriesHash, and their cut-offs when the draw is made.
	Prizes []Prize `gorm:"serializer:json"`
}

// NewDraw makes a sale's draw, with a new secret.
func NewDraw(sale ID, beacon string) *Draw {
	secret := make([]byte, 32)
	rand.Read(secret)
	if strings.EqualFold(beacon, BeaconDrand) {
		beacon = BeaconDrand
	}
	return &Draw{SaleID: sale, Secret: hex.EncodeToString(secret), Beacon: beacon, Prizes: []Prize{}}
}

// Commitment is the hash of the secret.
func (d *Draw) Commitment() string { return Commit(d.Secret) }

// Commit returns the commitment to a secret.
func Commit(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

// UsesDrand reports whether the draw takes its value from drand. One whose entries were closed by release 1 has named
// no round, so staff type its value, whatever its beacon is called.
func (d *Draw) UsesDrand() bool {
	return d.Beacon == BeaconDrand && (d.EntriesHash == "" || d.DrandRound != 0)
}

// Prize is the units of one variant that a draw gave out at first.
type Prize struct {
	VariantID ID    `json:"variant_id"`
	Units     int64 `json:"units"`
	// Cutoff is the score of the last winner, or empty for none.
	Cutoff string `json:"cutoff,omitempty"`
}
