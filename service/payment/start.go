package payment

import (
	"cmp"
	"context"
	"time"

	"seckill/domain"
)

const (
	// waitGrace is added to a hold while its shopper waits for the provider, and
	// is renewed by their retries.
	waitGrace = time.Minute
	// startWindow is how long an attempt may still be started, since the request
	// for it must not change between tries.
	startWindow = 20 * time.Minute
)

// Start opens a payment for a shopper's held order, or returns the one that is
// open by that method, so that pressing Pay twice pays once.
//
// The hold's clock stands still while the shop keeps the shopper waiting: once
// the attempt has started, they have the time that they had when they first asked.
func (s *Service) Start(ctx context.Context, owner domain.ID, id domain.OrderID, method domain.PaymentMethod) (*domain.Payment, error) {
	provider := s.provider(method)
	if provider == nil {
		return nil, domain.Invalid("method", "must be one of the shop's payment methods")
	}
	payment, err := s.attempt(ctx, owner, id, method)
	if err != nil || payment.HoldLeftMillis == 0 {
		return payment, err
	}
	session, err := provider.Start(ctx, s.describe(payment))
	if err != nil {
		return nil, err
	}

	err = s.change(ctx, id, func(m *money) error {
		payment = m.payment(payment.ID)
		if err := m.started(payment, session); err != nil || m.order.Status != domain.OrderHeld {
			return err
		}
		return m.restartClock(payment, provider.Terms())
	})
	if err == nil && payment.HoldLeftMillis != 0 {
		return nil, domain.Refuse(domain.InvalidState, "This order is no longer held.")
	}
	return payment, err
}

func (s *Service) describe(payment *domain.Payment) Attempt {
	return Attempt{Payment: payment, ReturnURL: s.shop.PublicURL + "/orders/" + payment.OrderID.String()}
}

// attempt finds or makes the open attempt. A crowd that retries while the
// provider is busy takes the sale's lock only when its grace runs low.
func (s *Service) attempt(ctx context.Context, owner domain.ID, id domain.OrderID, method domain.PaymentMethod) (*domain.Payment, error) {
	read := s.store.Read(ctx)
	order, err := read.OwnOrder(owner, id)
	if err != nil {
		return nil, err
	}
	addressed, addressErr := read.HasAddress(id)
	payments, paymentsErr := read.Payments(id)
	if err := cmp.Or(addressErr, paymentsErr, checkPayable(order, domain.Now())); err != nil {
		return nil, err
	}
	if !addressed {
		return nil, domain.Refuse(domain.InvalidState, "Give this order its address before you pay.")
	}
	payment := openAttempt(payments, method)
	if payment != nil && (payment.HoldLeftMillis == 0 || graceEnd(payment, domain.Now()).Sub(order.ExpiresAt) < waitGrace/2) {
		return payment, nil
	}

	err = s.change(ctx, id, func(m *money) error {
		if err := checkPayable(m.order, m.Now); err != nil {
			return err
		}
		if payment = openAttempt(m.payments, method); payment == nil {
			payment = m.newPayment(method)
			payment.HoldLeftMillis, payment.CheckAt = int64(m.order.ExpiresAt-m.Now), m.Now.Add(startWindow)
			if err := m.InsertPayment(payment); err != nil {
				return err
			}
		}
		if payment.HoldLeftMillis == 0 {
			return nil // Another tab has just started it.
		}
		return m.ShiftExpiries([]domain.OrderID{id}, max(0, int64(graceEnd(payment, m.Now)-m.order.ExpiresAt)))
	})
	return payment, err
}

func checkPayable(order *domain.Order, now domain.Time) error {
	if order.Status != domain.OrderHeld {
		return order.Refuse("paid")
	}
	if order.ExpiresAt <= now {
		return domain.Refuse(domain.InvalidState, "This order's hold has run out.")
	}
	return nil
}

func openAttempt(payments []*domain.Payment, method domain.PaymentMethod) *domain.Payment {
	return find(payments, func(p *domain.Payment) bool {
		return p.Method == method && p.Status == domain.PaymentOpen && (p.Session != "" || startable(p))
	})
}

func startable(payment *domain.Payment) bool {
	return domain.Now().Sub(payment.CreatedAt) < startWindow
}

func graceEnd(payment *domain.Payment, now domain.Time) domain.Time {
	return now.Add(waitGrace) + domain.Time(payment.HoldLeftMillis)
}

// started records the provider's side of an attempt, once.
func (m *money) started(payment *domain.Payment, session Session) error {
	if payment.Session != "" {
		return nil
	}
	payment.Session, payment.Reference, payment.URL, payment.Instructions = session.ID, session.Reference, session.URL, session.Instructions
	if payment.Status == domain.PaymentClosed {
		payment.Status = domain.PaymentOpen // It was given up too soon, and must be closed at the provider.
	}
	m.RecordDetail(domain.EventPaymentStarted, m.order, &domain.Detail{Method: payment.Method, Amount: payment.Amount, Currency: payment.Currency})

	checkAt := m.Now.Add(shortestPause)
	if session.URL == "" { // There is no page at which the shopper needs time.
		checkAt = m.Now
		m.AfterCommit(m.service.bell.Ring)
	}
	if err := m.UpdatePayment(payment); err != nil {
		return err
	}
	return m.ScheduleCheck(payment.ID, checkAt)
}

// restartClock takes the grace away again, and gives the provider's own hold.
func (m *money) restartClock(payment *domain.Payment, terms Terms) error {
	if payment.HoldLeftMillis == 0 {
		return nil
	}
	ends := max(m.Now+domain.Time(payment.HoldLeftMillis), m.Now.Add(terms.Hold))
	if m.order.ExpiresAt > graceEnd(payment, m.Now) { // Staff have extended it meanwhile.
		ends = max(ends, m.order.ExpiresAt)
	}
	payment.HoldLeftMillis = 0
	if err := m.UpdatePayment(payment); err != nil {
		return err
	}
	return m.ShiftHolds(int64(ends-m.order.ExpiresAt), m.order)
}
