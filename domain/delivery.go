package domain

import (
	"fmt"
	"time"
)

// DeliveryStatus is where a mail or a webhook's call stands.
type DeliveryStatus string

// The statuses of a delivery. A parked one has used up its attempts.
const (
	DeliveryPending   DeliveryStatus = "pending"
	DeliveryDelivered DeliveryStatus = "delivered"
	DeliveryParked    DeliveryStatus = "parked"
)

// The pauses double from a second up to longestRetryPause, so the attempts span
// about a day.
const (
	maxDeliveryAttempts = 36
	longestRetryPause   = time.Hour
)

// Progress is the record of the attempts to deliver something.
type Progress struct {
	Status        DeliveryStatus `json:"status"`
	Attempts      int            `json:"attempts"`
	LastError     string         `json:"last_error"`
	NextAttemptAt Time           `json:"next_attempt_at"`
}

// Due is the progress of something that is to go out at once.
func Due(now Time) Progress { return Progress{Status: DeliveryPending, NextAttemptAt: now} }

// Attempted records how one more attempt ended.
func (p *Progress) Attempted(now Time, err error) {
	*p = Progress{Status: DeliveryDelivered, Attempts: p.Attempts + 1}
	if err == nil {
		return
	}
	p.Status, p.LastError = DeliveryParked, fmt.Sprintf("%.500s", string([]rune(err.Error())))
	if p.Attempts < maxDeliveryAttempts {
		p.Status, p.NextAttemptAt = DeliveryPending, now.Add(min(time.Second<<min(p.Attempts-1, 20), longestRetryPause))
	}
}

// Mail is a message that has not gone out yet.
type Mail struct {
	ID ID
	// UserID is whom it is about.
	UserID                   ID
	Recipient, Subject, Body string
	CreatedAt                Time
	Progress
}

// Webhook is an address of the merchant's that is told of events.
type Webhook struct {
	ID  ID     `json:"id"`
	URL string `json:"url"`
	// Events are the types that it wants, and empty for all.
	Events  []EventType `json:"events" gorm:"serializer:json"`
	Enabled bool        `json:"enabled"`
	// Secret is the sealed key of its signatures.
	Secret    string `json:"-"`
	CreatedAt Time   `json:"created_at"`
}

// Delivery is one event on its way to one webhook.
type Delivery struct {
	ID        ID        `json:"id"`
	WebhookID ID        `json:"webhook_id"`
	SaleID    ID        `json:"sale_id"`
	Number    int64     `json:"number"`
	Type      EventType `json:"type"`
	Payload   string    `json:"-"`
	// LastStatus is the HTTP status of the last attempt, or 0.
	LastStatus int  `json:"last_status"`
	CreatedAt  Time `json:"created_at"`
	Progress
}
