package repository

import (
	"seckill/domain"
)

// Payment returns a payment by id.
func (r Reader) Payment(id domain.ID) (*domain.Payment, error) {
	return one[domain.Payment](r.db.Where("id = ?", id), "payment")
}

// PaymentByReference returns the payment that a provider knows by a name.
func (r Reader) PaymentByReference(reference string) (*domain.Payment, error) {
	return one[domain.Payment](r.db.Where("reference = ? OR session = ?", reference, reference), "payment")
}

// Payments returns an order's payments, oldest first.
func (r Reader) Payments(order domain.OrderID) ([]*domain.Payment, error) {
	return ofOrders[*domain.Payment](r, []domain.OrderID{order}, "id")
}

// DuePayments returns the payments that have waited longest for a check.
func (r Reader) DuePayments(now domain.Time, limit int) ([]*domain.Payment, error) {
	return all[*domain.Payment](r.db.Where("check_at > 0 AND check_at <= ?", now).Order("check_at").Limit(limit))
}

// InsertPayment adds a payment to an order of a locked sale.
func (tx *Tx) InsertPayment(payment *domain.Payment) error { return tx.db.Create(payment).Error }

// UpdatePayment saves a payment of a locked sale, but for its next check.
func (tx *Tx) UpdatePayment(payment *domain.Payment) error {
	return tx.db.Select("*").Omit("id", "check_at").Updates(payment).Error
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

// ScheduleOpenChecks sets when these orders' open payments are next checked.
func (tx *Tx) ScheduleOpenChecks(orders []domain.OrderID, at domain.Time) error {
	return tx.execIn(orders, "UPDATE payments SET check_at = ? WHERE status = ? AND order_id IN ?", at, domain.PaymentOpen)
}

// Refund returns a refund by id.
func (r Reader) Refund(id domain.ID) (*domain.Refund, error) {
	return one[domain.Refund](r.db.Where("id = ?", id), "refund")
}

// Refunds returns an order's refunds, oldest first.
func (r Reader) Refunds(order domain.OrderID) ([]*domain.Refund, error) {
	return ofOrders[*domain.Refund](r, []domain.OrderID{order}, "id")
}

// InsertRefund adds a refund to an order of a locked sale.
func (tx *Tx) InsertRefund(refund *domain.Refund) error { return tx.db.Create(refund).Error }

// UpdateRefund saves the status and reference of a refund of a locked sale.
func (tx *Tx) UpdateRefund(refund *domain.Refund) error {
	return tx.db.Select("status", "reference").Updates(refund).Error
}
