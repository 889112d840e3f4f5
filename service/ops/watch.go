package ops

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/repository/kv"
)

const (
	watchEvery   = time.Second
	watchTimeout = 5 * time.Second
	witnessKey   = "witness"
	witnessLife  = 90 * 24 * time.Hour
)

// ErrStartOver means that all that a process remembers of the shop is void.
var ErrStartOver = errors.New("the shop has just gone on hold, or its key has changed, so this process must start again")

// Watch tells a process when the database is no longer the one that it opened.
type Watch struct {
	store     *repository.Store
	redis     kv.Store
	log       *slog.Logger
	namespace string
	isHeld    atomic.Bool
	shared    repository.Witness
}

// NewWatch holds the database to the last commit that any process has left in Redis.
func NewWatch(store *repository.Store, redis kv.Store, shop *domain.Identity, log *slog.Logger) *Watch {
	w := &Watch{store: store, redis: redis, log: log, namespace: shop.Namespace}
	w.isHeld.Store(shop.HeldSince != 0)
	if json.Unmarshal(redis.Get(witnessKey)[0], &w.shared) == nil {
		store.Witness(w.shared)
	}
	return w
}

// Check puts a shop that has gone back in time on hold. It gives ErrStartOver
// then, and a SchemaError once a later release has migrated the database.
func (w *Watch) Check(ctx context.Context) error {
	checking, cancel := context.WithTimeout(ctx, watchTimeout)
	defer cancel()
	if err := w.store.CheckSchema(checking); err != nil {
		return err
	}
	goneBack, goneBackErr := w.store.HasGoneBack(checking)
	shop, err := w.store.Read(checking).Identity()
	switch {
	case err != nil:
		return err
	case shop.Namespace != w.namespace:
		return ErrStartOver
	case goneBack:
		w.log.Error("the database lacks a commit that it had confirmed, so the shop goes on hold")
		return cmp.Or(w.store.Hold(ctx, w.namespace), ErrStartOver)
	}
	w.isHeld.Store(shop.HeldSince != 0)
	return goneBackErr
}

// Job checks once a second, and calls stop if the process cannot go on as it is.
func (w *Watch) Job(stop func(cause error)) job.Job {
	return job.Job{Name: "watch the database", Every: watchEvery, Run: func(ctx context.Context) error {
		err := w.Check(ctx)
		if EndsProcess(err) {
			stop(err)
			return nil
		}
		w.Share()
		return err
	}}
}

// EndsProcess reports whether an error of Check is more than a passing fault.
func EndsProcess(err error) bool {
	_, outdated := errors.AsType[repository.SchemaError](err)
	return outdated || errors.Is(err, ErrStartOver)
}

// Share leaves this process's newest commit in Redis, for the processes that start later.
func (w *Watch) Share() {
	if newest := w.store.NewestWitness(); newest != w.shared {
		encoded, _ := json.Marshal(newest) // It holds only numbers.
		w.redis.Set(witnessLife, kv.Copy{Key: witnessKey, Value: encoded})
		w.shared = newest
	}
}

// IsOnHold reports whether the shop was on hold at the last check.
func (w *Watch) IsOnHold() bool { return w.isHeld.Load() }

// UnlessOnHold returns jobs that rest while the shop is on hold.
func (w *Watch) UnlessOnHold(jobs []job.Job) []job.Job {
	resting := slices.Clone(jobs)
	for i, j := range jobs {
		resting[i].Run = func(ctx context.Context) error {
			if w.IsOnHold() {
				return nil
			}
			return j.Run(ctx)
		}
	}
	return resting
}
