package domain

import (
	"fmt"
	"slices"
	"time"
)

// MaxWishes is how many variants a shopper in a waiting room can rank.
const MaxWishes = 5

const (
	// A shopper whose wish is met may be away, and learn of it only by mail.
	leastWishHold = 30 * time.Minute
	// A crowd's mails go out one after another. The shop sends several times as fast as this, but its relay may not.
	wishMailTakes = 100 * time.Millisecond
)

// Wishes are variants, the most wanted first. The unused places hold 0.
type Wishes [MaxWishes]ID

// List returns the variants.
func (w Wishes) List() []ID {
	return slices.DeleteFunc(w[:], func(variant ID) bool { return variant == 0 })
}

// IsEmpty reports whether nothing is wished for.
func (w Wishes) IsEmpty() bool { return w[0] == 0 }

// CheckWishes turns a shopper's list into wishes for this sale.
func (s *Sale) CheckWishes(variants []ID) (wishes Wishes, err error) {
	if len(variants) > MaxWishes {
		return wishes, Invalid("wishes", "list_too_long", "must list at most {most}", MaxWishes)
	}
	for i, variant := range variants {
		if _, found := s.findItem(variant); !found {
			return wishes, Invalid(fmt.Sprintf("wishes[%d]", i), "variant_not_in_sale", "is not in this sale")
		}
		if slices.Contains(variants[:i], variant) {
			return wishes, Invalid(fmt.Sprintf("wishes[%d]", i), "listed_twice", "is listed twice")
		}
		wishes[i] = variant
	}
	return wishes, nil
}

// StricterGate names the first field in which these rules ask more of a shopper than earlier ones did, or is empty.
func (r *Rules) StricterGate(earlier *Rules) string {
	switch {
	case r.Captcha && !earlier.Captcha:
		return "captcha"
	case r.CodeRequired && !earlier.CodeRequired:
		return "code_required"
	case r.RequireVerifiedEmail && !earlier.RequireVerifiedEmail:
		return "require_verified_email"
	case r.AccountsBefore != 0 && (earlier.AccountsBefore == 0 || r.AccountsBefore < earlier.AccountsBefore):
		return "accounts_before"
	}
	return ""
}

// wishHold is the length of a hold for a wish. It allows for a mail about each unit that the sale has sold before it.
func (s *Sale) wishHold() time.Duration {
	var sold int64
	for _, item := range s.Items {
		sold += item.Allotted - item.Stock
	}
	return max(s.Hold(), leastWishHold) + time.Duration(sold)*wishMailTakes
}

// EarlyEntries counts those who joined the waiting room before its start. They have the first places, shuffled.
func (s *Sale) EarlyEntries() int64 { return s.Room.Early - s.RemovedEntries }

// DueThrough is the last place whose turn has come.
func (s *Sale) DueThrough(now Time) int64 { return min(s.RoomAt(now).Admitted(), s.Entries) }

// OwesTurns reports whether somebody has been let in whose wishes are yet to be decided.
func (s *Sale) OwesTurns(now Time) bool {
	return s.HasWishes && s.CheckOpen(now) == nil && s.RoomAt(now).Served < s.DueThrough(now)
}

// Turn is the moment of one shopper who has wishes.
type Turn struct {
	UserID ID
	Wishes Wishes
	// Test says that the shopper was made for a load test or a rehearsal.
	Test bool
}
