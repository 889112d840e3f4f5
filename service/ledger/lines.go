package ledger

import (
	"slices"

	"seckill/domain"
)

// Enter returns a shopper's entry in the waiting room or the draw. If they have none, it adds one with
// the sale's next number.
func (tx *Tx) Enter(user, variant domain.ID) (*domain.Entry, error) {
	if entry := tx.entries[user]; entry != nil {
		return entry, nil
	}
	if tx.Sale.Entries >= domain.MaxEntries {
		return nil, domain.Refuse(domain.InvalidState, "sale_full", "This sale is full: it takes {most} entries.", domain.MaxEntries)
	}
	tx.Sale.Entries++
	entry := &domain.Entry{SaleID: tx.Sale.ID, Number: tx.Sale.LastEntry(), UserID: user, VariantID: variant}
	putWithUndo(tx, tx.entries, user, entry)
	tx.changes.Entries = append(tx.changes.Entries, entry)
	return entry, nil
}

// WaitlistPlaceOf returns a shopper's place on the waitlist, or nil.
func (tx *Tx) WaitlistPlaceOf(user domain.ID) *domain.Claim { return tx.places[user] }

// JoinWaitlist puts a shopper who has no place at the end of an item's waitlist.
func (tx *Tx) JoinWaitlist(user domain.ID, item *domain.Item) {
	tx.Sale.Waitlisted++
	place := &domain.Claim{SaleID: tx.Sale.ID, VariantID: item.VariantID, Position: tx.Sale.Waitlisted, UserID: user}
	putWithUndo(tx, tx.places, user, place)
	tx.changes.AddedClaims = append(tx.changes.AddedClaims, place)
	tx.countWaiting(item, 1)
}

// LeaveWaitlist takes a shopper off the waitlist.
func (tx *Tx) LeaveWaitlist(user domain.ID) error {
	place := tx.places[user]
	if place == nil {
		return domain.Missing("place on this waitlist")
	}
	item, err := tx.Sale.Item(place.VariantID)
	if err != nil {
		return err
	}
	putWithUndo(tx, tx.places, user, nil)
	c := &tx.changes
	c.AddedClaims = slices.DeleteFunc(slices.Clone(c.AddedClaims), func(added *domain.Claim) bool { return added == place })
	c.DroppedClaims = append(c.DroppedClaims, place)
	tx.countWaiting(item, -1)
	return nil
}

// countWaiting changes how many wait for an item. Consecutive changes in one batch share one event.
func (tx *Tx) countWaiting(item *domain.Item, by int64) {
	saveForUndo(tx, item)
	item.Waiting += by
	if events := tx.changes.Events; len(events) == 0 || events[len(events)-1].Type != domain.EventWaitlistChanged {
		tx.Record(domain.EventWaitlistChanged, nil, nil)
	}
}

// Rank stores some of a draw's ranks. They take effect only when the draw sets each item's Waiting.
func (tx *Tx) Rank(ranks []*domain.Claim) {
	tx.changes.AddedClaims = append(tx.changes.AddedClaims, ranks...)
}
