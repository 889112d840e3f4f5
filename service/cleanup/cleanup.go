// Package cleanup deletes what has outlived its use, in short transactions.
package cleanup

import (
	"context"
	"errors"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	sweepEvery = 10 * time.Minute
	rowsAtOnce = 2000
)

// Job deletes the sessions and links that have expired, and the events, activity,
// finished deliveries and parked mails that are older than keep.
func Job(store *repository.Store, keep time.Duration) job.Job {
	return job.Job{Name: "clean up", Every: min(sweepEvery, keep), Run: func(ctx context.Context) error {
		now := domain.Now()
		before := now.Add(-keep)
		sales, err := store.Read(ctx).SalesWithEventsBefore(before)
		for _, sale := range sales {
			err = errors.Join(err, drain(ctx, store, func(tx *repository.Tx) (int, error) { return tx.PruneEvents(sale, before, rowsAtOnce) }))
		}
		return errors.Join(err,
			drain(ctx, store, func(tx *repository.Tx) (int, error) { return tx.PruneSessions(now, rowsAtOnce) }),
			drain(ctx, store, func(tx *repository.Tx) (int, error) { return tx.PruneLinks(now, rowsAtOnce) }),
			drain(ctx, store, func(tx *repository.Tx) (int, error) { return tx.PruneDeliveries(before, rowsAtOnce) }),
			drain(ctx, store, func(tx *repository.Tx) (int, error) { return tx.PruneActivity(before, rowsAtOnce) }),
			drain(ctx, store, func(tx *repository.Tx) (int, error) { return tx.PruneMails(before, rowsAtOnce) }),
		)
	}}
}

func drain(ctx context.Context, store *repository.Store, prune func(*repository.Tx) (int, error)) (err error) {
	for deleted := rowsAtOnce; deleted == rowsAtOnce && err == nil; {
		err = store.InTx(ctx, func(tx *repository.Tx) (err error) {
			deleted, err = prune(tx)
			return err
		})
	}
	return err
}
