package purchase

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"seckill/domain"
	"seckill/internal/batch"
	"seckill/service/ledger"
)

const (
	// maxBatch keeps one transaction, and so the sale's lock, to some tens of
	// milliseconds. maxBatchesWaiting is about a second of work.
	maxBatch          = 512
	maxBatchesWaiting = 16
	// maxWait is the age at which a request is refused rather than decided: its
	// sender may already be retrying elsewhere.
	maxWait = 2 * time.Second
	// verdictLife is how long a lane refuses from memory when no wake-up comes.
	verdictLife = time.Second
	// rushFrom is the size of batch at which hashing and drawing make way.
	rushFrom    = 8
	readTimeout = 4 * time.Second
)

// lane batches one sale's purchases. Only woken is touched outside a batch.
type lane struct {
	*Service
	id    domain.ID
	queue *batch.Batcher[*waiter]
	woken atomic.Bool

	// sale is the sale as last read, at checked, or nil.
	sale    *domain.Sale
	checked time.Time
	buyers  buyers
}

type waiter struct {
	Request
	ctx     context.Context
	arrived time.Time
	outcome outcome
}

func newLane(s *Service, id domain.ID) *lane {
	l := &lane{Service: s, id: id, buyers: buyers{known: map[domain.ID]struct{}{}}}
	l.queue = batch.New(maxBatch, maxBatchesWaiting, l.run)
	return l
}

// run answers a batch. Waiters that it leaves without an outcome get its error.
func (l *lane) run(waiters []*waiter) error {
	if waiters = dropStale(waiters); len(waiters) == 0 {
		return nil
	}
	var outcomes []outcome
	var err error
	if l.sale != nil && !l.wouldSell(waiters) {
		outcomes, err = l.refuse(waiters)
	}
	if err == nil && outcomes == nil {
		waiters, outcomes, err = l.sell(waiters)
	}
	if err != nil {
		return err
	}
	for i, w := range waiters {
		if w.outcome = outcomes[i]; w.outcome.order != nil {
			w.outcome.order.Currency = l.currency
		}
	}
	return nil
}

// dropStale refuses the requests that were abandoned or have waited too long,
// and returns the others.
func dropStale(waiters []*waiter) []*waiter {
	now := time.Now()
	return slices.DeleteFunc(slices.Clone(waiters), func(w *waiter) bool {
		stale := now.Sub(w.arrived) > maxWait || w.ctx.Err() != nil
		if stale {
			w.outcome = outcome{refusal: domain.Busy()}
		}
		return stale
	})
}

func requestsOf(waiters []*waiter) []Request {
	requests := make([]Request, len(waiters))
	for i, w := range waiters {
		requests[i] = w.Request
	}
	return requests
}

// wouldSell guesses from memory whether the batch needs a transaction.
func (l *lane) wouldSell(waiters []*waiter) bool {
	return l.sale.Mode != domain.Raffle && l.sale.State(domain.Now()) == domain.SaleOpen && slices.ContainsFunc(waiters, func(w *waiter) bool {
		item, err := l.sale.Item(w.VariantID)
		return err == nil && w.Barred == nil && item.Free() >= w.Quantity
	})
}

// refuse answers a batch without a transaction. It returns no outcomes if, after
// all, somebody in it can buy.
//
// A buyer whose answer was lost will retry after the last unit has gone. So a
// request with a key is refused only after a read of the event counter that
// began after it arrived, and one such read serves the whole batch.
func (l *lane) refuse(waiters []*waiter) ([]outcome, error) {
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	read := l.store.Read(ctx)

	keyed := slices.ContainsFunc(waiters, func(w *waiter) bool { return len(w.Key) > 0 })
	if l.woken.Swap(false) || keyed || time.Since(l.checked) > verdictLife {
		began, sale := time.Now(), l.sale
		last, err := read.LastEvent(l.id)
		if err == nil && last != sale.LastEvent {
			sale, err = read.BareSale(l.id)
		}
		if err != nil {
			l.checked = time.Time{}
			return nil, err
		}
		l.sale, l.checked = sale, began
	}

	requests := requestsOf(waiters)
	earlier, err := l.buyers.ordersOf(read, l.sale, requests)
	if err != nil {
		return nil, err
	}
	outcomes := decide(l.sale, earlier, requests, domain.Now())
	if slices.ContainsFunc(outcomes, func(o outcome) bool { return o.placed }) {
		return nil, nil
	}
	return outcomes, nil
}

// sell decides a batch under the sale's lock, and commits its orders. It runs on
// its own context, so that no buyer who hangs up can fail the others. It returns
// the waiters that were still there when the lock came.
func (l *lane) sell(waiters []*waiter) ([]*waiter, []outcome, error) {
	var (
		began    = time.Now()
		sale     *domain.Sale
		outcomes []outcome
		placed   []*domain.Order
	)
	err := l.ledger.Write(context.Background(), l.id, func(tx *ledger.Tx) error {
		sale, waiters, placed = tx.Sale, dropStale(waiters), nil
		requests := requestsOf(waiters)
		earlier, err := l.buyers.ordersOf(tx.Reader, sale, requests)
		if err != nil {
			return err
		}
		outcomes = decide(sale, earlier, requests, tx.Now)
		for _, o := range outcomes {
			if !o.placed {
				continue
			}
			if err := tx.Place(o.order); err != nil {
				return err
			}
			placed = append(placed, o.order)
		}
		return nil
	})
	if domain.CodeOf(err) == domain.OutcomeUnknown {
		err = l.settle(placed, err)
	}
	if err != nil {
		return nil, nil, err
	}

	if len(placed) >= rushFrom {
		l.rush.Note()
	}
	l.batchSizes.Observe(float64(len(waiters)))
	l.commitTimes.Observe(time.Since(began).Seconds())
	l.sale, l.checked = sale, began
	l.buyers.add(placed)
	return waiters, outcomes, nil
}

// settle finds out whether a commit that went unanswered took place, and returns
// nil if it did. Once the sale's lock is granted, the lost transaction is over
// one way or the other.
func (l *lane) settle(placed []*domain.Order, unknown error) error {
	if len(placed) == 0 {
		return nil
	}
	verdict := unknown
	_ = l.ledger.Write(context.Background(), l.id, func(tx *ledger.Tx) error { // Only the verdict matters.
		// After a rollback, another process may have given the id to its own order.
		stored, err := tx.Order(placed[0].ID)
		switch {
		case err == nil && stored.UserID == placed[0].UserID && stored.CreatedAt == placed[0].CreatedAt:
			verdict = nil
		case err == nil || domain.CodeOf(err) == domain.NotFound:
			verdict = &domain.Error{Code: domain.Unavailable, Message: "Your order was not saved. Try again.", Cause: errors.Unwrap(unknown)}
		}
		return nil
	})
	return verdict
}
