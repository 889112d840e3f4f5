package domain

import "encoding/json"

// EventType names what happened.
type EventType string

// The types of event about a sale as a whole.
const (
	EventSaleCreated     EventType = "sale.created"
	EventSaleEdited      EventType = "sale.edited"
	EventSaleRestored    EventType = "sale.restored"
	EventSalePaused      EventType = "sale.paused"
	EventSaleResumed     EventType = "sale.resumed"
	EventSaleRestocked   EventType = "sale.stock_adjusted"
	EventSaleClosed      EventType = "sale.closed"
	EventSaleArchived    EventType = "sale.archived"
	EventSaleDrawn       EventType = "sale.drawn"
	EventWaitlistChanged EventType = "sale.waitlist_changed"
	EventTestsRemoved    EventType = "sale.tests_removed"
	// EventRemoved takes the place of each event of a test order that was removed, so that no number is missing.
	EventRemoved EventType = "test.removed"
)

// The types of event about an order that leave its status as it is. Each status
// has its own type too, such as order.held and order.refund_due.
const (
	EventHoldExtended    EventType = "order.extended"
	EventHoldConfirming  EventType = "order.confirming"
	EventOrderAddressed  EventType = "order.addressed"
	EventOrderRestocked  EventType = "order.restocked"
	EventOrderLetThrough EventType = "order.let_through"
	EventOrderSwapped    EventType = "order.swapped"
	EventShopperBlocked  EventType = "order.shopper_blocked"
	EventPaymentStarted  EventType = "payment.started"
	EventPaymentReceived EventType = "payment.received"
	EventPaymentDisputed EventType = "payment.disputed"
)

// EventTypes lists every type.
func EventTypes() []EventType {
	types := []EventType{
		EventSaleCreated, EventSaleEdited, EventSalePaused, EventSaleResumed, EventSaleRestocked, EventSaleClosed,
		EventSaleArchived, EventSaleRestored,
		EventSaleDrawn, EventWaitlistChanged, EventTestsRemoved, EventRemoved,
		EventHoldExtended, EventHoldConfirming, EventOrderAddressed, EventOrderRestocked, EventOrderSwapped, EventOrderLetThrough,
		EventShopperBlocked, EventPaymentStarted, EventPaymentReceived, EventPaymentDisputed,
		RefundPending.Event(), RefundSucceeded.Event(), RefundFailed.Event(), RefundReplaced.Event(),
	}
	for _, status := range OrderStatuses() {
		types = append(types, status.Event())
	}
	return types
}

// Event is the type of the event by which a refund reaches this status.
func (s RefundStatus) Event() EventType { return EventType("refund." + s) }

// Event is the type of the event by which an order reaches this status.
func (s OrderStatus) Event() EventType { return EventType("order." + s) }

// Event is a numbered fact about a sale, written in the transaction that made
// it true. Each sale counts 1, 2, 3… with a gap only after a restore.
type Event struct {
	SaleID  ID        `json:"sale_id"`
	Number  int64     `json:"number"`
	Type    EventType `json:"type"`
	OrderID OrderID   `json:"order_id,omitempty"`
	UserID  ID        `json:"user_id,omitempty"`
	At      Time      `json:"at"`
	Detail  *Detail   `json:"detail,omitempty" gorm:"serializer:json"`
	// Test says that the event is about a test order or a test payment.
	Test bool `json:"test,omitempty"`
}

// IsEdit reports whether the event is about a change to the sale itself.
func (e Event) IsEdit() bool { return e.OrderID == 0 && e.Type != EventWaitlistChanged }

// JSON encodes the event as clients see it.
func (e Event) JSON() []byte {
	encoded, _ := json.Marshal(e) // It holds only text and numbers.
	return encoded
}

// EventSpan is the range of a sale's events that can be read in order. LastEvent is the counter that numbers them.
// Events up to PrunedEvents have left the feed because of their age. SkippedEvents is the number to which the last
// restore moved the counter ahead.
type EventSpan struct{ PrunedEvents, SkippedEvents, LastEvent int64 }

// Start is the lowest cursor after which no number is missing.
func (s EventSpan) Start() int64 { return max(s.PrunedEvents, s.SkippedEvents) }

// CanResumeFrom reports whether a reader can resume from a cursor and miss nothing.
func (s EventSpan) CanResumeFrom(cursor int64) bool {
	return s.Start() <= cursor && cursor <= s.LastEvent
}

// Detail holds the facts that an event's type needs, and nothing personal.
type Detail struct {
	// Via is set for an order that the shop placed.
	Via            ClaimSource   `json:"via,omitempty"`
	Method         PaymentMethod `json:"method,omitempty"`
	Amount         int64         `json:"amount,omitempty"`
	Currency       string        `json:"currency,omitempty"`
	Quantity       int64         `json:"quantity,omitempty"`
	VariantID      ID            `json:"variant_id,omitempty"`
	Reason         RefundReason  `json:"reason,omitempty"`
	Dispute        DisputeStatus `json:"dispute,omitempty"`
	ExpiresAt      Time          `json:"expires_at,omitempty"`
	Carrier        string        `json:"carrier,omitempty"`
	TrackingNumber string        `json:"tracking_number,omitempty"`
	// Test describes a test payment, and is copied to Event.Test.
	Test bool `json:"-"`
}
