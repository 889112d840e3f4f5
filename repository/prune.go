package repository

import (
	"context"

	"seckill/domain"
)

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

// SalesWithEventsBefore lists the sales whose oldest event is older than a time.
func (r Reader) SalesWithEventsBefore(before domain.Time) ([]domain.ID, error) {
	return scan[domain.ID](r, `SELECT s.id FROM sales s
		LEFT JOIN events e ON e.sale_id = s.id AND e.number = s.pruned_events + 1
		LEFT JOIN orders o ON o.id = s.id * ? + s.pruned_events + 1 WHERE COALESCE(e.at, o.created_at) < ?`, domain.NewOrderID(1, 0), before)
}

// SlowestCursor returns how far all the named readers have come through a sale's events.
func (r Reader) SlowestCursor(sale domain.ID, readers []string) (number int64, err error) {
	// A reader without a cursor in this sale has read nothing of it.
	err = r.db.Raw("SELECT CASE WHEN COUNT(*) = ? THEN MIN(number) ELSE 0 END FROM cursors WHERE sale_id = ? AND reader IN ?",
		len(readers), sale, readers).Scan(&number).Error
	return number, err
}

// PruneSessions deletes sessions that had expired by a time, and returns how many.
func (tx *Tx) PruneSessions(now domain.Time, limit int) (int, error) {
	return tx.prune("sessions", "token_hash", limit, "expires_at <= ?", now)
}

// PruneLinks deletes links that had expired by a time, and returns how many.
func (tx *Tx) PruneLinks(now domain.Time, limit int) (int, error) {
	return tx.prune("links", "id", limit, "expires_at <= ?", now)
}

// PruneDeliveries deletes finished deliveries older than a time, and returns how many.
func (tx *Tx) PruneDeliveries(before domain.Time, limit int) (int, error) {
	return tx.prune("deliveries", "id", limit, "id < ? AND status <> ?", firstIDAt(before), domain.DeliveryPending)
}

// PruneActivity deletes counts older than a time, and returns how many.
func (tx *Tx) PruneActivity(before domain.Time, limit int) (int, error) {
	return tx.prune("activity", "id", limit, "id < ?", firstIDAt(before))
}

// PruneMails deletes parked mails older than a time, and returns how many.
func (tx *Tx) PruneMails(before domain.Time, limit int) (int, error) {
	return tx.prune("mails", "id", limit, "id < ? AND status = ?", firstIDAt(before), domain.DeliveryParked)
}

// prune takes the one form of a limited DELETE that MySQL and SQLite share.
func (tx *Tx) prune(table, key string, limit int, condition string, args ...any) (int, error) {
	some := tx.db.Table(table).Select(key).Where(condition, args...).Limit(limit)
	result := tx.db.Exec("DELETE FROM "+table+" WHERE "+key+" IN (SELECT "+key+" FROM (?) AS old)", some)
	return int(result.RowsAffected), result.Error
}
