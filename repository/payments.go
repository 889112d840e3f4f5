package repository

import (
	"seckill/domain"
)

var paymentsTable = table[domain.Payment]{"payments",
	"id, order_id, method, status, amount, currency, applied, session, reference, url, instructions, dispute, created_at, paid_at, hold_left_millis, check_at",
	func(fields []any, p *domain.Payment) []any {
		return append(fields, &p.ID, &p.OrderID, &p.Method, &p.Status, &p.Amount, &p.Currency, &p.Applied, &p.Session, &p.Reference,
			&p.URL, &p.Instructions, &p.Dispute, &p.CreatedAt, &p.PaidAt, &p.HoldLeftMillis, &p.CheckAt)
	}}

var refundsTable = table[domain.Refund]{"refunds", "id, order_id, payment_id, amount, status, reason, reference, request_key, created_at",
	func(fields []any, f *domain.Refund) []any {
		return append(fields, &f.ID, &f.OrderID, &f.PaymentID, &f.Amount, &f.Status, &f.Reason, &f.Reference, &f.RequestKey, &f.CreatedAt)
	}}

// Payment returns a payment by id.
func (r Reader) Payment(id domain.ID) (*domain.Payment, error) {
	return one[domain.Payment](r.db.Where("id = ?", id), "payment")
}

// PaymentByReference returns the payment that a provider knows by a name.
func (r Reader) PaymentByReference(reference string) (*domain.Payment, error) {
	return one[domain.Payment](r.db.Where("reference = ? OR session = ?", reference, reference), "payment")
}

// DuePayments returns the payments that have waited longest for a check.
func (r Reader) DuePayments(now domain.Time, limit int) ([]*domain.Payment, error) {
	return all[*domain.Payment](r.db.Where("check_at > 0 AND check_at <= ?", now).Order("check_at").Limit(limit))
}

// ScheduleCheck sets when a payment is next checked. It needs no other lock.
func (tx *Tx) ScheduleCheck(id domain.ID, at domain.Time) error {
	return tx.db.Exec("UPDATE payments SET check_at = ? WHERE id = ?", at, id).Error
}

// RescheduleCheck is ScheduleCheck, unless somebody has changed the time that
// the caller saw. It reports whether it did.
func (tx *Tx) RescheduleCheck(id domain.ID, seen, at domain.Time) (bool, error) {
	result := tx.db.Exec("UPDATE payments SET check_at = ? WHERE id = ? AND check_at = ?", at, id, seen)
	return result.RowsAffected == 1, result.Error
}

// Refund returns a refund by id.
func (r Reader) Refund(id domain.ID) (*domain.Refund, error) {
	return one[domain.Refund](r.db.Where("id = ?", id), "refund")
}
