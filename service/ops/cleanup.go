package ops

import (
	"context"
	"errors"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const cleanEvery = 10 * time.Minute

// CleanupJob deletes the sessions and links that have expired, and the events, activity,
// finished deliveries and parked mails that are older than keep.
func CleanupJob(store *repository.Store, keep time.Duration) job.Job {
	return job.Job{Name: "clean up", Every: min(cleanEvery, keep), Run: func(ctx context.Context) error {
		now := domain.Now()
		before := now.Add(-keep)
		sales, err := store.Read(ctx).SalesWithEventsBefore(before)
		for _, sale := range sales {
			err = errors.Join(err, store.Drain(ctx, func(tx *repository.Tx, limit int) (int, error) { return tx.PruneEvents(sale, before, limit) }))
		}
		return errors.Join(err,
			store.Drain(ctx, func(tx *repository.Tx, limit int) (int, error) { return tx.PruneSessions(now, limit) }),
			store.Drain(ctx, func(tx *repository.Tx, limit int) (int, error) { return tx.PruneLinks(now, limit) }),
			store.Drain(ctx, func(tx *repository.Tx, limit int) (int, error) { return tx.PruneDeliveries(before, limit) }),
			store.Drain(ctx, func(tx *repository.Tx, limit int) (int, error) { return tx.PruneActivity(before, limit) }),
			store.Drain(ctx, func(tx *repository.Tx, limit int) (int, error) { return tx.PruneMails(before, limit) }),
		)
	}}
}
