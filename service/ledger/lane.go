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
	// maxBatch keeps one transaction, and so the sale's lock, to some tens of milliseconds. maxBatchesWaiting is about
	// a second of work. Commands beyond it are refused at once (backpressure).
	maxBatch          = 512
	maxBatchesWaiting = 16
	// maxWait is the age at which a command is refused rather than applied: its
	// sender may already be retrying elsewhere.
	maxWait = 2 * time.Second
	// maxStaleness is how long a lane may refuse commands from its cached sale, if no wake-up says that
	// it has changed.
	maxStaleness = time.Second
	// A batch with rushFrom events starts a rush, in which password hashing and image drawing yield the CPU.
	rushFrom     = 8
	batchTimeout = 8 * time.Second
)

// lane runs one sale's commands in one process, a batch to a transaction (group commit). It uses one
// database connection at a time.
type lane struct {
	*Ledger
	id        domain.ID
	queue     *batch.Batcher[*pending]
	stopwatch stopwatch
	// editing is a semaphore that lets one Edit of the sale run at a time.
	editing chan struct{}
	// woken is set by a wake-up, which means that the cached sale may be stale.
	woken atomic.Bool
	laneCache
}

// laneCache is what a lane keeps between batches. All of it is on disk, and it was current at the time checked.
type laneCache struct {
	sale    *domain.Sale
	checked time.Time
	buyers  buyers
	// epoch is the server epoch in which the sale was read.
	epoch int64
	// contended says that another writer changed the sale before the last batch. The next batch then locks first,
	// since an optimistic write would probably fail.
	contended bool
}

// pending is a command in a lane's queue. The lane leaves its outcome in err.
type pending struct {
	Command
	action  *domain.Action
	ctx     context.Context
	arrived time.Time
	err     error
}

// isAbandoned reports whether a command's sender has left, or has waited too long.
func (p *pending) isAbandoned() bool {
	return p.ctx != nil && (time.Since(p.arrived) > maxWait || p.ctx.Err() != nil)
}

func newLane(ledger *Ledger, id domain.ID) *lane {
	l := &lane{Ledger: ledger, id: id, editing: make(chan struct{}, 1)}
	l.queue = batch.New(maxBatch, maxBatchesWaiting, domain.Busy(), l.runObserved)
	return l
}

// run gives every command of a batch its outcome. It tries the optimistic way first, and falls back on
// locking the sale.
func (l *lane) run(commands []*pending) {
	locked := l.sale == nil || l.contended
	err := l.try(commands, locked)
	if !locked && domain.CodeOf(err) == domain.Internal {
		if !errors.Is(err, repository.ErrVersionMoved) {
			l.laneCache = laneCache{} // The cached sale may have caused the error, so read it again.
		}
		err = l.try(commands, true)
	}
	if err == nil {
		return
	}
	l.laneCache = laneCache{}
	if half := len(commands) / 2; half > 0 && domain.CodeOf(err) == domain.Internal {
		// The database has rejected some command's row. Halve the batch until that command fails alone.
		l.run(commands[:half])
		l.run(commands[half:])
		return
	}
	for _, p := range commands {
		p.err = err
	}
}

// try takes a batch through one transaction: load, apply, save. If locked is set, it reads the sale under its row
// lock. Otherwise it starts from the cached sale, with the version as an optimistic lock, and returns ErrVersionMoved
// if that copy turns out to be stale.
//
// It has its own context, so that a shopper who hangs up cannot fail the others.
func (l *lane) try(commands []*pending, locked bool) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), batchTimeout)
	defer cancel()
	defer l.stopwatch.enter(domain.InLane)
	began, epoch, read := time.Now(), l.store.ServerEpoch(), l.store.Read(ctx)
	woken := l.woken.Swap(false)

	var tx *Tx
	if !locked {
		tx, err = l.decide(read.Unconfirmed(), l.sale, &l.buyers, commands)
		if err != nil {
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
			tx, err = l.decideUnderLock(outer, commands)
			if err != nil {
				return err
			}
		}
		sale, err = l.save(outer, tx)
		if err != nil || locked {
			return err
		}
		l.stopwatch.enter(domain.ForCommit)
		return l.checkStillTimely(tx)
	})
	l.commitTimes.Observe(time.Since(began).Seconds())
	if domain.CodeOf(err) == domain.OutcomeUnknown {
		err = l.settle(tx, sale, err)
	}
	// A batch that wrote nothing has flushed nothing. Its answers may depend on another writer's commit,
	// so wait until that is on disk.
	if err == nil && sale == tx.changes.Before {
		err = read.Confirm(l.id, sale.Version)
	}
	if err != nil {
		return err
	}

	l.sale, l.checked, l.epoch = sale, began, epoch
	l.buyers.add(tx)
	if len(tx.changes.Events) >= rushFrom {
		l.rush.Extend()
	}
	l.commits[locked].Inc()
	l.batchSizes.Observe(float64(len(commands)))
	return nil
}

// decideUnderLock is the pessimistic way: it locks and reads the sale before it applies the commands.
func (l *lane) decideUnderLock(outer *repository.Tx, commands []*pending) (*Tx, error) {
	earlier := l.sale
	if l.epoch != l.store.ServerEpoch() { // Another server, or a restarted one, may have older items than the cache.
		earlier = nil
	}
	sale, err := outer.LockChangedSale(l.id, earlier)
	if err != nil {
		return nil, err
	}
	l.stopwatch.enter(domain.ForCommit)
	l.contended = l.sale != nil && l.sale.Version != sale.Version
	return l.decide(outer.Reader, sale, &l.buyers, commands)
}

// verify checks that the cached sale is current, for a batch that has nothing to write, such as a sold-out crowd. One
// read serves the whole batch. Even that is skipped if the cache is recent and every command accepts a stale answer.
func (l *lane) verify(read repository.Reader, mustBeCurrent bool) error {
	began := time.Now()
	if !mustBeCurrent && began.Sub(l.checked) < maxStaleness {
		return nil
	}
	version, err := read.AwaitVersion(l.id)
	if err == nil && version != l.sale.Version {
		return repository.ErrVersionMoved
	}
	l.checked = began
	return err
}

// checkStillTimely returns ErrVersionMoved, so that the batch is decided again, if its write waited so long for the
// lock that the sale has opened or ended, or that one of its senders has given up.
func (l *lane) checkStillTimely(tx *Tx) error {
	if l.sale.State(tx.Now) != l.sale.State(l.store.Now()) || slices.ContainsFunc(tx.applied, (*pending).isAbandoned) {
		return repository.ErrVersionMoved
	}
	return nil
}

// settle finds out whether a COMMIT that went unanswered took place. It returns nil if it did and is on disk, a
// refusal that invites a retry if it did not, and the error unknown if it cannot tell.
func (l *lane) settle(tx *Tx, sale *domain.Sale, unknown error) error {
	ctx, cancel := context.WithTimeout(context.Background(), batchTimeout)
	defer cancel()
	read := l.store.Read(ctx)
	notSaved := domain.Refuse(domain.Unavailable, "not_saved", "This was not saved. Try again.").Because(errors.Unwrap(unknown))
	// Once the sale's lock is free, the transaction in doubt has either committed or rolled back.
	version, err := read.AwaitVersion(l.id)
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
	// Others have written since, so the version proves nothing. Look for the batch's first order. Its time is compared
	// too, because after a rollback another order may have taken its id.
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
