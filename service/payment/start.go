package payment

import (
	"context"
	"math"
	"slices"
	"time"

	"seckill/domain"
)

const (
	// grace is added to a hold that is about to end, so that its shopper can hear from the provider and try again.
	grace = 30 * time.Second
	// maxWait bounds how long a hold's clock stands still, from its first press of Pay.
	maxWait = 10 * time.Minute
	// startWindow is how long the start of one attempt may be retried. Every retry must send the same request,
	// which holds times that count from the attempt's creation. After that, a new attempt is made.
	startWindow = 20 * time.Minute
	orderPages  = "/orders/"
)

// Start opens a payment for a shopper's held order, or returns the one that is open by that method, so that
// pressing Pay twice pays once.
//
// The attempt is stored first, the provider is called outside any transaction, and its answer is stored last. The
// hold's clock stands still meanwhile: once the attempt has started, the shopper has as much time left as when
// they first asked.
func (s *Service) Start(ctx context.Context, actor domain.Actor, id domain.OrderID, method domain.PaymentMethod) (*domain.Payment, error) {
	provider := s.provider(method)
	if provider == nil || provider.Terms().StaffOnly {
		return nil, domain.Invalid("method", "unknown_method", "must be one of the shop's payment methods")
	}
	terms := provider.Terms()
	var payment *domain.Payment
	var beforeGrace domain.Time
	order, err := s.change(ctx, actor, id, func(m money) (err error) {
		payment, err = m.attempt(terms)
		if err != nil || payment.Session != "" {
			return err
		}
		if err := s.checkOffered(m, terms); err != nil {
			return err
		}
		if terms.HandsOff {
			return m.started(payment, Session{ID: payment.ID.String()}, terms)
		}
		if !terms.Manual {
			beforeGrace = m.order.ExpiresAt
			return m.awaitProvider(payment)
		}
		session, err := provider.Start(ctx, s.describe(payment, m.order))
		if err != nil {
			return err
		}
		return m.started(payment, session, terms)
	})
	switch {
	case err != nil:
		return nil, err
	case terms.HandsOff:
		return s.handOff(ctx, provider, *payment, order)
	case payment.Session != "":
		return payment, nil
	}

	session, err := provider.Start(ctx, s.describe(payment, order))
	if domain.CodeOf(err) == domain.InvalidState && order.ExpiresAt != beforeGrace {
		_, undoErr := s.change(ctx, actor, id, func(m money) error { return m.withdrawGrace(order.ExpiresAt, beforeGrace) })
		if undoErr != nil {
			return nil, undoErr
		}
	}
	if err != nil {
		return nil, err
	}
	order, err = s.change(ctx, actor, id, func(m money) error {
		payment = m.payment(payment.ID)
		return m.started(payment, session, terms)
	})
	if err == nil && !order.Live {
		return nil, domain.Refuse(domain.InvalidState, "hold_ended", "This order is no longer held.")
	}
	return payment, err
}

// checkOffered refuses a method that the order's sale does not offer, or that would not take its total.
func (s *Service) checkOffered(m money, terms domain.PaymentTerms) error {
	if !slices.Contains(domain.MethodNames(s.shop.MethodsFor(&m.tx.Sale.Rules)), terms.Method) {
		return domain.Invalid("method", "method_not_in_sale", "must be one of this sale's payment methods")
	}
	return terms.CheckTotal(s.shop, m.order.Total)
}

// handOff gives a copy of a stored attempt its URL. That is made afresh each time and never stored, since it states
// when the hold ends, and names the shopper.
func (s *Service) handOff(ctx context.Context, provider Provider, payment domain.Payment, order *domain.OrderView) (*domain.Payment, error) {
	if order.Status != domain.OrderHeld { // A later command of the same batch has ended the hold.
		return nil, order.Refuse("paid")
	}
	session, err := provider.Start(ctx, s.describe(&payment, order))
	payment.URL = session.URL
	return &payment, err
}

func (s *Service) describe(payment *domain.Payment, order *domain.OrderView) Attempt {
	return Attempt{Payment: payment, Order: order, ReturnURL: s.shop.PublicURL + orderPages + payment.OrderID.String()}
}

// attempt finds or makes the open attempt to pay by a method.
func (m money) attempt(terms domain.PaymentTerms) (*domain.Payment, error) {
	method := terms.Method
	switch {
	case m.tx.Sale.OnHold:
		return nil, domain.ShopOnHold()
	case m.order.Status != domain.OrderHeld:
		return nil, m.order.Refuse("paid")
	case m.order.ExpiresAt <= m.tx.Now:
		return nil, domain.Refuse(domain.InvalidState, "hold_ended", "This order's hold has run out.")
	case m.lacksAddress(terms):
		return nil, domain.Refuse(domain.InvalidState, "address_needed", "Give this order its address before you pay.")
	}
	payment := find(m.order.Payments, func(p *domain.Payment) bool {
		return p.Method == method && p.Status == domain.PaymentOpen && (p.Session != "" || startable(p, m.tx.Now))
	})
	if payment == nil {
		payment = m.newPayment(method)
		payment.HoldLeftMillis = int64(m.order.ExpiresAt - m.tx.Now)
	}
	return payment, nil
}

func (m money) lacksAddress(terms domain.PaymentTerms) bool {
	return m.order.Address == nil && terms.Under(&m.tx.Sale.Rules).NeedsAddress
}

func startable(payment *domain.Payment, now domain.Time) bool {
	return now.Sub(payment.CreatedAt) < startWindow
}

// resumedHold returns when a hold ends if its stopped clock runs again from a given time.
func (m money) resumedHold(payment *domain.Payment, from domain.Time) domain.Time {
	// An attempt made after maxWait neither gains nor loses time.
	latest := max(m.order.Payments[0].CreatedAt.Add(maxWait), payment.CreatedAt)
	return min(from, latest) + domain.Time(payment.HoldLeftMillis)
}

// awaitProvider prepares for the call to the provider. It schedules a check that closes a new attempt which never
// starts, and gives the hold its grace if it is about to end.
func (m money) awaitProvider(payment *domain.Payment) error {
	if payment.CreatedAt == m.tx.Now {
		m.tx.RequestCheck(payment, domain.Routine, m.tx.Now.Add(startWindow))
	}
	if m.order.ExpiresAt.Sub(m.tx.Now) > grace*2/3 {
		return nil
	}
	return m.tx.SetHold(m.order, max(m.order.ExpiresAt, min(m.tx.Now.Add(grace), m.resumedHold(payment, math.MaxInt64))))
}

// withdrawGrace takes the grace back after the provider has refused, since the shopper was not kept waiting.
func (m money) withdrawGrace(granted, before domain.Time) error {
	if m.order.Status != domain.OrderHeld || m.order.ExpiresAt != granted {
		return nil
	}
	return m.tx.SetHold(m.order, before)
}

// started records the provider's side of an attempt, once, and lets the hold's clock run again.
func (m money) started(payment *domain.Payment, session Session, terms domain.PaymentTerms) error {
	if payment.Session != "" {
		return nil
	}
	payment.Session, payment.Reference = session.ID, session.Reference
	payment.URL, payment.Instructions = session.URL, session.Instructions
	payment.Awaited, payment.Test = terms.Awaited, session.Test
	if payment.Status == domain.PaymentClosed {
		// A check closed it before the provider answered. Reopened, it will be closed at the provider too.
		payment.Status = domain.PaymentOpen
	}
	m.tx.Record(domain.EventPaymentStarted, m.order.Order, detailOf(payment))
	switch {
	case terms.IsRecorded():
	case session.URL == "": // There is no page at which the shopper needs time.
		m.tx.RequestCheck(payment, domain.Urgent, m.tx.Now)
	default:
		m.tx.RequestCheck(payment, domain.Routine, m.tx.Now.Add(shortestPause))
	}
	if m.order.Status != domain.OrderHeld {
		return nil
	}
	// The method's own hold counts from its first attempt, so a second one does not renew it.
	first := find(m.order.Payments, func(p *domain.Payment) bool { return p.Method == payment.Method })
	ends := max(m.resumedHold(payment, m.tx.Now), first.CreatedAt.Add(time.Duration(terms.HoldSeconds)*time.Second))
	if m.order.ExpiresAt > m.tx.Now.Add(grace) { // The hold ends too late to include any grace, so it must not be shortened.
		ends = max(ends, m.order.ExpiresAt)
	}
	return m.tx.SetHold(m.order, ends)
}
