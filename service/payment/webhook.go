package payment

import (
	"context"
	"net/http"
	"slices"

	"seckill/domain"
	"seckill/repository"
)

// TakeWebhook verifies a provider's webhook, and schedules an urgent check of each payment that it names.
func (s *Service) TakeWebhook(ctx context.Context, method domain.PaymentMethod, header http.Header, body []byte) (Reply, error) {
	reader, ok := s.provider(method).(WebhookReader)
	if !ok {
		return Reply{}, domain.Missing("provider")
	}
	hints, reply, err := reader.ReadWebhook(header, body)
	if err != nil {
		return Reply{}, err
	}
	read := s.store.Read(ctx)
	var payments []*domain.Payment
	for _, hint := range hints {
		payment, err := read.Payment(hint.PaymentID)
		if domain.CodeOf(err) == domain.NotFound && hint.Reference != "" {
			payment, err = read.PaymentByReference(method, hint.Reference)
		}
		switch {
		case domain.CodeOf(err) == domain.NotFound: // The account at the provider may serve other shops too.
		case err != nil:
			return Reply{}, err
		case payment.Awaited && payment.Status == domain.PaymentClosed: // The provider has already said that it took no money.
		case payment.Method == method:
			payments = append(payments, payment)
		}
	}
	return reply, s.requestChecks(payments)
}

// CheckNow has an order's open payments checked, as when its shopper returns from paying.
func (s *Service) CheckNow(ctx context.Context, actor domain.Actor, id domain.OrderID) error {
	order, err := s.store.Read(ctx).OrderView(s.shop, actor, id)
	if err != nil {
		return err
	}
	return s.requestChecks(slices.DeleteFunc(order.Payments, func(p *domain.Payment) bool { return p.Status != domain.PaymentOpen }))
}

// CheckAll has every payment of an order checked, including any whose check was parked.
func (s *Service) CheckAll(ctx context.Context, actor domain.Actor, id domain.OrderID) error {
	_, err := s.change(ctx, actor, id, func(m money) error {
		for _, payment := range m.order.Payments {
			m.tx.RequestCheck(payment, domain.Urgent, m.tx.Now)
		}
		return nil
	})
	return err
}

func (s *Service) requestChecks(payments []*domain.Payment) error {
	if len(payments) == 0 {
		return nil
	}
	checks := make([]*domain.PaymentCheck, len(payments))
	for i, p := range payments {
		checks[i] = &domain.PaymentCheck{ID: p.ID, OrderID: p.OrderID, Priority: domain.Urgent, Progress: domain.Due(s.store.Now())}
	}
	defer s.ledger.ChecksDue.Fire()
	return s.store.InSharedTx(checks[0].ID, func(tx *repository.Tx) error { return tx.RequestChecks(checks...) })
}
