package repository

import (
	"context"
	"errors"
	"time"

	"seckill/domain"
)

// spentTokenMargin keeps a used token on record while an instance whose clock is behind would still accept it.
const spentTokenMargin = 10 * time.Minute

// Drain repeats a deletion in short transactions, until one deletes less than its limit.
func (s *Store) Drain(ctx context.Context, prune func(tx *Tx, limit int) (int, error)) (err error) {
	const limit = 2000
	for deleted := limit; deleted == limit && err == nil; {
		err = s.InTx(ctx, func(tx *Tx) (err error) {
			deleted, err = prune(tx, limit)
			return err
		})
	}
	return err
}

// SalesWithEventsBefore lists the sales whose oldest event is older than a time, or may be.
func (r Reader) SalesWithEventsBefore(before domain.Time) ([]domain.ID, error) {
	return scan[domain.ID](r, `SELECT s.id FROM sales s
		LEFT JOIN events e ON e.sale_id = s.id AND e.number = s.pruned_events + 1
		LEFT JOIN orders o ON o.id = s.id * ? + s.pruned_events + 1 
		WHERE COALESCE(e.at, o.created_at) < ? OR s.pruned_events < s.skipped_events`, domain.NewOrderID(1, 0), before)
}

// SlowestCursor returns how far all the named readers have come through a sale's events.
func (r Reader) SlowestCursor(sale domain.ID, readers []string) (number int64, err error) {
	// A reader without a cursor in this sale has read nothing of it.
	err = r.db.Raw("SELECT CASE WHEN COUNT(*) = ? THEN MIN(number) ELSE 0 END FROM cursors WHERE sale_id = ? AND reader IN ?",
		len(readers), sale, readers).Scan(&number).Error
	return number, err
}

// Prune deletes what had expired by now, the unsent mails that are no longer true, and the finished
// deliveries and parked mails that are older than a time. Activity of that age is summed up.
func (s *Store) Prune(ctx context.Context, now, before domain.Time) (err error) {
	prune := func(table, key, condition string, args ...any) {
		err = errors.Join(err, s.Drain(ctx, func(tx *Tx, limit int) (int, error) {
			// This is the one form of a limited DELETE that MySQL and SQLite share.
			some := tx.db.Table(table).Select(key).Where(condition, args...).Limit(limit)
			result := tx.db.Exec("DELETE FROM "+table+" WHERE "+key+" IN (SELECT "+key+" FROM (?) AS old)", some)
			return int(result.RowsAffected), result.Error
		}))
	}
	prune("sessions", "token_hash", "expires_at <= ?", now)
	prune("links", "id", "expires_at <= ?", now)
	prune("spent_tokens", "id", "expires_at <= ?", now.Add(-spentTokenMargin))
	prune("erased_buyers", "sale_id", "sale_id NOT IN (SELECT id FROM sales WHERE closed_at = 0)")
	prune("sign_ups", "email", "expires_at <= ?", now)
	prune("mails", "id", "status = ? AND "+untrueMail, domain.DeliveryPending, now)
	prune("deliveries", "id", "id < ? AND status <> ?", firstIDAt(before), domain.DeliveryPending)
	prune("mails", "id", "id < ? AND status = ?", firstIDAt(before), domain.DeliveryParked)
	return errors.Join(err, s.Drain(ctx, func(tx *Tx, limit int) (int, error) { return tx.sumActivity(before, limit) }))
}
