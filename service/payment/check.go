package payment

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	checkEvery  = time.Second
	checkBatch  = 32
	maxCheckers = 8
	// checkLease keeps other processes off a payment while one checks it.
	checkLease   = 20 * time.Second
	checkTimeout = 15 * time.Second

	// A payment is checked again after half the time since it last changed,
	// within these bounds, so a lost webhook delays it little and costs little.
	shortestPause     = 2 * time.Second
	longestOpenPause  = time.Minute
	longestOwingPause = time.Hour
	// Disputes can come for about this long after a payment.
	watchFor = 180 * 24 * time.Hour

	// urgently is the time of a check that goes before all routine ones.
	urgently domain.Time = 1
)

// Notice takes a provider's webhook. It only asks for a check.
func (s *Service) Notice(ctx context.Context, method domain.PaymentMethod, body []byte, signature string) error {
	notifier, ok := s.provider(method).(Notifier)
	if !ok {
		return domain.Missing("provider")
	}
	hint, err := notifier.Notice(body, signature)
	if err != nil || hint == (Hint{}) {
		return err
	}
	payment, err := s.store.Read(ctx).Payment(hint.PaymentID)
	if domain.CodeOf(err) == domain.NotFound && hint.Reference != "" {
		payment, err = s.store.Read(ctx).PaymentByReference(hint.Reference)
	}
	if domain.CodeOf(err) == domain.NotFound {
		return nil // The account at the provider may serve other shops too.
	} else if err != nil {
		return err
	}
	return s.hasten(ctx, func(tx *repository.Tx) error { return tx.ScheduleCheck(payment.ID, urgently) })
}

// CheckNow has a shopper's open payments checked, as when they return from paying.
func (s *Service) CheckNow(ctx context.Context, owner domain.ID, id domain.OrderID) error {
	if _, err := s.store.Read(ctx).OwnOrder(owner, id); err != nil {
		return err
	}
	return s.hasten(ctx, func(tx *repository.Tx) error { return tx.ScheduleOpenChecks([]domain.OrderID{id}, urgently) })
}

func (s *Service) hasten(ctx context.Context, schedule func(*repository.Tx) error) error {
	defer s.bell.Ring()
	return s.store.InTx(ctx, schedule)
}

// CheckJob reconciles payments with their providers, and sends refunds.
func (s *Service) CheckJob() job.Job {
	return job.Job{Name: "check payments", Every: checkEvery, Wake: s.bell, Run: s.CheckDue}
}

// CheckDue checks a batch of the payments that are due.
func (s *Service) CheckDue(ctx context.Context) error {
	due, err := s.store.Read(ctx).DuePayments(domain.Now(), checkBatch)
	if err != nil {
		return err
	}
	var checkers errgroup.Group
	checkers.SetLimit(maxCheckers)
	for _, payment := range due {
		checkers.Go(func() error { return s.lease(ctx, payment) })
	}
	if err := checkers.Wait(); err != nil || len(due) < checkBatch {
		return err
	}
	s.bell.Ring()
	return nil
}

// lease checks a payment unless another process has begun to. A check that is
// asked for meanwhile outranks the time that this one sets.
func (s *Service) lease(ctx context.Context, payment *domain.Payment) error {
	reschedule := func(seen, at domain.Time) (moved bool, err error) {
		err = s.store.InTx(ctx, func(tx *repository.Tx) error {
			moved, err = tx.RescheduleCheck(payment.ID, seen, at)
			return err
		})
		return moved, err
	}
	until := domain.Now().Add(checkLease)
	if leased, err := reschedule(payment.CheckAt, until); err != nil || !leased {
		return err
	}

	checking, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	next, checkErr := s.check(checking, payment.ID, payment.CheckAt == urgently)
	if checkErr != nil {
		next = pauseSince(payment.CreatedAt, longestOpenPause)
	}
	if _, err := reschedule(until, next); err != nil || checkErr == nil {
		return err
	}
	return fmt.Errorf("payment %s: %w", payment.ID, checkErr)
}

// check brings one payment up to date, and returns when to look again.
func (s *Service) check(ctx context.Context, id domain.ID, urgent bool) (domain.Time, error) {
	payment, err := s.store.Read(ctx).Payment(id)
	if err != nil {
		return 0, err
	}
	provider := s.provider(payment.Method)
	if payment.Method == domain.BankTransfer {
		provider = Bank{} // Staff can record a transfer where none is offered.
	} else if provider == nil {
		return 0, fmt.Errorf("this process is not set up for %s", payment.Method)
	}
	view, err := s.store.Read(ctx).OrderView(s.shop, payment.OrderID)
	if err != nil {
		return 0, err
	}
	held := view.Status == domain.OrderHeld
	if payment.Session == "" {
		return s.checkUnstarted(ctx, provider, payment, held, urgent)
	}

	refunds := slices.DeleteFunc(view.Refunds, func(r *domain.Refund) bool { return r.PaymentID != id })
	pending := slices.DeleteFunc(slices.Clone(refunds), func(r *domain.Refund) bool { return r.Status != domain.RefundPending })
	report, err := provider.Sync(ctx, Ask{Payment: payment, Close: !held, Refunds: pending})
	if err != nil {
		return 0, err
	}
	if report.isNews(payment, refunds) {
		err = s.change(ctx, payment.OrderID, func(m *money) error { return m.follow(m.payment(id), report) })
	}
	return report.nextCheck(payment, refunds), err
}

// checkUnstarted handles an attempt that the provider never confirmed. Nobody was
// shown its page. If a webhook names it all the same, the reply was lost, and
// starting it again fetches that reply.
func (s *Service) checkUnstarted(ctx context.Context, provider Provider, payment *domain.Payment, held, urgent bool) (domain.Time, error) {
	switch {
	case urgent && startable(payment):
		session, err := provider.Start(ctx, s.describe(payment))
		if err != nil {
			return 0, err
		}
		return urgently, s.change(ctx, payment.OrderID, func(m *money) error { return m.started(m.payment(payment.ID), session) })
	case held && startable(payment):
		return payment.CreatedAt.Add(startWindow), nil
	}
	return 0, s.change(ctx, payment.OrderID, func(m *money) error {
		if payment = m.payment(payment.ID); payment.Session != "" {
			return nil
		}
		return m.follow(payment, Report{Status: domain.PaymentClosed})
	})
}

func (r Report) nextCheck(payment *domain.Payment, refunds []*domain.Refund) domain.Time {
	changed := payment.CreatedAt
	if len(refunds) > 0 {
		changed = refunds[len(refunds)-1].CreatedAt
	}
	switch {
	case r.Final || r.Status == domain.PaymentClosed:
		return 0
	case r.Status == domain.PaymentOpen:
		return pauseSince(changed, longestOpenPause)
	case slices.ContainsFunc(r.Refunds, func(refund domain.Refund) bool { return refund.Status == domain.RefundPending }):
		return pauseSince(changed, longestOwingPause)
	case domain.Now().Sub(changed) > watchFor:
		return 0
	}
	return pauseSince(changed, watchFor)
}

func pauseSince(changed domain.Time, longest time.Duration) domain.Time {
	now := domain.Now()
	return now.Add(min(max(now.Sub(changed)/2, shortestPause), longest))
}
