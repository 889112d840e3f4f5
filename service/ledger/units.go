package ledger

import (
	"slices"

	"seckill/domain"
)

// Allot moves units from a variant into its item, or with a negative
// delta back. The transaction fails if the variant has too few.
func (tx *Tx) Allot(variant domain.ID, delta int64) error {
	item, err := tx.Sale.Item(variant)
	if err != nil {
		return err
	}
	if item.Stock+delta < 0 {
		return domain.Refuse(domain.InsufficientStock, "Only %d units of variant %s are left in this sale.", item.Stock, item.VariantID)
	}
	item.Stock += delta
	item.Allotted += delta
	tx.variantStock[item.VariantID] -= delta
	return nil
}

// Place takes new orders' units from their items, and gives the orders their ids.
func (tx *Tx) Place(orders ...*domain.Order) error {
	tx.orders, tx.events = slices.Grow(tx.orders, len(orders)), slices.Grow(tx.events, len(orders))
	for _, order := range orders {
		if err := tx.place(order, nil); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) place(order *domain.Order, detail *domain.Detail) error {
	item, err := tx.Sale.Item(order.VariantID)
	if err != nil {
		return err
	}
	item.Stock -= order.Quantity
	order.ID = domain.NewOrderID(tx.Sale.ID, tx.Sale.LastEvent+1)
	tx.orders = append(tx.orders, order)
	tx.RecordDetail(order.Status.Event(), order, detail)
	if item.Stock == 0 && tx.Sale.SoldOutAt == 0 && !tx.Sale.HasStock() {
		tx.Sale.SoldOutAt, tx.soldOut = tx.Now, true
	}
	return nil
}

// Release moves live orders of one status to another, and frees their units: to
// the item and so to the next in line, or once the sale is closed to the variant. Nothing else frees units.
// The orders must have been read in this transaction.
func (tx *Tx) Release(status domain.OrderStatus, orders ...*domain.Order) error {
	if len(orders) == 0 {
		return nil
	}
	from, event := orders[0].Status, status.Event()
	if from == status {
		event = domain.EventOrderRestocked
	}
	for _, order := range orders {
		item, err := tx.Sale.Item(order.VariantID)
		if err != nil {
			return err
		}
		if item.Stock += order.Quantity; tx.Sale.Closed() {
			tx.giveBack(item)
		}
		order.Status, order.Live = status, false
		tx.Record(event, order)
	}
	return tx.MoveOrders(domain.OrderIDs(orders), from, status, false)
}

// Close ends the sale for good, and gives its unsold units back to the variants.
// Held orders keep theirs, and can still be paid.
func (tx *Tx) Close() error {
	if tx.Sale.Closed() {
		return nil
	}
	tx.Sale.ClosedAt = tx.Now
	tx.Sale.EndsAt = min(tx.Sale.EndsAt, tx.Now)
	tx.Sale.StartsAt = min(tx.Sale.StartsAt, tx.Sale.EndsAt)
	for _, item := range tx.Sale.Items {
		tx.giveBack(item)
	}
	tx.Record(domain.EventSaleClosed, nil)
	return tx.UpdateSale(tx.Sale)
}

func (tx *Tx) giveBack(item *domain.Item) {
	tx.variantStock[item.VariantID] += item.Stock
	item.GivenBack += item.Stock
	item.Stock = 0
}
