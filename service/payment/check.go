package payment

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/outbox"
)

const (
	checkEvery = 500 * time.Millisecond
	// checkers are enough for 100 checks a second at a provider that takes 300 ms.
	checkers     = 32
	checkTimeout = 15 * time.Second
	// routineCheckers leaves the other workers free for what is urgent.
	routineCheckers = checkers / 4
	// busyRest is how long a worker waits after a provider's rate limit turned it away, which is backpressure on
	// the queue.
	busyRest = time.Second
	// While an expired hold waits for a check, the check stops backing off after confirmingAttempts failures, and
	// is retried every confirmingPause.
	confirmingAttempts = 5
	confirmingPause    = 15 * time.Second

	// A payment is checked again after half the time since it last changed,
	// within these bounds, so a lost webhook delays it little and costs little.
	shortestPause       = 2 * time.Second
	longestOpenPause    = time.Minute
	longestOwingPause   = time.Hour
	longestDisputePause = 24 * time.Hour
	// Disputes can come for about this long after a payment.
	watchFor = 180 * 24 * time.Hour
)

// CheckJob reconciles payments with their providers, and sends refunds.
func (s *Service) CheckJob() job.Job {
	return outbox.Queue[*domain.PaymentCheck]{
		Name:    "check payments",
		Table:   repository.ChecksQueue,
		Workers: checkers,
		Timeout: checkTimeout,
		Every:   checkEvery,
		Trigger: s.ledger.ChecksDue,
		Due:     dueChecks,
		Row:     func(check *domain.PaymentCheck) (domain.ID, *domain.Progress) { return check.ID, &check.Progress },
		Try:     s.tryCheck,
	}.Job(s.store)
}

func isRoutine(check *domain.PaymentCheck) bool { return check.Priority == domain.Routine }

func dueChecks(read repository.Reader, now domain.Time, running []*domain.PaymentCheck, limit int) ([]*domain.PaymentCheck, error) {
	due, err := read.DueChecks(now, limit)
	room := routineCheckers
	for _, check := range running {
		if isRoutine(check) {
			room--
		}
	}
	if first := slices.IndexFunc(due, isRoutine); first >= 0 { // The routine ones come last.
		due = due[:min(len(due), first+max(0, room))]
	}
	return due, err
}

// tryCheck runs a check for the outbox. It returns when to check again, or a failure that says how to retry.
func (s *Service) tryCheck(ctx context.Context, check *domain.PaymentCheck) (domain.Time, error) {
	order, err := s.store.Read(ctx).OrderView(s.shop, domain.AsShop(), check.OrderID)
	if domain.CodeOf(err) == domain.NotFound {
		return 0, nil // It was a test order, and has been removed.
	}
	if err != nil {
		return 0, err
	}
	again, err := s.check(ctx, check, order)
	if busy, ok := errors.AsType[*domain.Error](err); ok && busy.Code == domain.Overloaded {
		_ = job.Sleep(ctx, busyRest) // The check is put off even if the rest is cut short.
		return 0, &domain.Failure{Cause: err, IsUntried: true, RetryAfter: max(0, busy.RetryAfter-busyRest)}
	}
	failure, explained := errors.AsType[*domain.Failure](err)
	isTransient := err != nil && (!explained || !failure.IsPermanent)
	if isTransient && check.Attempts >= confirmingAttempts && order.IsConfirmingAt(s.store.Now()) {
		return 0, &domain.Failure{Cause: err, IsUntried: true, RetryAfter: confirmingPause}
	}
	return again, err
}

// check brings one payment up to date, and returns when to look again.
func (s *Service) check(ctx context.Context, check *domain.PaymentCheck, order *domain.OrderView) (domain.Time, error) {
	asked := s.store.Now()
	payment := money{order: order}.payment(check.ID)
	// ConfirmBy is set once any process has seen the hold run out, even one whose clock is ahead of this one's.
	held := order.IsHeldAt(asked) && order.ConfirmBy == 0
	provider := s.provider(payment.Method)
	if provider == nil {
		return 0, fmt.Errorf("this process is not set up for %s", payment.Method)
	}
	if payment.Session == "" {
		return s.checkUnstarted(ctx, provider, s.describe(payment, order), held, check.Priority == domain.Urgent)
	}
	refunds := slices.DeleteFunc(order.Refunds, func(r *domain.Refund) bool { return r.PaymentID != payment.ID })
	pending := slices.DeleteFunc(slices.Clone(refunds), func(r *domain.Refund) bool { return r.Status != domain.RefundPending })
	report, err := provider.Sync(ctx, Ask{
		Payment:    payment,
		Close:      !held,
		Refunds:    pending,
		HasRefunds: len(refunds) > 0,
		IsRoutine:  isRoutine(check),
	})
	if err != nil {
		return 0, err
	}
	_, err = s.change(ctx, domain.AsShop(), order.ID, func(m money) error { return m.follow(m.payment(payment.ID), report, asked) })
	return report.nextCheck(s.store.Now(), payment, refunds), err
}

// checkUnstarted handles an attempt whose start the provider never confirmed, so no shopper has seen its page. If
// a webhook names it all the same, the provider's reply was lost, and repeating the idempotent start fetches that
// reply. Otherwise the attempt is closed once it can no longer be started.
func (s *Service) checkUnstarted(ctx context.Context, provider Provider, attempt Attempt, held, named bool) (domain.Time, error) {
	payment := attempt.Payment
	switch startable := startable(payment, s.store.Now()); {
	case named && startable:
		session, err := provider.Start(ctx, attempt)
		if err != nil {
			return 0, fmt.Errorf("repeating the start of the payment: %w", err)
		}
		_, err = s.change(ctx, domain.AsShop(), payment.OrderID, func(m money) error {
			m.tx.RequestCheck(payment, domain.Urgent, m.tx.Now)
			return m.started(m.payment(payment.ID), session, provider.Terms())
		})
		return 0, err
	case held && startable:
		return payment.CreatedAt.Add(startWindow), nil
	}
	_, err := s.change(ctx, domain.AsShop(), payment.OrderID, func(m money) error {
		if payment := m.payment(payment.ID); payment.Session == "" && payment.Status == domain.PaymentOpen {
			payment.Status = domain.PaymentClosed
		}
		return nil
	})
	return 0, err
}

// nextCheck returns when to check a payment again, or 0 if nothing more can happen to it.
func (r Report) nextCheck(now domain.Time, payment *domain.Payment, refunds []*domain.Refund) domain.Time {
	changed := payment.CreatedAt
	if len(refunds) > 0 {
		changed = refunds[len(refunds)-1].CreatedAt
	}
	switch {
	case r.Final || r.Status == domain.PaymentClosed:
		return 0
	case r.Status == domain.PaymentOpen:
		return pauseSince(now, changed, longestOpenPause)
	case slices.ContainsFunc(r.Refunds, func(refund domain.Refund) bool { return refund.Status == domain.RefundPending }):
		return pauseSince(now, changed, longestOwingPause)
	case slices.ContainsFunc(r.Disputes, func(d domain.Dispute) bool { return d.Status == domain.DisputeOpen }):
		return pauseSince(now, changed, longestDisputePause)
	case now.Sub(changed) > watchFor:
		return 0
	}
	return pauseSince(now, changed, watchFor)
}

func pauseSince(now, changed domain.Time, longest time.Duration) domain.Time {
	return now.Add(min(max(now.Sub(changed)/2, shortestPause), longest))
}
