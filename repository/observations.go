package repository

import (
	"context"

	"gorm.io/gorm"

	"seckill/domain"
)

// autocommit returns connections on which each write commits by itself, so that a process that freezes cannot keep a row
// locked. MySQL's writers have that turned off.
func (s *Store) autocommit(ctx context.Context) *gorm.DB {
	if s.HasOneWriter() {
		return s.writer.WithContext(ctx)
	}
	return s.reader.WithContext(ctx)
}

// Observe stores an observation in place of the last one of its name.
func (s *Store) Observe(ctx context.Context, o domain.Observation) error {
	return s.autocommit(ctx).Clauses(replacing("name", "at", "detail")).Create(&o).Error
}

// Observations returns them all, by name.
func (r Reader) Observations() (map[string]domain.Observation, error) {
	rows, err := all[domain.Observation](r.db)
	byName, _ := index(rows, func(o domain.Observation) string { return o.Name })
	return byName, err
}

// DeleteObservations removes those whose name starts with a prefix, and that were made by a time.
func (s *Store) DeleteObservations(ctx context.Context, prefix string, by domain.Time) error {
	return s.autocommit(ctx).Exec("DELETE FROM observations WHERE name LIKE ? AND at <= ?", prefix+"%", by).Error
}

// DatabaseTime reads the database server's clock. SQLite has only this machine's.
func (r Reader) DatabaseTime() (now domain.Time, err error) {
	if r.store.HasOneWriter() {
		return r.store.Now(), nil
	}
	err = r.db.Raw("SELECT TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(3)) DIV 1000").Scan(&now).Error
	return now, err
}

// LastPaid returns when a method last took money before one time, for a payment that was started after another. It is 0 for never.
func (r Reader) LastPaid(method domain.PaymentMethod, startedAfter, before domain.Time) (at domain.Time, err error) {
	err = r.db.Raw("SELECT COALESCE(MAX(paid_at), 0) FROM (SELECT paid_at FROM payments "+
		"WHERE id >= ? AND method = ? AND status = ? AND paid_at < ? ORDER BY id DESC LIMIT 1) AS newest",
		firstIDAt(startedAfter), method, domain.PaymentPaid, before).Scan(&at).Error
	return at, err
}
