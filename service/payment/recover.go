package payment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"seckill/domain"
	"seckill/internal/job"
)

// Recovery is the result of looking at the providers for payments that the shop's database has lost.
type Recovery struct {
	// Booked counts the lost payments whose orders still exist, and that have been recorded again.
	Booked int
	// Strays are the payments for orders that the shop no longer has.
	Strays []*domain.Payment
	// Foreign counts the attempts of other shops that share the provider's account, which are left alone.
	Foreign int
}

// lost is an attempt that is missing from the shop's records.
type lost struct {
	provider Provider
	*domain.Payment
}

// Recover asks the providers about the attempts that were started from a time on. Of those
// that the shop has no record of, it closes the open ones and books the paid ones.
func (s *Service) Recover(ctx context.Context, since domain.Time) (found Recovery, err error) {
	used, err := s.store.Read(ctx).PaymentMethodsSince(since)
	if err != nil {
		return found, err
	}
	if i := slices.IndexFunc(used, func(method domain.PaymentMethod) bool { return s.provider(method) == nil }); i >= 0 {
		return found, fmt.Errorf("the shop takes payments by %s, whose settings this command lacks", used[i])
	}
	var missing []lost
	for _, provider := range s.providers {
		lister, ok := provider.(Lister)
		if !ok {
			continue
		}
		listed, err := retryWhileBusy(ctx, func() ([]Listed, error) { return lister.List(ctx, since) })
		if err != nil {
			return found, fmt.Errorf("asking %s: %w", provider.Terms().Label, err)
		}
		some, foreign, err := s.sortOut(ctx, provider, listed)
		if err != nil {
			return found, err
		}
		missing = append(missing, some...)
		found.Foreign += foreign
	}

	var mu sync.Mutex
	err = job.Each(missing, func(l lost) error {
		booked, err := s.recoverOne(ctx, l)
		mu.Lock()
		defer mu.Unlock()
		if booked {
			found.Booked++
		} else if l.Amount > 0 {
			found.Strays = append(found.Strays, l.Payment)
		}
		if err != nil {
			return fmt.Errorf("payment %s of order %s: %w", l.ID, l.OrderID, err)
		}
		return nil
	})
	slices.SortFunc(found.Strays, func(a, b *domain.Payment) int { return cmp.Compare(a.OrderID, b.OrderID) })
	return found, err
}

// sortOut picks this shop's lost attempts. One account can serve several shops, which are told apart by their
// return URLs. An attempt is this shop's if it has the current public URL, or that of an attempt which is on
// record.
func (s *Service) sortOut(ctx context.Context, provider Provider, listed []Listed) (missing []lost, foreign int, err error) {
	ours, unknown := map[string]bool{s.shop.PublicURL: true}, []Listed{}
	for _, attempt := range listed {
		stored, err := s.store.Read(ctx).Payment(attempt.PaymentID)
		switch {
		case err != nil && domain.CodeOf(err) != domain.NotFound:
			return nil, 0, err
		case err == nil:
			address, _, _ := strings.Cut(attempt.ReturnURL, orderPages)
			ours[address] = true
		}
		if stored == nil || stored.Session == "" {
			unknown = append(unknown, attempt)
		}
	}
	for _, attempt := range unknown {
		address, order, _ := strings.Cut(attempt.ReturnURL, orderPages)
		if !ours[address] {
			foreign++
			continue
		}
		missing = append(missing, lost{provider, &domain.Payment{
			ID:        attempt.PaymentID,
			OrderID:   domain.ParseOrderID(order),
			Method:    provider.Terms().Method,
			Status:    domain.PaymentOpen,
			Session:   attempt.Session,
			CreatedAt: attempt.CreatedAt,
			Test:      attempt.Test,
		}})
	}
	return missing, foreign, nil
}

// recoverOne closes a lost attempt that is still open, or books its money. If its order is lost too, it sets the
// attempt's Amount to what has not been refunded.
func (s *Service) recoverOne(ctx context.Context, l lost) (booked bool, err error) {
	asked := s.store.Now()
	report, err := retryWhileBusy(ctx, func() (Report, error) { return l.provider.Sync(ctx, Ask{Payment: l.Payment, Close: true}) })
	if err != nil || report.Status != domain.PaymentPaid {
		return false, err
	}
	_, err = s.change(ctx, domain.AsShop(), l.OrderID, func(m money) error {
		payment := m.payment(l.ID)
		if payment == nil {
			payment = new(*l.Payment)
			m.order.Payments = append(m.order.Payments, payment)
		}
		payment.Session, payment.Test = l.Session, l.Test
		m.tx.RequestCheck(payment, domain.Routine, m.tx.Now)
		return m.follow(payment, report, asked)
	})
	if domain.CodeOf(err) != domain.NotFound {
		return err == nil, err
	}
	l.Amount, l.Currency, l.Reference = report.Amount, report.Currency, report.Reference
	for _, refund := range report.Refunds {
		if refund.Status != domain.RefundFailed {
			l.Amount -= refund.Amount
		}
	}
	return false, nil
}

// retryWhileBusy repeats a call for as long as its provider is busy.
func retryWhileBusy[T any](ctx context.Context, call func() (T, error)) (T, error) {
	for {
		result, err := call()
		busy, ok := errors.AsType[*domain.Error](err)
		if !ok || busy.Code != domain.Overloaded {
			return result, err
		}
		if err := job.Sleep(ctx, busy.RetryAfter); err != nil {
			return result, err
		}
	}
}
