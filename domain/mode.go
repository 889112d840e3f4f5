package domain

import "slices"

// Mode is how a sale chooses its buyers.
type Mode string

// The modes.
const (
	// ModeFirstCome sells in the order that requests arrive.
	ModeFirstCome Mode = "first_come"
	// ModeQueue lets people in from a waiting room.
	ModeQueue Mode = "queue"
	// ModeDraw takes entries, and draws the buyers at its end.
	ModeDraw Mode = "draw"
)

// behaviour is all that differs between the modes.
type behaviour interface {
	defaults() Rules
	checkRules(*Rules) error
	gates() []Gate
	checkBuy(s *Sale, opensAt, now Time) error
	claimSource() ClaimSource
	honoursClaims(s *Sale, now Time) bool
	isFinished(s *Sale, hasHolds bool) bool
}

func (m Mode) behaviour() behaviour {
	switch m {
	case ModeQueue:
		return queueMode{}
	case ModeDraw:
		return drawMode{}
	default:
		return firstComeMode{}
	}
}

// Defaults returns the rules of a new sale in this mode.
func (m Mode) Defaults() (Rules, error) {
	return m.behaviour().defaults(), CheckOneOf("mode", m, ModeFirstCome, ModeQueue, ModeDraw)
}

// ClaimSource says where the claims of a sale in this mode come from.
func (m Mode) ClaimSource() ClaimSource { return m.behaviour().claimSource() }

// CheckBuy refuses unless the sale takes a press of Buy now. opensAt is when a
// presale opens for this shopper, or 0. It does not look at the stock.
func (s *Sale) CheckBuy(opensAt, now Time) error { return s.Mode.behaviour().checkBuy(s, opensAt, now) }

// HonoursClaims reports whether free units belong to those in line for them.
func (s *Sale) HonoursClaims(now Time) bool {
	return !s.Closed() && s.Mode.behaviour().honoursClaims(s, now)
}

// OwesOffers reports whether a free unit should now be offered to somebody on a waitlist or ranked in a draw.
func (s *Sale) OwesOffers(now Time) bool {
	return !s.Paused && !s.OnHold && s.HonoursClaims(now) && slices.ContainsFunc(s.Items, (*Item).IsClaimed)
}

// IsFinished reports whether a sale that has ended has nobody left to serve.
func (s *Sale) IsFinished(hasHolds bool) bool { return s.Mode.behaviour().isFinished(s, hasHolds) }

// firstComeMode is the plain mode. The others embed it, and state how they differ.
type firstComeMode struct{}

func (firstComeMode) defaults() Rules {
	return Rules{
		Mode:          ModeFirstCome,
		Captcha:       true,
		MaxQuantity:   1,
		MaxOrders:     1,
		HoldSeconds:   900,
		ShipCountries: []string{},
		ChosenMethods: []PaymentMethod{},
	}
}

func (firstComeMode) checkRules(r *Rules) error {
	if r.AdmitPerSecond != 0 {
		return Invalid("admit_per_second", "only_for_queue", "is only for the mode queue")
	}
	return nil
}

func (firstComeMode) gates() []Gate                             { return nil }
func (firstComeMode) checkBuy(s *Sale, opensAt, now Time) error { return s.CheckOpenFrom(opensAt, now) }
func (firstComeMode) claimSource() ClaimSource                  { return FromWaitlist }
func (firstComeMode) honoursClaims(s *Sale, now Time) bool      { return now < s.EndsAt }
func (firstComeMode) isFinished(*Sale, bool) bool               { return true }
