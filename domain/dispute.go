package domain

import "slices"

// DisputeStatus is where a chargeback stands, and empty for none.
type DisputeStatus string

// The statuses of a dispute. An inquiry that closes without a chargeback counts as won.
const (
	DisputeOpen DisputeStatus = "open"
	DisputeWon  DisputeStatus = "won"
	DisputeLost DisputeStatus = "lost"
)

// Dispute is one chargeback of a payment, in that payment's currency.
type Dispute struct {
	ID        ID      `json:"id"`
	OrderID   OrderID `json:"order_id"`
	PaymentID ID      `json:"payment_id"`
	// Reference is the provider's id for it. Release 1 did not store it, so it is empty until the next check.
	Reference string        `json:"reference"`
	Amount    int64         `json:"amount"`
	Status    DisputeStatus `json:"status"`
	// ChangedAt is the time of the last check that found a change in the dispute.
	ChangedAt Time `json:"changed_at"`
}

// WorstDispute returns the worst status among a payment's disputes: lost, then open, then won.
func (v *OrderView) WorstDispute(payment *Payment) DisputeStatus {
	for _, status := range []DisputeStatus{DisputeLost, DisputeOpen, DisputeWon} {
		if slices.ContainsFunc(v.Disputes, func(d *Dispute) bool { return d.PaymentID == payment.ID && d.Status == status }) {
			return status
		}
	}
	return ""
}

// ChargedBack is what a payment's lost disputes have taken of it.
func (v *OrderView) ChargedBack(payment *Payment) int64 {
	var lost int64
	for _, dispute := range v.Disputes {
		if dispute.PaymentID == payment.ID && dispute.Status == DisputeLost {
			lost += dispute.Amount
		}
	}
	return min(lost, payment.Amount)
}
