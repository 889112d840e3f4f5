package admission

import (
	"cmp"
	"context"
	"slices"

	"seckill/domain"
	"seckill/service/ledger"
)

// JoinRequest is what a shopper sends to join a waiting room, or to change their wishes.
type JoinRequest struct {
	// Wishes are variants, the most wanted first. Nil keeps those that the shopper has, and an empty list drops them.
	Wishes []domain.ID `json:"wishes"`
	Pass   string      `json:"pass"`
}

// Wished is what a shopper in a waiting room has wished for, and what has come of it.
type Wished struct {
	Wishes []domain.ID `json:"wishes"`
	// Outcome is empty until their turn, and without wishes. Then it is "held", "waitlisted" or "gone".
	Outcome string         `json:"outcome,omitempty"`
	OrderID domain.OrderID `json:"order_id,omitempty"`
}

var errTurnHasCome = domain.Refuse(domain.InvalidState, "turn_has_come", "Your turn has come, so your wishes can no longer change.").About("wishes")

// errPlaceNeeded says that a shopper's place comes from the shuffle, and so has to be looked up in the line.
var errPlaceNeeded = domain.Busy()

// wishing is one request to join, or to change wishes.
type wishing struct {
	user   domain.ID
	wishes []domain.ID
	// refusal is that of a gate which the shopper's pass does not meet. It bars only their first wishes.
	refusal error
	// checked are the rules that the shopper was checked against, from a copy of the sale.
	checked *domain.Rules
	// place is the one that this process's copy of the line gives them, or 0 if that has not been asked.
	place int64
}

func (w wishing) apply(tx *ledger.Tx) (*domain.Entry, error) {
	sale := tx.Sale
	if sale.State(tx.Now) == domain.SaleEnded {
		return nil, sale.CheckOpen(tx.Now)
	}
	isNew := tx.EntryOf(w.user) == nil
	entry, err := tx.Enter(w.user, 0)
	if err != nil || w.wishes == nil {
		return entry, err
	}
	wishes, err := sale.CheckWishes(w.wishes)
	if err != nil || wishes == entry.Wishes {
		return entry, err
	}
	if !isNew {
		if err := w.checkBeforeTurn(sale, entry); err != nil {
			return nil, err
		}
	}
	if entry.Wishes.IsEmpty() && w.refusal != nil {
		return nil, w.refusal
	}
	if entry.Wishes.IsEmpty() && sale.StricterGate(w.checked) != "" { // The retry meets the new gate.
		return nil, domain.Busy()
	}
	tx.Wish(entry, wishes)
	return entry, nil
}

func (w wishing) checkBeforeTurn(sale *domain.Sale, entry *domain.Entry) error {
	place := w.place
	if entry.Number > sale.Room.Early {
		place = entry.Number - sale.RemovedEntries
	}
	switch {
	case !sale.Room.Started:
		return nil
	case place == 0:
		return errPlaceNeeded
	case place <= sale.Room.Admitted():
		return errTurnHasCome
	}
	return nil
}

// lookup asks for one shopper's wishes, and for their outcome if their turn is over.
type lookup struct {
	user     domain.ID
	isServed bool
	Wished
}

// lookUp answers a batch of lookups with one query a table, so that a crowd whose turn comes at once shares them.
func (l *line) lookUp(lookups []*lookup) error {
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	read, users := l.store.Read(ctx), make([]domain.ID, len(lookups))
	for i, one := range lookups {
		users[i] = one.user
	}
	entries, err := read.EntriesOf(l.id, users)
	if err != nil {
		return err
	}
	// The waitlist is read first, since a place on it can turn into an order meanwhile.
	places, placesErr := read.WaitlistPlacesOf(l.id, users)
	orders, err := read.OrdersOf(l.id, users)
	found := map[domain.ID]*Wished{}
	for _, entry := range entries {
		found[entry.UserID] = &Wished{Wishes: entry.Wishes.List(), Outcome: "gone"}
	}
	for _, place := range places {
		if wished := found[place.UserID]; wished != nil {
			wished.Outcome = "waitlisted"
		}
	}
	slices.SortFunc(orders, func(a, b *domain.Order) int { return cmp.Compare(a.ID, b.ID) })
	for _, order := range orders {
		if wished := found[order.UserID]; wished != nil && wished.OrderID == 0 && slices.Contains(wished.Wishes, order.OrderedVariant()) {
			wished.Outcome, wished.OrderID = "held", order.ID
		}
	}
	for _, one := range lookups {
		one.Wished = *cmp.Or(found[one.user], &Wished{Wishes: []domain.ID{}})
		if !one.isServed || len(one.Wishes) == 0 {
			one.Outcome, one.OrderID = "", 0
		}
	}
	return cmp.Or(placesErr, err)
}
