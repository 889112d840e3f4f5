package domain

import (
	"strconv"
	"time"
)

// OrderStatus is where an order stands.
type OrderStatus string

// The statuses of an order.
const (
	OrderHeld      OrderStatus = "held"
	OrderPaid      OrderStatus = "paid"
	OrderShipped   OrderStatus = "shipped"
	OrderExpired   OrderStatus = "expired"
	OrderCancelled OrderStatus = "cancelled"
	OrderRefundDue OrderStatus = "refund_due"
	OrderRefunded  OrderStatus = "refunded"
)

// OrderStatuses lists every status.
func OrderStatuses() []OrderStatus {
	return []OrderStatus{OrderHeld, OrderPaid, OrderShipped, OrderExpired, OrderCancelled, OrderRefundDue, OrderRefunded}
}

// MaxAttempts is how many of a shopper's orders in one sale may give their
// units back before the shopper is refused. It stops one account from keeping
// a unit on hold for the whole sale.
const MaxAttempts = 3

// Order is one shopper's purchase in one sale.
type Order struct {
	ID        OrderID     `json:"id"`
	SaleID    ID          `json:"sale_id"`
	UserID    ID          `json:"user_id"`
	VariantID ID          `json:"variant_id"`
	Quantity  int64       `json:"quantity"`
	UnitPrice int64       `json:"unit_price"`
	Subtotal  int64       `json:"subtotal"`
	Total     int64       `json:"total"`
	Currency  string      `json:"currency" gorm:"-"`
	Status    OrderStatus `json:"status"`
	// Live is stored as 1 or NULL, so that the unique index on it admits one
	// live order and any number that have given their units back.
	Live           bool   `json:"-"`
	IdempotencyKey []byte `json:"-"`
	CreatedAt      Time   `json:"created_at"`
	ExpiresAt      Time   `json:"expires_at"`
}

// AppendJSON writes what encoding/json would, several times faster, for the answer
// to a purchase. None of an order's text needs escaping.
func (o *Order) AppendJSON(b []byte) []byte {
	number := func(before string, n int64) { b = strconv.AppendInt(append(b, before...), n, 10) }
	instant := func(before string, t Time) { b = t.UTC().AppendFormat(append(b, before...), time.RFC3339Nano) }
	number(`{"id":"S`, int64(o.ID.Sale()))
	number(`N`, o.ID.Number())
	number(`","sale_id":"`, int64(o.SaleID))
	number(`","user_id":"`, int64(o.UserID))
	number(`","variant_id":"`, int64(o.VariantID))
	number(`","quantity":`, o.Quantity)
	number(`,"unit_price":`, o.UnitPrice)
	number(`,"subtotal":`, o.Subtotal)
	number(`,"total":`, o.Total)
	b = append(append(b, `,"currency":"`...), o.Currency...)
	b = append(append(b, `","status":"`...), o.Status...)
	instant(`","created_at":"`, o.CreatedAt)
	instant(`","expires_at":"`, o.ExpiresAt)
	return append(b, `"}`...)
}

// Refuse says that the order's status rules out what was asked, such as "shipped".
func (o *Order) Refuse(done string) error {
	return Refuse(InvalidState, "This order is %s, so it cannot be %s.", o.Status, done)
}

// CheckMayOrder refuses a shopper whose orders in a sale rule out another.
func CheckMayOrder(own []*Order) error {
	for _, order := range own {
		if order.Live {
			return order.StandsInTheWay()
		}
	}
	if len(own) >= MaxAttempts {
		return Refuse(AttemptsExhausted, "%d of your orders in this sale were cancelled or lapsed, so you cannot order again.", len(own))
	}
	return nil
}

// StandsInTheWay is the refusal of a second order beside this live one.
func (o *Order) StandsInTheWay() error {
	return &Error{Code: AlreadyOrdered, Message: "You already have an order in this sale.", OrderID: o.ID}
}

// OrderIDs lists the orders' ids.
func OrderIDs(orders []*Order) []OrderID {
	ids := make([]OrderID, len(orders))
	for i, order := range orders {
		ids[i] = order.ID
	}
	return ids
}

// OrderView is an order with its goods, its address and its money.
type OrderView struct {
	*Order
	HasUnits    bool     `json:"live"`
	Title       string   `json:"title"`
	VariantName string   `json:"variant_name"`
	Picture     string   `json:"picture,omitempty"`
	SKU         string   `json:"-"`
	Language    Language `json:"-"`
	// Email is the account's. Mail goes to the address's, once there is one.
	Email    string     `json:"email,omitempty"`
	Address  *Address   `json:"address"`
	Shipment *Shipment  `json:"shipment"`
	Payments []*Payment `json:"payments"`
	Refunds  []*Refund  `json:"refunds"`
}

// NewOrder makes a held order for units of one of the sale's items.
func (s *Sale) NewOrder(item *Item, user ID, quantity int64, now Time) *Order {
	return &Order{
		SaleID: s.ID, UserID: user, VariantID: item.VariantID,
		Quantity: quantity, UnitPrice: item.Price, Subtotal: item.Price * quantity, Total: item.Price*quantity + s.ShippingFee,
		Status: OrderHeld, Live: true, CreatedAt: now, ExpiresAt: now.Add(s.Hold()),
	}
}
