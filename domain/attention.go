package domain

// Concern is one thing that needs a person. Each kind sets the fields that it has.
type Concern struct {
	// ID is that of the sale, mail, webhook, payment, refund or dispute.
	ID ID `json:"id,omitempty"`
	// Name is a sale's title, a mail's recipient, a webhook's address or a provider's label.
	Name     string        `json:"name,omitempty"`
	Subject  string        `json:"subject,omitempty"`
	OrderID  OrderID       `json:"order_id,omitempty"`
	Method   PaymentMethod `json:"method,omitempty"`
	Amount   int64         `json:"amount,omitempty"`
	Currency string        `json:"currency,omitempty"`
	// Reason is why a refund is made, why a draw waits, or why the shop turned a webhook off.
	Reason string `json:"reason,omitempty"`
	// Parked says that the shop has stopped trying.
	Parked bool   `json:"parked,omitempty"`
	Error  string `json:"error,omitempty"`
	Since  Time   `json:"since,omitempty"`
	// Lacks names the permissions that a provider's key is missing.
	Lacks []string `json:"lacks,omitempty"`
	// Waiting counts the mails that have no server to go to.
	Waiting int64 `json:"waiting,omitempty"`
}
