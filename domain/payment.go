package domain

// PaymentStatus is where an attempt to pay stands. It only moves forward.
type PaymentStatus string

// The statuses of a payment. One that was closed can still turn out to be paid.
const (
	PaymentOpen   PaymentStatus = "open"
	PaymentClosed PaymentStatus = "closed"
	PaymentPaid   PaymentStatus = "paid"
)

// Payment is one attempt to pay for an order.
type Payment struct {
	ID      ID            `json:"id"`
	OrderID OrderID       `json:"order_id"`
	Method  PaymentMethod `json:"method"`
	Status  PaymentStatus `json:"status"`
	// Amount and Currency are what was asked for and, once paid, what arrived.
	Amount   int64  `json:"amount"`
	Currency string `json:"currency"`
	// Applied marks the one payment that bought the order. Any other is refunded.
	Applied bool `json:"applied"`
	// Test says that it moves no money, as in a provider's sandbox.
	Test bool `json:"test"`
	// Session is the provider's id for the attempt, and is empty until it has started there. Reference is the
	// provider's id for the money that arrived.
	Session   string `json:"-"`
	Reference string `json:"reference"`
	// The shopper pays at URL, or by following Instructions.
	URL          string `json:"url,omitempty"`
	Instructions string `json:"instructions,omitempty"`
	// Awaited says that its page can take money until its provider has closed it, so the hold waits for that.
	Awaited bool `json:"-"`
	// Dispute is the worst status among its disputes.
	Dispute   DisputeStatus `json:"dispute,omitempty"`
	CreatedAt Time          `json:"created_at"`
	PaidAt    Time          `json:"paid_at"`
	// HoldLeftMillis is what remained of the hold when the shopper first pressed Pay.
	HoldLeftMillis int64 `json:"-"`
}

// PaymentCheck is the task of asking a provider how a payment stands. It has the payment's id.
type PaymentCheck struct {
	ID       ID
	OrderID  OrderID
	Priority Priority
	Progress
}

// RefundStatus is where a refund stands.
type RefundStatus string

// The statuses of a refund. One that succeeded can still fail at the bank. One
// that is replaced no longer counts, as another took its place.
const (
	RefundPending   RefundStatus = "pending"
	RefundSucceeded RefundStatus = "succeeded"
	RefundFailed    RefundStatus = "failed"
	RefundReplaced  RefundStatus = "replaced"
)

// RefundReason says why money goes back.
type RefundReason string

// The reasons for a refund.
const (
	RefundByStaff     RefundReason = "staff"
	RefundAtProvider  RefundReason = "provider"
	RefundLate        RefundReason = "late_payment"
	RefundDuplicate   RefundReason = "duplicate_payment"
	RefundWrongAmount RefundReason = "wrong_amount"
)

// MaxRefundFailure is the most characters that are kept of a refund's Failure.
const MaxRefundFailure = 500

// Refund is money of one payment that goes back, in that payment's currency.
type Refund struct {
	ID        ID           `json:"id"`
	OrderID   OrderID      `json:"order_id"`
	PaymentID ID           `json:"payment_id"`
	Amount    int64        `json:"amount"`
	Status    RefundStatus `json:"status"`
	Reason    RefundReason `json:"reason"`
	// Reference is the provider's id for it, and empty until it has one.
	Reference string `json:"reference"`
	// Failure is the provider's reason, if it failed. It may speak of the shop's balance, so only staff see it.
	Failure string `json:"-"`
	// Returned counts the units that went back on sale with it.
	Returned int64 `json:"returned"`
	// RequestKey is the Idempotency-Key of staff's request, in hexadecimal.
	RequestKey string `json:"-"`
	CreatedAt  Time   `json:"created_at"`
}

// Owed reports whether the shopper is still waiting for this money.
func (r *Refund) Owed() bool { return r.Status == RefundPending || r.Status == RefundFailed }
