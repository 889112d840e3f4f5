package ledger

import (
	"cmp"

	"seckill/domain"
	"seckill/repository"
)

// load reads the rows that the batch's commands need, with one query a table.
func (tx *Tx) load(read repository.Reader, buyers *buyers) (err error) {
	var orders []domain.OrderID
	var shoppers, entrants, waiters []domain.ID
	add := func(users *[]domain.ID, user domain.ID) {
		if user != 0 {
			*users = append(*users, user)
		}
	}
	for _, w := range tx.applied {
		orders = append(orders, w.Orders...)
		add(&shoppers, w.OrdersOf)
		add(&entrants, w.EntryOf)
		entrants = append(entrants, w.Entrants...)
		add(&waiters, w.PlaceOf)
		tx.mustBeCurrent = tx.mustBeCurrent || !w.MayBeStale
		if w.Draw {
			if tx.Draw, err = read.Draw(tx.Sale.ID); err != nil {
				return err
			}
		}
	}

	if shoppers, err = buyers.among(read, tx.Sale, shoppers); err != nil {
		return err
	}
	views, err := read.OrderViews(tx.ledger.shop, orders)
	if err != nil {
		return err
	}
	for _, view := range views {
		tx.orders[view.ID], tx.stored = view, append(tx.stored, view.Clone())
		if view.Status == domain.OrderExpired { // Late money may revive it, unless its shopper has ordered again.
			shoppers = append(shoppers, view.UserID)
		}
	}
	if err := tx.loadOrdersOf(read, shoppers); err != nil {
		return err
	}

	entries, entriesErr := read.EntriesOf(tx.Sale.ID, entrants)
	for _, entry := range entries {
		tx.entries[entry.UserID] = entry
	}
	places, placesErr := read.WaitersOf(tx.Sale.ID, waiters)
	for _, place := range places {
		tx.places[place.UserID] = place
	}
	return cmp.Or(entriesErr, placesErr)
}

func (tx *Tx) loadOrdersOf(read repository.Reader, shoppers []domain.ID) error {
	orders, err := read.OrdersOf(tx.Sale.ID, shoppers)
	for _, order := range orders {
		order.Currency = tx.ledger.shop.Currency
		if view := tx.orders[order.ID]; view != nil {
			order = view.Order
		}
		tx.ordersOf[order.UserID] = append(tx.ordersOf[order.UserID], order)
		tx.mustBeCurrent = true // The row may be newer than the sale, and not yet on disk.
	}
	return err
}
