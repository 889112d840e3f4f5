package ledger

import (
	"slices"

	"seckill/domain"
	"seckill/repository"
)

// turnsAtOnce bounds the places that one transaction serves.
const turnsAtOnce = 4000

// dueTurns reads the wishes of those who have been let in since the last batch, and returns the last place that they
// cover. Early places wait until they are stored.
func (tx *Tx) dueTurns(read repository.Reader) (turns []*domain.Turn, through int64, err error) {
	sale := tx.Sale
	served, due, early := sale.Room.Served, sale.DueThrough(tx.Now), sale.EarlyEntries()
	if !sale.OwesTurns(tx.Now) {
		return nil, served, nil
	}
	if !sale.Waitlist && !sale.HasStock() { // Every wish is gone, whatever it is.
		return nil, due, nil
	}
	through = min(due, served+turnsAtOnce)
	if served < early {
		through = min(through, sale.Room.Placed)
	}
	if through <= served {
		return nil, served, nil
	}
	turns, err = read.Turns(sale, served, through)
	return turns, through, err
}

// serveTurns decides wishes in the order of their places, before any of the batch's commands runs.
func (tx *Tx) serveTurns() {
	for _, turn := range tx.turns {
		if tx.meetWish(turn) || !tx.Sale.Waitlist || tx.places[turn.UserID] != nil {
			continue
		}
		first, err := tx.Sale.Item(turn.Wishes[0])
		if err == nil && first.Free() == 0 && tx.Sale.CheckMayOrder(tx.ordersOf[turn.UserID], first) == nil {
			tx.JoinWaitlist(turn.UserID, first)
		}
	}
	tx.isServing = tx.turnsThrough > tx.Sale.Room.Served
	tx.Sale.Room.Served = tx.turnsThrough
	tx.isBehind = tx.Sale.OwesTurns(tx.Now)
}

// meetWish holds one unit of the first wish that the shopper can have, and reports whether there was one.
func (tx *Tx) meetWish(turn *domain.Turn) bool {
	return slices.ContainsFunc(turn.Wishes.List(), func(variant domain.ID) bool {
		_, err := tx.PlaceOrder(domain.OrderRequest{UserID: turn.UserID, VariantID: variant, Quantity: 1, Via: domain.FromWish, Test: turn.Test})
		return err == nil
	})
}

// CheckTurnsServed refuses for the moment while a crowd that was let in at once takes more than one batch to serve.
// A press of Buy, or a new place on the waitlist, would otherwise get ahead of their wishes.
func (tx *Tx) CheckTurnsServed() error {
	if tx.isBehind {
		return domain.Busy()
	}
	return nil
}

// EntryOf returns the entry of a shopper whom the command has named, or nil.
func (tx *Tx) EntryOf(user domain.ID) *domain.Entry { return tx.entries[user] }

// Wish replaces the wishes of an entry.
func (tx *Tx) Wish(entry *domain.Entry, wishes domain.Wishes) {
	if wishes == entry.Wishes {
		return
	}
	saveForUndo(tx, entry)
	entry.Wishes, tx.Sale.HasWishes = wishes, true
	if c := &tx.changes; entry.Number <= c.Before.LastEntry() && !slices.Contains(c.Wished, entry) {
		c.Wished = append(c.Wished, entry)
	}
}

// Place stores the next early places of the waiting room, which go to the entries with these numbers.
func (tx *Tx) Place(numbers []int64) {
	tx.Sale.Room.Placed += int64(len(numbers))
	tx.changes.Places = append(tx.changes.Places, numbers...)
}
