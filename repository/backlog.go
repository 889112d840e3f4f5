package repository

import (
	"cmp"

	"seckill/domain"
)

// OldestTask returns since when a queue's oldest pending task has been due, or 0 if it has none. The time may lie ahead.
func (r Reader) OldestTask(q Queue) (since domain.Time, err error) {
	err = r.db.Raw("SELECT COALESCE(MIN("+cmp.Or(q.dueSince, "next_attempt_at")+"), 0) FROM "+q.table+" WHERE status = ?",
		domain.DeliveryPending).Scan(&since).Error
	return since, err
}

// CountParked counts the tasks that a queue has given up.
func (r Reader) CountParked(q Queue) (n int64, err error) {
	err = r.db.Table(q.table).Where("status = ?", domain.DeliveryParked).Count(&n).Error
	return n, err
}

// OldestLapsedHold returns since when the next hold to expire has been due, or 0. One that waits for its provider is not due.
func (r Reader) OldestLapsedHold(now domain.Time) (since domain.Time, err error) {
	err = r.db.Raw(`SELECT CASE WHEN confirm_by > expires_at THEN confirm_by ELSE expires_at END FROM orders
		WHERE status = ? AND expires_at <= ? AND confirm_by <= ? ORDER BY expires_at LIMIT 1`, domain.OrderHeld, now, now).
		Scan(&since).Error
	return since, err
}
