package ops

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/ledger"
	"seckill/service/notify"
)

const (
	cleanEvery   = 10 * time.Minute
	eventsAtOnce = 2000
)

// CleanupJob deletes the sessions, links and unsent mails that have expired, and the events, activity,
// finished deliveries and parked mails that are older than keep.
func CleanupJob(store *repository.Store, sales *ledger.Ledger, keep time.Duration) job.Job {
	return job.Job{Name: "clean up", Every: min(cleanEvery, keep), Run: func(ctx context.Context) error {
		now := store.Now()
		before := now.Add(-keep)
		old, err := store.Read(ctx).SalesWithEventsBefore(before)
		for _, sale := range old {
			if failure := pruneEvents(ctx, store, sales, sale, before); failure != nil {
				err = errors.Join(err, fmt.Errorf("pruning the events of sale %s: %w", sale, failure))
			}
		}
		if failure := store.Prune(ctx, now, before); failure != nil {
			err = errors.Join(err, fmt.Errorf("deleting old rows: %w", failure))
		}
		return err
	}}
}

// pruneEvents removes a sale's oldest events from its feed. It stops at the first event that is too recent, or
// that mail or a webhook has yet to read.
func pruneEvents(ctx context.Context, store *repository.Store, sales *ledger.Ledger, sale domain.ID, before domain.Time) error {
	read := store.Read(ctx)
	readers, err := notify.Readers(read)
	if err != nil {
		return err
	}
	slowest, err := read.SlowestCursor(sale, readers)
	if err != nil {
		return err
	}
	counters, err := read.Counters(sale)
	if err != nil {
		return err
	}
	for through := counters.PrunedEvents; ; {
		if through, err = read.PastGap(sale, counters.EventSpan, through); err != nil {
			return err
		}
		events, err := read.Events(sale, domain.Page{After: through, Limit: eventsAtOnce})
		if kept := slices.IndexFunc(events, func(e domain.Event) bool { return e.At >= before || e.Number > slowest }); kept >= 0 {
			events = events[:kept]
		}
		if len(events) == 0 {
			return err
		}
		through = events[len(events)-1].Number
		err = sales.Do(ctx, sale, ledger.Command{Apply: func(tx *ledger.Tx) error {
			tx.Sale.PrunedEvents = max(tx.Sale.PrunedEvents, through)
			return nil
		}})
		if err != nil {
			return err
		}
	}
}
