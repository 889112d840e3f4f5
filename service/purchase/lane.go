package purchase

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"seckill/domain"
	"seckill/internal/batch"
	"seckill/service/ledger"
)

const (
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
	// alone is whether nobody else wrote to the sale between the last two batches.
	alone bool
}

type waiter struct {
	Request
	ctx     context.Context
	arrived time.Time
	outcome outcome
}

// isStale reports whether a request was abandoned or has waited too long.
func (w *waiter) isStale() bool { return time.Since(w.arrived) > maxWait || w.ctx.Err() != nil }

func newLane(s *Service, id domain.ID) *lane {
	l := &lane{Service: s, id: id, buyers: buyers{known: map[domain.ID]struct{}{}}}
	l.queue = ledger.NewQueue(l.run)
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

// dropStale refuses the stale requests, and returns the others.
func dropStale(waiters []*waiter) []*waiter {
	return slices.DeleteFunc(slices.Clone(waiters), func(w *waiter) bool {
		stale := w.isStale()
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
