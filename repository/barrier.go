package repository

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"seckill/domain"
)

// Without a binary log, InnoDB shows a commit to other connections before it has
// flushed it, and a crash then takes back what they saw. Its log is written in order,
// so a later commit of our own, the barrier, proves that the earlier one is on disk.
// Every read of orders, events or entries waits for that proof before it returns.

const (
	barrierTimeout = 4 * time.Second
	// One barrier serves all the readers that wait for it.
	readersAtBarrier, barriersWaiting = 16_384, 2
)

// flushedVersions holds each sale's newest version that is known to be on disk.
type flushedVersions struct {
	mu     sync.Mutex
	bySale map[domain.ID]int64
}

func (f *flushedVersions) record(sale domain.ID, version int64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.bySale[sale] = max(f.bySale[sale], version)
}

func (f *flushedVersions) covers(sale domain.ID, version int64) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.bySale[sale] >= version
}

// commitBarrier commits a write to a row that exists only for this. It is a single statement in autocommit, so a
// process that freezes cannot keep the row locked.
func (s *Store) commitBarrier([]struct{}) error {
	ctx, cancel := context.WithTimeout(context.Background(), barrierTimeout)
	defer cancel()
	return s.reader.WithContext(ctx).Exec("UPDATE barrier SET version = version + 1").Error
}

// Unconfirmed returns a reader that waits for no barrier, for a caller that checks the sale's version itself. A
// transaction's reader is always unconfirmed, since its own commit is the barrier.
func (r Reader) Unconfirmed() Reader {
	r.confirms = false
	return r
}

// Confirm returns once a version of a sale that this reader saw is on disk.
func (r Reader) Confirm(sale domain.ID, version int64) error {
	if !r.confirms {
		return nil
	}
	if !r.store.flushed.covers(sale, version) {
		if err := r.store.barriers.Do(struct{}{}); err != nil {
			return fmt.Errorf("waiting for sale %s to be on disk: %w", sale, err)
		}
	}
	if r.store.server.current() != r.epoch {
		return unavailable(errors.New("the server changed during a read, and may have lost what it showed"))
	}
	r.store.flushed.record(sale, version)
	return nil
}

// confirmed ends a read. It returns the read's error if there is one, and otherwise waits until what the
// read saw of these sales is on disk.
func (r Reader) confirmed(readErr error, sales ...domain.ID) error {
	if readErr != nil || !r.confirms || len(sales) == 0 {
		return readErr
	}
	rows, err := scan[*domain.Sale](r, "SELECT id, version FROM sales WHERE id IN "+list(sales))
	if err != nil {
		return err
	}
	for _, sale := range rows {
		if err := r.Confirm(sale.ID, sale.Version); err != nil {
			return err
		}
	}
	return nil
}
