package ops

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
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

// ErrStartOver means that the process must restart, because its caches and keys no longer match the database.
var ErrStartOver = errors.New("the shop has just gone on hold, or its key has changed, so this process must start again")

// Watch detects that the database is no longer the one that the process opened: it has lost commits, has a new
// key, or has been migrated by a later release.
type Watch struct {
	store     *repository.Store
	redis     kv.Store
	log       *slog.Logger
	namespace string
	isOnHold  atomic.Bool
	shared    repository.Witness
}

// NewWatch reads from Redis the last commit that any process has recorded there, which the database must then
// have.
func NewWatch(store *repository.Store, redis kv.Store, shop *domain.Identity, log *slog.Logger) *Watch {
	w := &Watch{store: store, redis: redis, log: log, namespace: shop.Namespace}
	w.isOnHold.Store(shop.HeldSince != 0)
	if err := json.Unmarshal(redis.Get(witnessKey)[0], &w.shared); err == nil {
		store.Witness(w.shared)
	}
	return w
}

// Check puts the shop on hold if its database has lost a commit. It returns ErrStartOver then, or if another
// process has put the shop on hold or changed its key. It returns a SchemaError once a later release has migrated
// the database.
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
		if err := w.store.PutShopOnHold(ctx, w.namespace); err != nil {
			return fmt.Errorf("putting the shop on hold: %w", err)
		}
		return ErrStartOver
	}
	w.isOnHold.Store(shop.HeldSince != 0)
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

// EndsProcess reports whether an error of Check means that the process must stop. Any other is transient.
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
func (w *Watch) IsOnHold() bool { return w.isOnHold.Load() }

// UnlessOnHold returns jobs that do nothing while the shop is on hold.
func (w *Watch) UnlessOnHold(jobs []job.Job) []job.Job {
	return job.Wrap(jobs, func(j job.Job) func(context.Context) error {
		return func(ctx context.Context) error {
			if w.IsOnHold() {
				return nil
			}
			return j.Run(ctx)
		}
	})
}
