package purchase

import (
	"context"
	"errors"
	"slices"
	"time"

	"seckill/domain"
	"seckill/service/ledger"
)

// round is one batch on its way through a transaction.
type round struct {
	waiters  []*waiter
	outcomes []outcome
	placed   []*domain.Order
	// sale is the sale as the transaction leaves it.
	sale *domain.Sale
}

func (r *round) decide(sale *domain.Sale, earlier []*domain.Order, requests []Request, now domain.Time) {
	r.outcomes, r.placed = decide(sale, earlier, requests, now), make([]*domain.Order, 0, len(requests))
	for _, o := range r.outcomes {
		if o.placed {
			r.placed = append(r.placed, o.order)
		}
	}
}

// sell decides a batch and commits its orders. It runs on its own context, so
// that no buyer who hangs up can fail the others. It returns the waiters that
// were still there when the lock came.
func (l *lane) sell(waiters []*waiter) ([]*waiter, []outcome, error) {
	began, r, commits := time.Now(), &round{waiters: waiters}, l.commitsAsRemembered
	err := l.sellAsRemembered(r)
	if errors.Is(err, ledger.ErrOutdated) {
		err, commits = l.sellUnderLock(r), l.commitsAfterRead
	}
	if domain.CodeOf(err) == domain.OutcomeUnknown {
		err = l.settle(r.placed, err)
	}
	if err != nil {
		l.alone = false // The memory may be the cause.
		return nil, nil, err
	}

	if len(r.placed) >= rushFrom {
		l.rush.Note()
	}
	commits.Inc()
	l.batchSizes.Observe(float64(len(r.waiters)))
	l.commitTimes.Observe(time.Since(began).Seconds())
	l.sale, l.checked = r.sale, began
	l.buyers.add(r.placed)
	return r.waiters, r.outcomes, nil
}

// sellAsRemembered spares the read of the sale, while the lane is its only writer.
// Only a write proves that the memory was right, so the batch must hold an order.
func (l *lane) sellAsRemembered(r *round) (err error) {
	isOpen := func() bool { return l.sale.CheckOpen(domain.Now()) == nil }
	if !l.alone || !isOpen() {
		return ledger.ErrOutdated
	}
	requests := requestsOf(r.waiters)
	if !l.buyers.areAllNew(l.sale, requests) {
		return ledger.ErrOutdated
	}
	if r.decide(l.sale, nil, requests, domain.Now()); len(r.placed) == 0 {
		return ledger.ErrOutdated
	}
	r.sale, err = l.ledger.PlaceAsRemembered(context.Background(), l.sale, r.placed, func() bool {
		return isOpen() && !slices.ContainsFunc(r.waiters, (*waiter).isStale)
	})
	return err
}

func (l *lane) sellUnderLock(r *round) error {
	return l.ledger.Write(context.Background(), l.id, func(tx *ledger.Tx) error {
		l.alone = l.sale != nil && l.sale.LastEvent == tx.Sale.LastEvent
		r.sale, r.waiters = tx.Sale, dropStale(r.waiters)
		requests := requestsOf(r.waiters)
		earlier, err := l.buyers.ordersOf(tx.Reader, tx.Sale, requests)
		if err != nil {
			return err
		}
		r.decide(tx.Sale, earlier, requests, tx.Now)
		return tx.Place(r.placed...)
	})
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
