package domain

// Entry is one shopper's place in a waiting room, or their entry in a draw.
type Entry struct {
	SaleID            ID
	Number            int64
	UserID, VariantID ID
}

// Claim is a shopper's turn at an item's next units: a rank in a draw, or a
// place on a waitlist.
type Claim struct {
	SaleID, VariantID ID
	Position          int64
	UserID            ID
}

// Draw is what a sale's draw is made from.
type Draw struct {
	SaleID ID `gorm:"primaryKey;autoIncrement:false"`
	Secret string
	// Beacon names a public random value, and BeaconValue is that value once known.
	Beacon, BeaconValue string
	EntriesHash         string
	// Ranked counts the ranks that have been stored.
	Ranked int64
	Prizes []Prize `gorm:"serializer:json"`
}

// Prize is the units of one variant that a draw gave out at first.
type Prize struct {
	VariantID ID    `json:"variant_id"`
	Units     int64 `json:"units"`
	// Cutoff is the score of the last winner, or empty for none.
	Cutoff string `json:"cutoff,omitempty"`
}

// AccessCode lets its holder into a sale, perhaps early.
type AccessCode struct {
	ID        ID     `json:"id"`
	SaleID    ID     `json:"-"`
	Code      string `json:"code"`
	SingleUse bool   `json:"single_use"`
	OpensAt   Time   `json:"opens_at"`
	UsedBy    ID     `json:"used_by,omitempty"`
}

// Door is how far a sale's waiting room, draw and waitlist have come.
type Door struct {
	// Joined counts the entries. Once Sealed, the first Early of them are those
	// from before the sale's start, and a draw takes no more.
	Joined, Early int64
	Sealed        bool
	// Mark is how many thousandths of a person had been let in at MarkAt.
	Mark   int64
	MarkAt Time
	// Waitlisted numbers the places on the waitlist.
	Waitlisted int64
}

const markScale = 1000

// DoorAt returns a waiting room's door as it stands at an instant. Between changes
// the mark follows the clock, so letting people in writes nothing. It runs at most
// one ahead of those who have joined, so a quiet spell saves up no rush.
func (s *Sale) DoorAt(now Time) Door {
	door := s.Door
	if s.Mode != Queue || now < door.MarkAt {
		return door
	}
	if !door.Sealed && now >= s.StartsAt {
		door.Sealed, door.Early = true, door.Joined
	}
	if open := now - max(door.MarkAt, s.StartsAt); door.Sealed && !s.Paused && open > 0 {
		door.Mark = min(door.Mark+s.AdmitPerSecond*int64(open), (door.Joined+1)*markScale)
	}
	door.MarkAt = now
	return door
}

// Admitted is the last place that has been let in.
func (d Door) Admitted() int64 { return d.Mark / markScale }

// CheckEligible refuses a shopper whose account the sale's rules leave out.
func (s *Sale) CheckEligible(caller Caller) error {
	switch {
	case s.RequireVerifiedEmail && !caller.EmailVerified:
		return Refuse(NotEligible, "This sale is for shoppers who have confirmed their email.")
	case s.AccountsBefore != 0 && caller.JoinedAt >= s.AccountsBefore:
		return Refuse(NotEligible, "This sale is for accounts made before %s.", s.AccountsBefore)
	}
	return nil
}

// HonoursClaims reports whether free units belong to those in line for them.
func (s *Sale) HonoursClaims(now Time) bool {
	return !s.Closed() && (s.Mode == Raffle || now < s.EndsAt)
}
