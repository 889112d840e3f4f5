// Package outbox runs tasks that were stored in the same transaction as their cause (a transactional outbox):
// mails, webhook deliveries and payment checks.
//
// A process leases a task by postponing its next attempt. So any number of processes can share a queue, and the
// tasks of one that dies come due again by themselves. A task that fails is retried with exponential back-off, and
// is finally parked for a person to look at; see domain.Progress.
package outbox

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	// runTime is how long after taking a lease a worker may still begin one of the tasks that follow the leased
	// one.
	runTime = 2 * time.Second
	// leaseMargin is what a lease adds to one attempt's timeout: runTime, and time to store the outcomes.
	leaseMargin = runTime + 3*time.Second
)

// Queue says how one kind of task is found and done.
type Queue[T any] struct {
	Name  string
	Table repository.Queue
	// Workers bounds the attempts that one process has under way, and Timeout each of them.
	Workers int
	Timeout time.Duration
	// Every is how often the table is read when nothing fires the Trigger.
	Every   time.Duration
	Trigger job.Trigger
	// Pace, if set, is a token bucket that limits how fast this process begins tasks.
	Pace *rate.Limiter

	// Due returns the tasks to begin next, in order. Running are those under way in this process.
	Due func(read repository.Reader, now domain.Time, running []T, limit int) ([]T, error)
	// Row returns a task's id and its progress.
	Row func(T) (domain.ID, *domain.Progress)
	// Try makes one attempt. A task that recurs returns the time of its next run, and others 0.
	Try func(context.Context, T) (again domain.Time, err error)
	// Behind, if set, returns the tasks that must run after a leased one, in order. They run under its lease,
	// their outcomes are stored with its own, and the first failure stops them. Due must not return them
	// meanwhile.
	Behind func(repository.Reader, T) ([]T, error)
	// Settled, if set, runs in the transaction that stores the outcomes of the tasks that were tried.
	Settled func(tx *repository.Tx, tried []T) error
}

// runner is the state of one queue in one process.
type runner[T any] struct {
	Queue[T]
	store *repository.Store
	// workers are waited for when the process stops.
	workers sync.WaitGroup

	mu      sync.Mutex
	running map[domain.ID]T
	// failure is the last error of a worker, which the next dispatch reports.
	failure error
}

// Job returns the job that keeps the workers busy. A slow task holds up only its own worker.
func (q Queue[T]) Job(store *repository.Store) job.Job {
	if q.Pace == nil {
		q.Pace = rate.NewLimiter(rate.Inf, 1)
	}
	r := &runner[T]{Queue: q, store: store, running: map[domain.ID]T{}}
	return job.Job{Name: q.Name, Every: q.Every, Wake: q.Trigger, Run: r.dispatch, Stop: r.workers.Wait}
}

// dispatch gives each idle worker a task.
func (r *runner[T]) dispatch(ctx context.Context) error {
	r.mu.Lock()
	running, failure := slices.Collect(maps.Values(r.running)), r.failure
	r.failure = nil
	r.mu.Unlock()
	if len(running) == r.Workers || r.Pace.Limit() != rate.Inf && r.Pace.Tokens() < 1 {
		return failure
	}
	// The limit counts all workers and not only the idle ones, since a running task that was requested again is due too.
	due, err := r.Due(r.store.Read(ctx), r.store.Now(), running, r.Workers)
	for _, task := range due {
		began := r.begin(task)
		if !began {
			continue
		}
		r.workers.Go(func() {
			err := job.Guard(func() error { return r.work(ctx, task) })
			r.end(task, err)
		})
	}
	return errors.Join(failure, err)
}

// begin reserves a worker for a task, unless the task is running already, all workers are busy or the rate is used
// up.
func (r *runner[T]) begin(task T) bool {
	id, _ := r.Row(task)
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, running := r.running[id]; running || len(r.running) == r.Workers || !r.Pace.Allow() {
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
		return // The trigger is not fired, so that a failing database is not asked again at once.
	}
	r.Trigger.Fire()
}

// outcome is how an attempt ended.
type outcome struct {
	// storedAt is the next attempt's time as the task's row has it. It serves as an optimistic lock when the
	// outcome is stored.
	storedAt domain.Time
	again    domain.Time
	err      error
}

// work leases a task, tries it and those that follow it, and stores the outcomes. The leases and outcomes of all
// workers go through group commits.
func (r *runner[T]) work(ctx context.Context, first T) error {
	id, progress := r.Row(first)
	began, leased := r.store.Now(), false
	until := began.Add(r.Timeout + leaseMargin)
	err := r.store.InSharedTx(id, func(tx *repository.Tx) (err error) {
		leased, err = tx.Lease(r.Table, id, progress.NextAttemptAt, until)
		return err
	})
	if err != nil {
		return fmt.Errorf("taking its lease: %w", err)
	}
	if !leased {
		return nil // Another process was quicker.
	}

	last := r.try(ctx, first)
	last.storedAt = until
	tasks, outcomes := []T{first}, []outcome{last}
	var behind []T
	if r.Behind != nil && last.err == nil {
		behind, err = r.Behind(r.store.Read(ctx), first)
		if err != nil {
			err = fmt.Errorf("reading the tasks behind it: %w", err)
		}
	}
	for _, task := range behind {
		_, progress := r.Row(task)
		if now := r.store.Now(); last.err != nil || now.Sub(began) > runTime || progress.NextAttemptAt > now {
			break
		}
		last = r.try(ctx, task)
		tasks = append(tasks, task)
		outcomes = append(outcomes, last)
	}
	settleErr := r.store.InSharedTx(id, func(tx *repository.Tx) error { return r.settle(tx, tasks, outcomes) })
	if settleErr != nil {
		settleErr = fmt.Errorf("storing its outcome: %w", settleErr)
	}
	return errors.Join(reportable(last.err), err, settleErr)
}

// try makes one attempt, and notes it in the task's progress. A panic counts as a failure.
func (r *runner[T]) try(ctx context.Context, task T) outcome {
	_, progress := r.Row(task)
	result := outcome{storedAt: progress.NextAttemptAt}
	bounded, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	result.err = job.Guard(func() (err error) {
		result.again, err = r.Try(bounded, task)
		return err
	})
	if result.err != nil && ctx.Err() != nil {
		result.err = &domain.Failure{Cause: result.err, IsUntried: true} // The process is stopping.
	}
	progress.Attempted(r.store.Now(), result.err)
	return result
}

func (r *runner[T]) settle(tx *repository.Tx, tasks []T, outcomes []outcome) (err error) {
	for i, o := range outcomes {
		id, progress := r.Row(tasks[i])
		if o.err == nil && o.again != 0 {
			err = tx.Recur(r.Table, id, o.storedAt, o.again)
		} else {
			err = tx.Settle(r.Table, id, o.storedAt, *progress)
		}
		if err != nil {
			return err
		}
	}
	if r.Settled == nil {
		return nil
	}
	return r.Settled(tx, tasks)
}

// reportable returns what the log and the metrics are told of an attempt's error.
func reportable(err error) error {
	switch failure, explained := errors.AsType[*domain.Failure](err); {
	case explained && failure.IsUntried:
		return nil
	case explained && failure.IsPrivate:
		return errors.New("it failed, and its row has the reason")
	}
	return err
}
