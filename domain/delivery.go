package domain

// Mail is a message that has not gone out yet.
type Mail struct {
	ID ID
	// UserID is whom it is about, or 0 for somebody who has no account yet.
	UserID                   ID
	Recipient, Subject, Body string
	Priority                 Priority
	CreatedAt                Time
	Validity
	Progress
}

// Validity says for how long a mail's content is true, and so worth sending. The zero value never expires.
type Validity struct {
	// ExpiresAt, if set, is when it stops being true.
	ExpiresAt Time
	// OrderID, if set, names an order that must still have OrderStatus.
	OrderID     OrderID
	OrderStatus OrderStatus
	// LinkID, if set, names a link that must not have been used or voided.
	LinkID ID
}

// IsValidAt reports whether the mail is still valid at an instant. The caller checks LinkID, and passes the order that
// OrderID names, or nil. A held order whose time is up no longer counts as held.
func (v Validity) IsValidAt(now Time, order *Order) bool {
	switch {
	case v.ExpiresAt != 0 && v.ExpiresAt <= now:
		return false
	case v.OrderID == 0:
		return true
	case order == nil:
		return false
	case v.OrderStatus == OrderHeld:
		return order.IsHeldAt(now)
	}
	return order.Status == v.OrderStatus
}

// DisabledReason says why the shop has turned a webhook off.
type DisabledReason string

// A webhook is gone if it answered 410, and failing if it accepted no call for about a day.
const (
	WebhookGone    DisabledReason = "gone"
	WebhookFailing DisabledReason = "failing"
)

// Webhook is an address of the merchant's that is told of events.
type Webhook struct {
	ID  ID     `json:"id"`
	URL string `json:"url"`
	// Events are the types that it wants, and empty for all.
	Events  []EventType `json:"events" gorm:"serializer:json"`
	Enabled bool        `json:"enabled"`
	// DisabledReason is empty while it is on, and when staff have paused it.
	DisabledReason DisabledReason `json:"disabled_reason,omitempty"`
	// Failing says that a call has failed, and waits for another attempt.
	Failing bool `json:"failing,omitempty" gorm:"-"`
	// Secret is the signing key, stored encrypted. After a rotation, OldSecret signs too until OldSecretUntil.
	Secret         string `json:"-"`
	OldSecret      string `json:"-"`
	OldSecretUntil Time   `json:"-"`
	CreatedAt      Time   `json:"created_at"`
}

// Delivery is one event on its way to one webhook.
type Delivery struct {
	ID        ID        `json:"id"`
	WebhookID ID        `json:"webhook_id"`
	SaleID    ID        `json:"sale_id"`
	Number    int64     `json:"number"`
	Type      EventType `json:"type"`
	Payload   string    `json:"-"`
	// EarlierAttempts counts those before it was last sent again.
	EarlierAttempts int `json:"earlier_attempts,omitempty"`
	// LastStatus is the HTTP status of the last attempt, or 0.
	LastStatus int  `json:"last_status"`
	CreatedAt  Time `json:"created_at"`
	Progress
}
