package domain

// EventType names what happened.
type EventType string

// The types of event about a sale as a whole.
const (
	EventSaleCreated   EventType = "sale.created"
	EventSaleEdited    EventType = "sale.edited"
	EventSalePaused    EventType = "sale.paused"
	EventSaleResumed   EventType = "sale.resumed"
	EventSaleRestocked EventType = "sale.stock_adjusted"
	EventSaleClosed    EventType = "sale.closed"
	EventSaleArchived  EventType = "sale.archived"
)

// Event is the type of the event by which an order reaches this status.
func (s OrderStatus) Event() EventType { return EventType("order." + s) }

// Event is a numbered fact about a sale, written in the transaction that made
// it true. Each sale counts 1, 2, 3… with no gap.
type Event struct {
	SaleID  ID        `json:"sale_id"`
	Number  int64     `json:"number"`
	Type    EventType `json:"type"`
	OrderID OrderID   `json:"order_id,omitempty"`
	UserID  ID        `json:"user_id,omitempty"`
	At      Time      `json:"at"`
}
