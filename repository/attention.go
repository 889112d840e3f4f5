package repository

import (
	"context"

	"seckill/domain"
)

// Each query here starts from an index on a rare status, so none grows with the orders.

// ParkedMails lists the mails that were given up. It leaves out their bodies, which may hold a private link.
func (r Reader) ParkedMails(limit int) ([]domain.Concern, error) {
	return scan[domain.Concern](r, `SELECT id, recipient AS name, subject, last_error AS error, created_at AS since, 1 AS parked
		FROM mails WHERE status = ? LIMIT ?`, domain.DeliveryParked, limit)
}

// FailingDelivery returns a delivery of a webhook that has failed a few times in a row, or else a parked one, or nothing.
func (r Reader) FailingDelivery(webhook domain.ID) ([]domain.Concern, error) {
	const failures = 3
	const query = `SELECT last_error AS error, created_at AS since, status = 'parked' AS parked
		FROM deliveries WHERE status = ? AND webhook_id = ? AND attempts >= ? LIMIT 1`
	if failing, err := scan[domain.Concern](r, query, domain.DeliveryPending, webhook, failures); err != nil || len(failing) > 0 {
		return failing, err
	}
	return scan[domain.Concern](r, query, domain.DeliveryParked, webhook, 0)
}

const (
	refundConcerns = `SELECT f.id, f.order_id, f.amount, f.reason, f.failure AS error, f.created_at AS since, p.method, p.currency
		FROM refunds f JOIN payments p ON p.id = f.payment_id WHERE f.status = ?`
	disputeConcerns = `SELECT d.id, d.order_id, d.amount, d.changed_at AS since, p.method, p.currency
		FROM disputes d JOIN payments p ON p.id = d.payment_id WHERE d.status = ?`
)

// FailedRefunds lists the refunds that a provider could not make, oldest first.
func (r Reader) FailedRefunds(limit int) ([]domain.Concern, error) {
	return scan[domain.Concern](r, refundConcerns+" ORDER BY f.id LIMIT ?", domain.RefundFailed, limit)
}

// OwedRefunds lists the pending refunds that are by one of the methods, or older than a time, oldest first.
func (r Reader) OwedRefunds(methods []domain.PaymentMethod, before domain.Time, limit int) ([]domain.Concern, error) {
	return scan[domain.Concern](r, refundConcerns+" AND (p.method IN ? OR f.created_at < ?) ORDER BY f.id LIMIT ?",
		domain.RefundPending, methods, before, limit)
}

// OpenDisputes lists the disputes that are not decided, oldest first.
func (r Reader) OpenDisputes(limit int) ([]domain.Concern, error) {
	return scan[domain.Concern](r, disputeConcerns+" ORDER BY d.id LIMIT ?", domain.DisputeOpen, limit)
}

// LostDisputes lists the lost disputes whose orders still wait to be shipped, oldest first.
func (r Reader) LostDisputes(limit int) ([]domain.Concern, error) {
	// With a join, the planner might start from all the paid orders.
	return scan[domain.Concern](r,
		disputeConcerns+" AND p.applied AND (SELECT status FROM orders WHERE id = d.order_id) = ? ORDER BY d.id LIMIT ?",
		domain.DisputeLost, domain.OrderPaid, limit)
}

// StalledDraws lists the draws that are past their end, and wait to be resumed, for a typed value, or for drand
// while it is unreachable.
func (r Reader) StalledDraws(limit int) ([]domain.Concern, error) {
	return scan[domain.Concern](r, `SELECT s.id, COALESCE(NULLIF(s.title, ''), p.title) AS name, s.ends_at AS since,
			CASE WHEN s.paused THEN 'paused' WHEN d.drand_fault <> '' THEN 'unreachable' ELSE 'beacon' END AS reason, d.drand_fault AS error
		FROM sales s JOIN draws d ON d.sale_id = s.id JOIN products p ON p.id = s.product_id
		WHERE s.drawn_at = 0 AND s.closed_at = 0 AND NOT s.draft AND s.ends_at <= ?
			AND (s.paused OR d.drand_fault <> ''
				OR d.beacon <> '' AND d.beacon_value = '' AND d.drand_round = 0 AND (d.beacon <> 'drand' OR d.entries_hash <> ''))
		ORDER BY s.id LIMIT ?`, r.store.Now(), limit)
}

// RetryParkedMails makes a parked mail due, and resets its count of attempts. A nil id stands for all.
func (s *Store) RetryParkedMails(ctx context.Context, id *domain.ID) error {
	return s.changeParkedMails(ctx, id, "UPDATE mails SET status = ?, attempts = 0, next_attempt_at = ?", domain.DeliveryPending, s.Now())
}

// DeleteParkedMails deletes a parked mail. A nil id stands for all.
func (s *Store) DeleteParkedMails(ctx context.Context, id *domain.ID) error {
	return s.changeParkedMails(ctx, id, "DELETE FROM mails")
}

func (s *Store) changeParkedMails(ctx context.Context, id *domain.ID, statement string, args ...any) error {
	return s.Drain(ctx, func(tx *Tx, limit int) (int, error) {
		parked := tx.db.Table("mails").Select("id").Where("status = ?", domain.DeliveryParked).Limit(limit)
		if id != nil {
			parked = parked.Where("id = ?", *id)
		}
		result := tx.db.Exec(statement+" WHERE id IN (SELECT id FROM (?) AS parked)", append(args, parked)...)
		if result.Error == nil && result.RowsAffected == 0 && id != nil {
			return 0, domain.Missing("parked mail")
		}
		return int(result.RowsAffected), result.Error
	})
}
