package payment

import (
	"context"
	"errors"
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
	return s.hasten(payment)
}

// CheckNow has a shopper's open payments checked, as when they return from paying.
func (s *Service) CheckNow(ctx context.Context, actor domain.Actor, id domain.OrderID) error {
	order, err := s.store.Read(ctx).OrderView(s.shop, actor, id)
	if err != nil {
		return err
	}
	for _, payment := range order.Payments {
		if payment.Status == domain.PaymentOpen {
			err = errors.Join(err, s.hasten(payment))
		}
	}
	return err
}

func (s *Service) hasten(payment *domain.Payment) error {
	defer s.ledger.ChecksDue.Ring()
	return s.store.InSharedTx(func(tx *repository.Tx) error { return tx.ScheduleCheck(payment.ID, urgently) })
}

// CheckJob reconciles payments with their providers, and sends refunds.
func (s *Service) CheckJob() job.Job {
	return job.Job{Name: "check payments", Every: checkEvery, Wake: s.ledger.ChecksDue, Run: s.CheckDue}
}

// CheckDue checks a batch of the payments that are due.
func (s *Service) CheckDue(ctx context.Context) error {
	due, err := s.store.Read(ctx).DuePayments(s.store.Now(), checkBatch)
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
	s.ledger.ChecksDue.Ring()
	return nil
}

// lease checks a payment unless another process has begun to. A check that is
// asked for meanwhile outranks the time that this one sets.
func (s *Service) lease(ctx context.Context, payment *domain.Payment) error {
	reschedule := func(seen, at domain.Time) (moved bool, err error) {
		err = s.store.InSharedTx(func(tx *repository.Tx) error {
			moved, err = tx.RescheduleCheck(payment.ID, seen, at)
			return err
		})
		return moved, err
	}
	until := s.store.Now().Add(checkLease)
	if leased, err := reschedule(payment.CheckAt, until); err != nil || !leased {
		return err
	}

	checking, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	next, checkErr := s.check(checking, payment, payment.CheckAt == urgently)
	if checkErr != nil {
		next = pauseSince(s.store.Now(), payment.CreatedAt, longestOpenPause)
	}
	if _, err := reschedule(until, next); err != nil || checkErr == nil {
		return err
	}
	return fmt.Errorf("payment %s: %w", payment.ID, checkErr)
}

// check brings one payment up to date, and returns when to look again.
func (s *Service) check(ctx context.Context, due *domain.Payment, urgent bool) (domain.Time, error) {
	provider := s.provider(due.Method)
	if due.Method == domain.BankTransfer {
		provider = Bank{} // Staff can record a transfer where none is offered.
	} else if provider == nil {
		return 0, fmt.Errorf("this process is not set up for %s", due.Method)
	}
	order, err := s.store.Read(ctx).OrderView(s.shop, domain.AsShop(), due.OrderID)
	if err != nil {
		return 0, err
	}
	payment, held := money{order: order}.payment(due.ID), order.Status == domain.OrderHeld
	if payment.Session == "" {
		return s.checkUnstarted(ctx, provider, payment, held, urgent)
	}

	refunds := slices.DeleteFunc(order.Refunds, func(r *domain.Refund) bool { return r.PaymentID != payment.ID })
	pending := slices.DeleteFunc(slices.Clone(refunds), func(r *domain.Refund) bool { return r.Status != domain.RefundPending })
	report, err := provider.Sync(ctx, Ask{Payment: payment, Close: !held, Refunds: pending})
	if err != nil {
		return 0, err
	}
	_, err = s.change(ctx, domain.AsShop(), order.ID, func(m money) error { return m.follow(m.payment(payment.ID), report) })
	return report.nextCheck(s.store.Now(), payment, refunds), err
}

// checkUnstarted handles an attempt that the provider never confirmed. Nobody was
// shown its page. If a webhook names it all the same, the reply was lost, and
// starting it again fetches that reply.
func (s *Service) checkUnstarted(ctx context.Context, provider Provider, payment *domain.Payment, held, urgent bool) (domain.Time, error) {
	switch startable := startable(payment, s.store.Now()); {
	case urgent && startable:
		session, err := provider.Start(ctx, s.describe(payment))
		if err == nil {
			_, err = s.change(ctx, domain.AsShop(), payment.OrderID, func(m money) error { return m.started(m.payment(payment.ID), session, provider.Terms()) })
		}
		return urgently, err
	case held && startable:
		return payment.CreatedAt.Add(startWindow), nil
	}
	_, err := s.change(ctx, domain.AsShop(), payment.OrderID, func(m money) error {
		if payment := m.payment(payment.ID); payment.Session == "" {
			return m.follow(payment, Report{Status: domain.PaymentClosed})
		}
		return nil
	})
	return 0, err
}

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
	case now.Sub(changed) > watchFor:
		return 0
	}
	return pauseSince(now, changed, watchFor)
}

func pauseSince(now, changed domain.Time, longest time.Duration) domain.Time {
	return now.Add(min(max(now.Sub(changed)/2, shortestPause), longest))
}
