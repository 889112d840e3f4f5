package repository

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"seckill/domain"
)

const (
	pingTimeout = 2 * time.Second
	pingsAtOnce = 16_384
	// MariaDB 12 reports boolean variables as ON and OFF.
	mysqlHealth = `SELECT CAST(@@read_only AS CHAR) NOT IN ('0', 'OFF') OR @@innodb_read_only, @@innodb_flush_log_at_trx_commit,
		IF(CAST(@@log_bin AS CHAR) IN ('0', 'OFF'), 1, @@sync_binlog)`
)

// health is the server's settings that the shop depends on.
type health struct {
	readOnly             bool
	flushLog, syncBinlog int64
}

func readHealth(ctx context.Context, pool *sql.DB, query string) (*health, error) {
	h := &health{}
	return h, pool.QueryRowContext(ctx, query).Scan(&h.readOnly, &h.flushLog, &h.syncBinlog)
}

// fault names a setting under which a crash can lose a commit.
func (h *health) fault() error {
	const flushesTwice = 3 // Only MariaDB has it.
	switch {
	case h.flushLog != 1 && h.flushLog != flushesTwice:
		return fmt.Errorf("MySQL's innodb_flush_log_at_trx_commit is %d, so a crash can lose orders: set it to 1", h.flushLog)
	case h.syncBinlog != 1:
		return fmt.Errorf("MySQL's sync_binlog is %d with the binary log on, so a crash can lose orders: set it to 1", h.syncBinlog)
	}
	return nil
}

// Durability names the setting for which writes are refused, as of the last Ping, or returns nil.
func (s *Store) Durability() error {
	if h := s.health.Load(); h != nil {
		return h.fault()
	}
	return nil
}

func notDurable(fault error) error {
	return domain.Refuse(domain.Unavailable, "database_not_durable",
		"The shop's database is not set up to keep what it is told, so nothing is saved for now.").Because(fault)
}

// Ping checks that the database answers, takes writes and flushes them. A read-only server has
// been replaced, or is about to be, so its connections are dropped and the address dialled anew.
// Concurrent calls share one query, which begins after they were made.
func (s *Store) Ping() error { return s.pings.Do(struct{}{}) }

func (s *Store) ping([]struct{}) error {
	ctx, cancel := context.WithTimeout(context.Background(), pingTimeout)
	defer cancel()
	h, err := readHealth(ctx, s.pools.ping, s.dialect.health)
	if err != nil {
		return unavailable(err)
	}
	if h.readOnly {
		s.server.retire()
		return unavailable(errors.New("the server is read-only"))
	}
	s.health.Store(h)
	if fault := h.fault(); fault != nil {
		return notDurable(fault)
	}
	return nil
}
