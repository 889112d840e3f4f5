package domain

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
