package domain

import (
	"cmp"
	"slices"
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

// UnitsMove is what a change of status does to an order's units.
type UnitsMove int

// The zero UnitsMove marks a change that is not allowed.
const (
	KeepUnits UnitsMove = iota + 1
	ReleaseUnits
	RetakeUnits
)

// orderMoves is the order's state machine: every legal change of status, and what it does to the units. A refund keeps
// the units, since restocking is a decision of its own. Shipping again corrects the tracking.
var orderMoves = map[OrderStatus]map[OrderStatus]UnitsMove{
	OrderHeld:      {OrderPaid: KeepUnits, OrderExpired: ReleaseUnits, OrderCancelled: ReleaseUnits},
	OrderPaid:      {OrderShipped: KeepUnits, OrderRefundDue: KeepUnits, OrderRefunded: KeepUnits},
	OrderShipped:   {OrderShipped: KeepUnits, OrderRefundDue: KeepUnits, OrderRefunded: KeepUnits},
	OrderExpired:   {OrderPaid: RetakeUnits, OrderRefundDue: KeepUnits, OrderRefunded: KeepUnits},
	OrderCancelled: {OrderRefundDue: KeepUnits, OrderRefunded: KeepUnits},
	OrderRefundDue: {OrderRefunded: KeepUnits},
	OrderRefunded:  {OrderRefundDue: KeepUnits},
}

// CheckMove refuses a change of status that is not legal.
func (o *Order) CheckMove(to OrderStatus) (UnitsMove, error) {
	if units := orderMoves[o.Status][to]; units != 0 {
		return units, nil
	}
	return 0, o.Refuse(string(to))
}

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
	// Test says that its shopper is a test shopper, or that a test payment bought it.
	Test bool `json:"test" gorm:"-"`
	// Live is stored as 1 or NULL, so that the unique index on it admits one
	// live order and any number that have given their units back.
	Live bool `json:"-"`
	// Goods serves the same index. It is the product, or 0 in a sale that allows one order.
	Goods ID `json:"-"`
	// HasNotes says that staff have written a note or a reason.
	HasNotes bool `json:"-"`
	// SwappedFrom is the variant that the shopper ordered, once staff have swapped it.
	SwappedFrom    ID     `json:"-"`
	IdempotencyKey []byte `json:"-"`
	CreatedAt      Time   `json:"created_at"`
	ExpiresAt      Time   `json:"expires_at"`
}

// OrderedVariant is the variant that the shopper chose, whatever staff have swapped it to.
func (o *Order) OrderedVariant() ID { return cmp.Or(o.SwappedFrom, o.VariantID) }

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
	b = strconv.AppendBool(append(b, `","test":`...), o.Test)
	instant(`,"created_at":"`, o.CreatedAt)
	instant(`","expires_at":"`, o.ExpiresAt)
	return append(b, `"}`...)
}

// Refuse says that the order's status rules out what was asked, such as "shipped".
func (o *Order) Refuse(done string) error {
	return Refuse(InvalidState, "wrong_order_status", "This order is {status}, so it cannot be {action}.", o.Status, done)
}

// OrderView is an order with its goods, its address and its money.
type OrderView struct {
	*Order
	// HasUnits repeats Order.Live, which the order's own JSON leaves out.
	HasUnits bool `json:"live"`
	// Confirming says that the hold's time is up, and that it lasts until a provider
	// has said whether its page took money, or until ConfirmBy.
	Confirming bool `json:"confirming"`
	ConfirmBy  Time `json:"-"`
	// Returned counts the units that staff have put back on sale.
	Returned int64 `json:"returned"`
	// Shipping and the subtotal are the parts of the total.
	Shipping int64 `json:"shipping"`
	// JoinedTo is the order whose shipping fee covers this one, and ShippingWaived is what this one was spared.
	JoinedTo       OrderID `json:"joined_to,omitempty"`
	ShippingWaived int64   `json:"shipping_waived"`
	// Parcel has the other orders that travel with this one, and JoinedOrders those that rely on its fee. See SetParcel.
	Parcel       []ParcelMate `json:"parcel,omitempty"`
	JoinedOrders []OrderID    `json:"joined_orders,omitempty"`
	// LetThrough says that staff have exempted it from the sale's OnePerAddress.
	LetThrough bool `json:"let_through,omitempty"`
	// These describe the product and variant as they were when the order was made. A swap replaces the variant's name and SKU.
	Title       string   `json:"title"`
	VariantName string   `json:"variant_name"`
	Picture     string   `json:"picture,omitempty"`
	SKU         string   `json:"sku"`
	Language    Language `json:"-"`
	Blocked     bool     `json:"-"`
	// Subject is the merchant's own id for the shopper, if the account is theirs.
	Subject string `json:"subject,omitempty"`
	// Email is the account's email. Once the order has an Address, mail goes to the email in that.
	Email    string     `json:"email,omitempty"`
	Address  *Address   `json:"address"`
	Shipment *Shipment  `json:"shipment"`
	Payments []*Payment `json:"payments"`
	Refunds  []*Refund  `json:"refunds"`
	Disputes []*Dispute `json:"disputes"`
	// RefundErrors has the Failure of each refund that has one. It is filled only when staff read this one order.
	RefundErrors map[string]string `json:"refund_errors,omitempty"`
	// Notes are for staff, and Messages are those of them that were written to the shopper.
	Notes    []*OrderNote `json:"-"`
	Messages []Message    `json:"messages,omitempty"`
}

// AwaitedPayments lists the payments whose pages may still take money.
func (v *OrderView) AwaitedPayments() []*Payment {
	return slices.DeleteFunc(slices.Clone(v.Payments), func(p *Payment) bool { return !p.Awaited || p.Status != PaymentOpen })
}

// HasRealMoney reports whether a payment that is no test has arrived, or has a page that can still take money.
func (v *OrderView) HasRealMoney() bool {
	return slices.ContainsFunc(v.Payments, func(p *Payment) bool {
		return !p.Test && (p.Status == PaymentPaid || p.Status == PaymentOpen && p.Awaited)
	})
}

// ShipsElsewhere reports whether the order was paid at the merchant's own checkout, which alone has its address.
func (v *OrderView) ShipsElsewhere() bool {
	return v.Address == nil && slices.ContainsFunc(v.Payments, func(p *Payment) bool { return p.Applied && p.Method == ExternalMethod })
}

// IsHeldAt reports whether the shopper may still pay at an instant.
func (o *Order) IsHeldAt(now Time) bool { return o.Status == OrderHeld && now < o.ExpiresAt }

// IsConfirmingAt reports whether the hold lasts only because a provider has yet to answer.
func (v *OrderView) IsConfirmingAt(now Time) bool {
	return v.Status == OrderHeld && v.ExpiresAt <= now && len(v.AwaitedPayments()) > 0
}

// Clone returns a copy that shares no order, payment, refund or dispute with this one.
func (v *OrderView) Clone() *OrderView {
	clone := *v
	clone.Order = new(*v.Order)
	clone.Payments, clone.Refunds, clone.Disputes = cloneEach(v.Payments), cloneEach(v.Refunds), cloneEach(v.Disputes)
	return &clone
}

func cloneEach[T any](rows []*T) []*T {
	clones, values := make([]*T, len(rows)), make([]T, len(rows))
	for i, row := range rows {
		values[i] = *row
		clones[i] = &values[i]
	}
	return clones
}
