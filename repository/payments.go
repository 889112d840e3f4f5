package repository

import (
	"seckill/domain"
)

var paymentsTable = table[domain.Payment]{"payments",
	"id, order_id, method, status, amount, currency, applied, session, reference, url, instructions, dispute, " +
		"created_at, paid_at, hold_left_millis, awaited, test",
	func(fields []any, p *domain.Payment) []any {
		return append(fields, &p.ID, &p.OrderID, &p.Method, &p.Status, &p.Amount, &p.Currency, &p.Applied, &p.Session, &p.Reference,
			&p.URL, &p.Instructions, &p.Dispute, &p.CreatedAt, &p.PaidAt, &p.HoldLeftMillis, &p.Awaited, &p.Test)
	}}

var refundsTable = table[domain.Refund]{"refunds",
	"id, order_id, payment_id, amount, status, reason, reference, request_key, returned, created_at, failure",
	func(fields []any, f *domain.Refund) []any {
		return append(fields, &f.ID, &f.OrderID, &f.PaymentID, &f.Amount, &f.Status, &f.Reason, &f.Reference,
			&f.RequestKey, &f.Returned, &f.CreatedAt, &f.Failure)
	}}

var disputesTable = table[domain.Dispute]{"disputes", "id, order_id, payment_id, reference, amount, status, changed_at",
	func(fields []any, d *domain.Dispute) []any {
		return append(fields, &d.ID, &d.OrderID, &d.PaymentID, &d.Reference, &d.Amount, &d.Status, &d.ChangedAt)
	}}

// insertConfirmations gives ErrDuplicate for a reference that has paid for another order, in any sale.
func (s *script) insertConfirmations(payments []*domain.Payment) {
	insert(s, "confirmations", "order_id, reference", payments, func(args []any, p *domain.Payment) []any {
		return append(args, int64(p.OrderID), p.Reference)
	}, "")
}

// Payment returns a payment by id.
func (r Reader) Payment(id domain.ID) (*domain.Payment, error) {
	return one[domain.Payment](r.db.Where("id = ?", id), "payment")
}

// PaymentByReference returns the payment that a provider knows by a name.
func (r Reader) PaymentByReference(method domain.PaymentMethod, reference string) (*domain.Payment, error) {
	return one[domain.Payment](r.db.Where("method = ? AND (reference = ? OR session = ?)", method, reference, reference), "payment")
}

// Refund returns a refund by id.
func (r Reader) Refund(id domain.ID) (*domain.Refund, error) {
	return one[domain.Refund](r.db.Where("id = ?", id), "refund")
}
