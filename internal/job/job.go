// Package job owns the loop around background work, so that each job is a
// plain function that runs once.
package job

import (
	"context"
	"fmt"
	"iter"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/sync/errgroup"
)

// Job is work that repeats.
type Job struct {
	Name string
	// Every is the pause between the end of one run and the start of the next.
	Every time.Duration
	// Wake, if set, cuts a pause short.
	Wake <-chan struct{}
	Run  func(context.Context) error
	// Stop, if set, runs last, and waits for work that Run has left under way.
	Stop func()
}

// logEvery is how often a job that keeps failing is logged, and how long it must work to count as recovered.
const logEvery = time.Minute

// Counted returns the jobs with their failures, panics included, counted in a metric.
func Counted(metrics prometheus.Registerer, jobs []Job) []Job {
	failures := promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "seckill_job_failures_total",
		Help: "Runs of a background job that failed, or in which a task failed.",
	}, []string{"name"})
	return Wrap(jobs, func(job Job) func(context.Context) error {
		failed := failures.WithLabelValues(job.Name)
		return func(ctx context.Context) error {
			err := Guard(func() error { return job.Run(ctx) })
			if err != nil && ctx.Err() == nil {
				failed.Inc()
			}
			return err
		}
	})
}

// Run repeats each job until the context ends, and returns when all have stopped.
func Run(ctx context.Context, log *slog.Logger, jobs ...Job) {
	var all sync.WaitGroup
	for _, job := range jobs {
		all.Go(func() { job.loop(ctx, log.With("job", job.Name)) })
	}
	all.Wait()
}

func (j Job) loop(ctx context.Context, log *slog.Logger) {
	if j.Stop != nil {
		defer j.Stop()
	}
	var failedAt, loggedAt time.Time
	for {
		err := Guard(func() error { return j.Run(ctx) })
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			failedAt = time.Now()
			if time.Since(loggedAt) >= logEvery {
				loggedAt = failedAt
				log.Error("job failed", "error", err)
			}
		case !failedAt.IsZero() && time.Since(failedAt) >= logEvery:
			failedAt = time.Time{}
			log.Info("job works again")
		}

		select {
		case <-ctx.Done():
			return
		case <-j.Wake:
		case <-time.After(j.Every):
		}
	}
}

// Sleep waits for a while, or returns the context's error if that ends first.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Guard turns a panic into an error, so that background work never stops a selling server.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// Trigger wakes a job before its pause is over. If it fires several times while the job is busy, the job wakes once.
type Trigger chan struct{}

// NewTrigger returns a trigger that has not fired.
func NewTrigger() Trigger { return make(Trigger, 1) }

// Fire wakes the job. It never blocks.
func (t Trigger) Fire() {
	select {
	case t <- struct{}{}:
	default:
	}
}

// Some yields items in random order until the time is up. So a run that has many
// to visit stays short, and over several runs it starves none.
func Some[T any](items []T, within time.Duration) iter.Seq[T] {
	return func(yield func(T) bool) {
		began := time.Now()
		for _, i := range rand.Perm(len(items)) {
			if !yield(items[i]) || time.Since(began) > within {
				return
			}
		}
	}
}

// Each works on a few items at a time, so that one that is stuck holds up no other.
func Each[T any](items []T, work func(T) error) error {
	const atOnce = 4
	var workers errgroup.Group
	workers.SetLimit(atOnce)
	for _, item := range items {
		workers.Go(func() error { return Guard(func() error { return work(item) }) })
	}
	return workers.Wait()
}
