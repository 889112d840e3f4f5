package ledger

import (
	"slices"

	"seckill/domain"
)

// Order returns an order that the command has named in its Needs, if the actor may touch it. The command may replace
// its address and shipment, reprice it, and change its payments, refunds and disputes; the ledger saves them. Its
// status, units and hold change only through the methods of Tx.
func (tx *Tx) Order(actor domain.Actor, id domain.OrderID) (*domain.OrderView, error) {
	order := tx.orders[id]
	if order == nil || !actor.MayTouch(order.Order) {
		return nil, domain.Missing("order")
	}
	saveForUndo(tx, order)
	saveForUndo(tx, order.Order)
	for _, payment := range order.Payments {
		saveForUndo(tx, payment)
	}
	for _, refund := range order.Refunds {
		saveForUndo(tx, refund)
	}
	for _, dispute := range order.Disputes {
		saveForUndo(tx, dispute)
	}
	return order, nil
}

// Siblings returns the other live orders that an order's shopper has in this sale, oldest first, to a command that
// has asked for them in its Needs. It may change them as it may the order.
func (tx *Tx) Siblings(order *domain.OrderView) (siblings []*domain.OrderView) {
	for _, id := range slices.Sorted(slices.Values(tx.siblings[order.UserID])) {
		if sibling, err := tx.Order(domain.AsShop(), id); err == nil && id != order.ID && sibling.Live {
			siblings = append(siblings, sibling)
		}
	}
	return siblings
}

// OrdersOf returns the orders in this sale of a shopper whom the command has named.
func (tx *Tx) OrdersOf(user domain.ID) []*domain.Order { return tx.ordersOf[user] }

// PlaceOrder makes a held order and takes its units, if Sale.NewOrder allows it.
func (tx *Tx) PlaceOrder(request domain.OrderRequest) (*domain.Order, error) {
	own := tx.ordersOf[request.UserID]
	order, item, err := tx.Sale.NewOrder(request, own, tx.Now)
	if err != nil {
		return nil, err
	}
	order.Currency = tx.ledger.shop.Currency
	tx.addStock(item, -order.Quantity)
	putWithUndo(tx, tx.ordersOf, order.UserID, append(own, order))
	tx.changes.Placed = append(tx.changes.Placed, order)
	var detail *domain.Detail
	if request.Via != "" {
		detail = &domain.Detail{Via: request.Via}
	}
	tx.Record(order.Status.Event(), order, detail)
	return order, nil
}

// Move changes an order's status, if the table of transitions in domain allows it, and releases or retakes its units
// to match. Payments that are still open when the order stops being held get a check, which closes them.
func (tx *Tx) Move(order *domain.OrderView, to domain.OrderStatus, detail *domain.Detail) error {
	units, err := order.CheckMove(to)
	if err != nil {
		return err
	}
	if units == domain.RetakeUnits && !tx.MayRetake(order) {
		return order.Refuse(string(to))
	}
	for _, payment := range order.Payments {
		if payment.Status == domain.PaymentOpen && (order.Status == domain.OrderHeld || to == domain.OrderPaid) {
			tx.RequestCheck(payment, domain.Soon, tx.Now)
		}
	}
	order.Status, order.Confirming = to, false
	tx.Record(to.Event(), order.Order, detail)
	live := units == domain.RetakeUnits || order.Live && units == domain.KeepUnits
	err = tx.setLive(order, live)
	if err == nil && units == domain.ReleaseUnits && slices.ContainsFunc(order.Refunds, (*domain.Refund).Owed) {
		return tx.Move(order, domain.OrderRefundDue, nil) // A payment of the wrong amount came while it was held.
	}
	return err
}

// Restock puts some of a paid order's units back on sale. When the last unit goes back, the order moves to the status
// end, unless it has that already.
func (tx *Tx) Restock(order *domain.OrderView, units int64, end domain.OrderStatus) error {
	item, err := tx.Sale.Item(order.VariantID)
	if err != nil {
		return err
	}
	if !order.Live || order.Status == domain.OrderHeld || units < 1 || order.Returned+units > order.Quantity {
		return order.Refuse("restocked")
	}
	order.Returned += units
	putWithUndo(tx, tx.changes.Returned, order.ID, order.Returned)
	tx.addStock(item, units)
	isLast := order.Returned == order.Quantity
	if !isLast || order.Status == end {
		tx.Record(domain.EventOrderRestocked, order.Order, &domain.Detail{Quantity: units})
	} else if err := tx.Move(order, end, nil); err != nil {
		return err
	}
	return tx.setLive(order, !isLast)
}

// MayRetake reports whether an expired order could have its units again: they must be
// free and unclaimed, its shopper not blocked and still allowed to order, and its household not taken.
func (tx *Tx) MayRetake(order *domain.OrderView) bool {
	item, err := tx.Sale.Item(order.VariantID)
	if err != nil || item.Stock < order.Quantity || item.Waiting > 0 && tx.Sale.HonoursClaims(tx.Now) {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(tx.ordersOf[order.UserID]), func(other *domain.Order) bool { return other.ID == order.ID })
	return !order.Blocked && !tx.isHouseholdTaken(order) && tx.Sale.CheckMayOrder(others, item) == nil
}

// setLive marks an order to be saved, and takes its units from the stock or returns them.
func (tx *Tx) setLive(order *domain.OrderView, live bool) error {
	item, err := tx.Sale.Item(order.VariantID)
	switch {
	case err != nil:
		return err
	case live && !order.Live:
		tx.addStock(item, -order.Quantity)
	case !live && order.Live:
		tx.addStock(item, order.Quantity-order.Returned)
	}
	order.Live, order.HasUnits = live, live
	tx.changes.Moved = append(tx.changes.Moved, order.Order)
	return nil
}
