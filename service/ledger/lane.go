package ledger

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"seckill/domain"
	"seckill/internal/batch"
	"seckill/repository"
)

const (
	// maxBatch keeps one transaction, and so the sale's lock, to some tens of
	// milliseconds. maxBatchesWaiting is about a second of work.
	maxBatch          = 512
	maxBatchesWaiting = 16
	// maxWait is the age at which a command is refused rather than applied: its
	// sender may already be retrying elsewhere.
	maxWait = 2 * time.Second
	// maxStaleness is how long a lane refuses from memory when no wake-up comes.
	maxStaleness = time.Second
	// rushFrom is the size of batch at which hashing and drawing make way.
	rushFrom     = 8
	batchTimeout = 8 * time.Second
)

// lane batches one sale's commands in one process, on one connection at a time.
type lane struct {
	*Ledger
	id        domain.ID
	queue     *batch.Batcher[*waiter]
	editing   chan struct{}
	woken     atomic.Bool
	stopwatch stopwatch
	memory
}

// memory is what a lane knows between batches. All of it was on disk at checked.
type memory struct {
	sale    *domain.Sale
	checked time.Time
	buyers  buyers
	// contended says that somebody else wrote to the sale before the last batch, and may again.
	contended bool
}

// waiter is a command with its outcome.
type waiter struct {
	Command
	action  *domain.Action
	ctx     context.Context
	arrived time.Time
	err     error
}

// isStale reports whether a command was abandoned or has waited too long.
func (w *waiter) isStale() bool {
	return w.ctx != nil && (time.Since(w.arrived) > maxWait || w.ctx.Err() != nil)
}

func newLane(ledger *Ledger, id domain.ID) *lane {
	l := &lane{Ledger: ledger, id: id, editing: make(chan struct{}, 1)}
	l.queue = batch.New(maxBatch, maxBatchesWaiting, domain.Busy(), l.runObserved)
	return l
}

// run gives every command of a batch its outcome.
func (l *lane) run(waiters []*waiter) {
	locked := l.sale == nil || l.contended
	err := l.try(waiters, locked)
	if !locked && domain.CodeOf(err) == domain.Internal {
		if !errors.Is(err, repository.ErrVersionMoved) {
			l.memory = memory{} // The remembered sale may have caused the error.
		}
		err = l.try(waiters, true)
	}
	if err == nil {
		return
	}
	l.memory = memory{}
	if half := len(waiters) / 2; half > 0 && domain.CodeOf(err) == domain.Internal {
		// The database has refused somebody's row. Halving the batch lets them fail alone.
		l.run(waiters[:half])
		l.run(waiters[half:])
		return
	}
	for _, w := range waiters {
		w.err = err
	}
}

// try is the one way through a batch: load, apply, save. Unless it locks first, it starts
// from the remembered sale, and gives ErrVersionMoved if that turns out to be outdated.
// It has its own context, so that no shopper who hangs up can fail the others.
func (l *lane) try(waiters []*waiter, locked bool) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), batchTimeout)
	defer cancel()
	defer l.stopwatch.enter(domain.InLane)
	began, read, woken := time.Now(), l.store.Read(ctx), l.woken.Swap(false)

	var tx *Tx
	if !locked {
		if tx, err = l.decide(read.Unconfirmed(), l.sale, &l.buyers, waiters); err != nil {
			return err
		}
	}
	l.stopwatch.enter(domain.ForLock)
	if !locked && !tx.hasChanges() && !tx.Sale.OwesOffers(tx.Now) {
		return l.verify(read, tx.mustBeCurrent || woken)
	}
	var sale *domain.Sale
	err = l.store.InTx(ctx, func(outer *repository.Tx) (err error) {
		if locked {
			if tx, err = l.decideUnderLock(outer, waiters); err != nil {
				return err
			}
		}
		if sale, err = l.save(outer, tx); err != nil || locked {
			return err
		}
		l.stopwatch.enter(domain.ForCommit)
		return l.checkStillTimely(tx)
	})
	l.commitTimes.Observe(time.Since(began).Seconds())
	if domain.CodeOf(err) == domain.OutcomeUnknown {
		err = l.settle(tx, sale, err)
	}
	// A batch that wrote nothing has flushed nothing, and its answers may rest on another's commit.
	if err == nil && sale == tx.changes.Before {
		err = read.Confirm(l.id, sale.Version)
	}
	if err != nil {
		return err
	}

	l.sale, l.checked = sale, began
	l.buyers.add(tx)
	if len(tx.changes.Events) >= rushFrom {
		l.rush.Note()
	}
	l.commits[locked].Inc()
	l.batchSizes.Observe(float64(len(waiters)))
	return nil
}

func (l *lane) decideUnderLock(outer *repository.Tx, waiters []*waiter) (*Tx, error) {
	sale, err := outer.LockSale(l.id)
	if err != nil {
		return nil, err
	}
	l.stopwatch.enter(domain.ForCommit)
	l.contended = l.sale != nil && l.sale.Version != sale.Version
	return l.decide(outer.Reader, sale, &l.buyers, waiters)
}

// verify checks the remembered sale for a batch that has nothing to write, such as a
// sold-out crowd. One read serves them all, and it is spared if all may be stale.
func (l *lane) verify(read repository.Reader, mustBeCurrent bool) error {
	began := time.Now()
	if !mustBeCurrent && began.Sub(l.checked) < maxStaleness {
		return nil
	}
	version, err := read.SettledVersion(l.id)
	if err == nil && version != l.sale.Version {
		return repository.ErrVersionMoved
	}
	l.checked = began
	return err
}

// checkStillTimely has a batch decided again if its write waited so long for the
// lock that the sale has opened or ended, or one of its senders has given up.
func (l *lane) checkStillTimely(tx *Tx) error {
	if l.sale.State(tx.Now) != l.sale.State(l.store.Now()) || slices.ContainsFunc(tx.applied, (*waiter).isStale) {
		return repository.ErrVersionMoved
	}
	return nil
}

// settle finds out whether a commit that went unanswered took place, and returns
// nil if it did and is on disk.
func (l *lane) settle(tx *Tx, sale *domain.Sale, unknown error) error {
	ctx, cancel := context.WithTimeout(context.Background(), batchTimeout)
	defer cancel()
	read, notSaved := l.store.Read(ctx), domain.Refuse(domain.Unavailable, "not_saved", "This was not saved. Try again.").Because(errors.Unwrap(unknown))
	// Once the sale's lock is free, the lost transaction is over one way or the other.
	version, err := read.SettledVersion(l.id)
	switch {
	case err != nil:
		return unknown
	case version == tx.changes.Before.Version:
		return notSaved
	case version == sale.Version && read.Confirm(l.id, version) == nil:
		return nil
	case len(tx.changes.Placed) == 0:
		return unknown
	}
	// Others have written since, so only a new order can tell. After a rollback they may have used its id.
	placed := tx.changes.Placed[0]
	stored, err := read.OrdersOf(l.id, []domain.ID{placed.UserID})
	switch {
	case err != nil:
		return unknown
	case slices.ContainsFunc(stored, func(o *domain.Order) bool { return o.ID == placed.ID && o.CreatedAt == placed.CreatedAt }):
		return nil
	}
	return notSaved
}
