package ledger

import (
	"slices"

	"seckill/domain"
	"seckill/repository"
)

// load reads the rows that the batch's commands need, with one query a table.
func (tx *Tx) load(read repository.Reader, buyers *buyers) (err error) {
	var orders []domain.OrderID
	var entrants, waitlisted []domain.ID
	var ofShoppers []*Needs
	add := func(users *[]domain.ID, user domain.ID) {
		if user != 0 {
			*users = append(*users, user)
		}
	}
	for _, p := range tx.applied {
		orders = append(orders, p.Orders...)
		if p.OrdersOf != 0 {
			ofShoppers = append(ofShoppers, &p.Needs)
		}
		add(&entrants, p.EntryOf)
		entrants = append(entrants, p.Entrants...)
		add(&waitlisted, p.WaitlistPlaceOf)
		tx.mustBeCurrent = tx.mustBeCurrent || !p.MayBeStale
		if p.Draw {
			tx.Draw, err = read.Draw(tx.Sale.ID)
			if err != nil {
				return err
			}
		}
	}

	if tx.turns, tx.turnsThrough, err = tx.dueTurns(read); err != nil {
		return err
	}
	for _, turn := range tx.turns {
		ofShoppers = append(ofShoppers, &Needs{OrdersOf: turn.UserID})
		if tx.Sale.Waitlisted > 0 {
			waitlisted = append(waitlisted, turn.UserID)
		}
	}
	shoppers, err := buyers.toLoad(read, tx.Sale, ofShoppers)
	if err != nil {
		return err
	}
	views, err := tx.readOrders(read, orders)
	if err != nil {
		return err
	}
	for _, view := range views {
		tx.orders[view.ID] = view
		tx.stored = append(tx.stored, view.Clone())
		if view.Status == domain.OrderExpired { // A late payment may revive it, unless its shopper has ordered again.
			shoppers = append(shoppers, view.UserID)
		}
	}
	if err := tx.loadOrdersOf(read, shoppers); err != nil {
		return err
	}
	if err := tx.loadHouseholds(read); err != nil {
		return err
	}

	entries, err := read.EntriesOf(tx.Sale.ID, entrants)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		tx.entries[entry.UserID] = entry
	}
	places, err := read.WaitlistPlacesOf(tx.Sale.ID, waitlisted)
	for _, place := range places {
		tx.places[place.UserID] = place
	}
	return err
}

// readOrders reads the orders that the commands name, and the siblings of those whose commands ask for them.
func (tx *Tx) readOrders(read repository.Reader, ids []domain.OrderID) ([]*domain.OrderView, error) {
	views, err := read.OrderViews(tx.ledger.shop, ids)
	if err != nil || len(views) == 0 || tx.Sale.MaxOrders == 1 || !slices.ContainsFunc(tx.applied, func(p *pending) bool { return p.Siblings }) {
		return views, err
	}
	others, err := read.Siblings(tx.ledger.shop, views)
	views = append(views, others...)
	tx.siblings = map[domain.ID][]domain.OrderID{}
	for _, view := range views {
		tx.siblings[view.UserID] = append(tx.siblings[view.UserID], view.ID)
	}
	return views, err
}

func (tx *Tx) loadOrdersOf(read repository.Reader, shoppers []domain.ID) error {
	orders, err := read.OrdersOf(tx.Sale.ID, shoppers)
	for _, order := range orders {
		order.Currency = tx.ledger.shop.Currency
		if view := tx.orders[order.ID]; view != nil {
			order = view.Order
		}
		tx.ordersOf[order.UserID] = append(tx.ordersOf[order.UserID], order)
		tx.mustBeCurrent = true // The order may be newer than the cached sale, and not yet on disk.
	}
	return err
}
