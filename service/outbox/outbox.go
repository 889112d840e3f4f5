// Package outbox works through tasks that are stored with the change that called for
// them (a transactional outbox): mail, webhooks' calls and payments' checks.
//
// A process leases a task by putting its next attempt off, so any number of processes
// can share a queue, and the tasks of one that dies come due again by themselves.
// A task that fails backs off and in the end is parked, as domain.Progress says.
package outbox

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

// leaseMargin is the time that a lease leaves for storing the outcome.
const leaseMargin = 5 * time.Second

// Queue says how one kind of task is found and done.
type Queue[T any] struct {
	Name  string
	Table repository.Queue
	// Workers bounds the attempts that one process has under way, and Timeout each of them.
	Workers int
	Timeout time.Duration
	// Every is how often the table is read when nothing rings the Bell.
	Every time.Duration
	Bell  job.Bell

	// Due returns the tasks to begin next, in order. Running are those under way in this process.
	Due func(read repository.Reader, now domain.Time, running []T, limit int) ([]T, error)
	// Row returns a task's id and its progress.
	Row func(T) (domain.ID, *domain.Progress)
	// Try makes one attempt. A task that recurs returns the time of its next run, and others 0.
	Try func(context.Context, T) (again domain.Time, err error)
}

// runner is a queue at work in one process.
type runner[T any] struct {
	Queue[T]
	store *repository.Store
	// workers are waited for when the process stops.
	workers sync.WaitGroup

	mu      sync.Mutex
	running map[domain.ID]T
	// failure is the error of an attempt that has failed since the last round.
	failure error
}

// Job returns the job that keeps the workers busy. A slow task holds up only its own worker.
func (q Queue[T]) Job(store *repository.Store) job.Job {
	r := &runner[T]{Queue: q, store: store, running: map[domain.ID]T{}}
	return job.Job{Name: q.Name, Every: q.Every, Wake: q.Bell, Run: r.dispatch, Stop: r.workers.Wait}
}

// dispatch gives each idle worker a task.
func (r *runner[T]) dispatch(ctx context.Context) error {
	r.mu.Lock()
	running, failure := slices.Collect(maps.Values(r.running)), r.failure
	r.failure = nil
	r.mu.Unlock()
	if len(running) == r.Workers {
		return failure
	}
	// A task that was asked for again while it runs is due, and must not take another's place.
	due, err := r.Due(r.store.Read(ctx), r.store.Now(), running, r.Workers)
	for _, task := range due {
		if r.begin(task) {
			r.workers.Go(func() { r.end(task, r.work(ctx, task)) })
		}
	}
	return errors.Join(failure, err)
}

func (r *runner[T]) begin(task T) bool {
	id, _ := r.Row(task)
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, running := r.running[id]; running || len(r.running) == r.Workers {
		return false
	}
	r.running[id] = task
	return true
}

func (r *runner[T]) end(task T, err error) {
	id, _ := r.Row(task)
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.running, id)
	if err != nil {
		r.failure = fmt.Errorf("task %s: %w", id, err)
		return // The next round can wait, in case the database is at fault.
	}
	r.Bell.Ring()
}

// work leases a task, tries it and stores the outcome. Leases and outcomes share commits.
func (r *runner[T]) work(ctx context.Context, task T) error {
	id, progress := r.Row(task)
	until, leased := r.store.Now().Add(r.Timeout+leaseMargin), false
	err := r.store.InSharedTx(func(tx *repository.Tx) (err error) {
		leased, err = tx.Lease(r.Table, id, progress.NextAttemptAt, until)
		return err
	})
	if err != nil || !leased {
		return err
	}
	again, tryErr := r.try(ctx, task)
	if tryErr != nil && ctx.Err() != nil {
		tryErr = &domain.Failure{Cause: tryErr, IsUntried: true} // The process is stopping.
	}
	progress.Attempted(r.store.Now(), tryErr)
	err = r.store.InSharedTx(func(tx *repository.Tx) error {
		if tryErr == nil && again != 0 {
			return tx.Recur(r.Table, id, until, again)
		}
		return tx.Settle(r.Table, id, until, *progress)
	})
	if failure, explained := errors.AsType[*domain.Failure](tryErr); explained && failure.IsUntried {
		return err
	}
	return errors.Join(tryErr, err)
}

func (r *runner[T]) try(ctx context.Context, task T) (again domain.Time, err error) {
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	err = job.Guard(func() (err error) {
		again, err = r.Try(ctx, task)
		return err
	})
	return again, err
}
