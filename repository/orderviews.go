package repository

import (
	"cmp"
	"slices"

	"seckill/domain"
)

var viewsTable = table[domain.OrderView]{"orders o JOIN users u ON u.id = o.user_id",
	orderColumns + ", o.confirm_by, o.returned, o.goods, o.joined_to, o.shipping_waived, o.let_through, " +
		"COALESCE(u.email, ''), COALESCE(u.subject, ''), u.language, u.blocked",
	func(fields []any, v *domain.OrderView) []any {
		v.Order, v.Payments, v.Refunds, v.Disputes = &domain.Order{}, []*domain.Payment{}, []*domain.Refund{}, []*domain.Dispute{}
		return append(orderFields(fields, v.Order), &v.ConfirmBy, &v.Returned, &v.Goods, &v.JoinedTo, &v.ShippingWaived,
			&v.LetThrough, &v.Email, &v.Subject, &v.Language, &v.Blocked)
	}}

// OrderView returns one order that an actor may see. Any other is reported as missing.
func (r Reader) OrderView(shop domain.Shop, actor domain.Actor, id domain.OrderID) (*domain.OrderView, error) {
	views, err := r.OrderViews(shop, []domain.OrderID{id})
	if len(views) == 0 || !actor.MayTouch(views[0].Order) {
		return nil, cmp.Or[error](err, domain.Missing("order"))
	}
	return views[0], err
}

// Orders returns one page of the orders that OrderIDs lists.
func (r Reader) Orders(shop domain.Shop, filter OrderFilter, page domain.Page) ([]*domain.OrderView, error) {
	ids, err := r.OrderIDs(filter, page)
	if err != nil {
		return nil, err
	}
	return r.OrderViews(shop, ids)
}

// OrderViews returns orders with all that belongs to them, newest first, with one query a table.
func (r Reader) OrderViews(shop domain.Shop, ids []domain.OrderID) ([]*domain.OrderView, error) {
	views, err := whereIn(r, viewsTable, "o.id", ids, " ORDER BY o.id DESC")
	if len(views) == 0 {
		return []*domain.OrderView{}, err
	}
	for _, view := range views {
		view.Currency, view.HasUnits, view.Shipping = shop.Currency, view.Live, view.Total-view.Subtotal
	}
	if err := r.addGoods(views); err != nil {
		return nil, err
	}
	if err := r.addSwaps(views); err != nil {
		return nil, err
	}
	if err := r.addParts(views); err != nil {
		return nil, err
	}
	if err := r.addNotes(views); err != nil {
		return nil, err
	}
	now := r.store.Now()
	for _, view := range views {
		view.Confirming = view.IsConfirmingAt(now)
	}
	_, sales := index(views, func(v *domain.OrderView) domain.ID { return v.SaleID })
	return views, r.confirmed(nil, sales...)
}

// addParts loads the orders' addresses, payments, disputes, refunds and shipments. It skips the queries
// for rows that the orders cannot have.
func (r Reader) addParts(views []*domain.OrderView) error {
	byID, ids := index(views, func(v *domain.OrderView) domain.OrderID { return v.ID })
	checkouts, err := whereIn(r, checkoutsTable, "order_id", ids, "")
	if err != nil {
		return err
	}
	for _, checkout := range checkouts {
		byID[checkout.OrderID].Address, byID[checkout.OrderID].Shipping = &checkout.Address, checkout.Shipping
	}
	payments, err := whereIn(r, paymentsTable, "order_id", ids, " ORDER BY id")
	if err != nil {
		return err
	}
	var paid, disputed []domain.OrderID
	for _, payment := range payments {
		byID[payment.OrderID].Payments = append(byID[payment.OrderID].Payments, payment)
		if payment.Status == domain.PaymentPaid {
			paid = append(paid, payment.OrderID)
		}
		if payment.Dispute != "" {
			disputed = append(disputed, payment.OrderID)
		}
	}
	disputes, err := whereIn(r, disputesTable, "order_id", disputed, " ORDER BY id")
	if err != nil {
		return err
	}
	for _, dispute := range disputes {
		byID[dispute.OrderID].Disputes = append(byID[dispute.OrderID].Disputes, dispute)
	}
	refunds, err := whereIn(r, refundsTable, "order_id", paid, " ORDER BY id")
	if err != nil {
		return err
	}
	for _, refund := range refunds {
		byID[refund.OrderID].Refunds = append(byID[refund.OrderID].Refunds, refund)
	}
	pastHold := slices.DeleteFunc(ids, func(id domain.OrderID) bool { return byID[id].Status == domain.OrderHeld })
	shipments, err := whereIn(r, shipmentsTable, "order_id", pastHold, "")
	for _, shipment := range shipments {
		byID[shipment.OrderID].Shipment = shipment
	}
	return err
}
