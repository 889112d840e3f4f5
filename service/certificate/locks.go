package certificate

import (
	"context"
	"sync"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	// lease is how long a holder that has died keeps the others waiting. One that lives extends it.
	lease       = 30 * time.Second
	extendEvery = lease / 3
	retryEvery  = time.Second
)

// locks are certmagic's locks, as leases in the database.
type locks struct {
	store *repository.Store
	// held maps the name of each lock that this process has to the function that releases it.
	held sync.Map
}

func (l *locks) Lock(ctx context.Context, name string) error {
	holder := l.store.NewID()
	for {
		taken, err := l.take(ctx, name, holder)
		if err != nil {
			return err
		}
		if taken {
			break
		}
		if err := job.Sleep(ctx, retryEvery); err != nil {
			return err
		}
	}
	holding, stop := context.WithCancel(ctx)
	var extending sync.WaitGroup
	extending.Go(func() {
		for job.Sleep(holding, extendEvery) == nil {
			_, _ = l.take(holding, name, holder) // At worst the lease runs out, and two instances order a certificate.
		}
	})
	l.held.Store(name, func(ctx context.Context) error {
		stop()
		extending.Wait()
		return l.store.InTx(ctx, func(tx *repository.Tx) error { return tx.ReleaseCertificateLock(name, holder) })
	})
	return nil
}

func (l *locks) Unlock(ctx context.Context, name string) error {
	release, isHeld := l.held.LoadAndDelete(name)
	if !isHeld {
		return nil
	}
	return release.(func(context.Context) error)(ctx)
}

func (l *locks) take(ctx context.Context, name string, holder domain.ID) (taken bool, err error) {
	err = l.store.InTx(ctx, func(tx *repository.Tx) (err error) {
		taken, err = tx.LeaseCertificateLock(name, holder, lease)
		return err
	})
	return taken, err
}
