package payment

import (
	"context"
	"slices"

	"seckill/domain"
)

// MarkPaid records money that has arrived by the shop's manual method. The amount is the sum of all that has
// arrived for the order, and nil stands for its total. Late, short and duplicate payments are handled as from any
// provider. Marking the same amount again does nothing.
func (s *Service) MarkPaid(ctx context.Context, actor domain.Actor, id domain.OrderID, amount *int64) (*domain.OrderView, error) {
	i := slices.IndexFunc(s.providers, func(p Provider) bool { return p.Terms().Manual })
	if i < 0 {
		return nil, domain.Refuse(domain.InvalidState, "no_manual_method", "The shop has no way to pay that staff record.")
	}
	return s.change(ctx, actor, id, func(m money) error { return m.markPaid(s.providers[i].Terms().Method, amount) })
}

func (m money) markPaid(method domain.PaymentMethod, amount *int64) error {
	arrived := m.order.Total
	if amount != nil {
		arrived = *amount
		if err := domain.CheckRange("amount", arrived, 1, domain.MaxPrice*(domain.MaxQuantity+1)); err != nil {
			return err
		}
	}
	own := slices.DeleteFunc(slices.Clone(m.order.Payments), func(p *domain.Payment) bool { return p.Method != method })
	isFull := func(p *domain.Payment) bool { return p.Status == domain.PaymentPaid && p.Amount == m.order.Total }
	if i := slices.IndexFunc(own, isFull); i >= 0 {
		return checkRepeat(own[i:], amount)
	}
	if len(own) == 0 && (m.applied() != nil || m.order.Live && m.order.Status != domain.OrderHeld) {
		return m.order.Refuse("marked paid")
	}
	payment := find(own, func(p *domain.Payment) bool { return p.Status != domain.PaymentPaid })
	for _, short := range own {
		if short.Status == domain.PaymentPaid && short.Amount == arrived {
			return nil
		}
		// An earlier short payment that has not been refunded yet is part of the new amount, so its refund is dropped.
		owed := find(m.order.Refunds, func(r *domain.Refund) bool { return r.PaymentID == short.ID && r.Owed() })
		if owed != nil && m.order.Status == domain.OrderHeld {
			m.moveRefund(owed, domain.RefundReplaced)
			payment = short
		}
	}
	if payment == nil {
		payment = m.newPayment(method)
	}
	// A surplus is a payment of its own, so the total buys the order and the rest goes back.
	if err := m.receiveByHand(payment, min(arrived, m.order.Total)); err != nil || arrived <= m.order.Total {
		return err
	}
	return m.receiveByHand(m.newPayment(method), arrived-m.order.Total)
}

func (m money) receiveByHand(payment *domain.Payment, amount int64) error {
	payment.Amount, payment.Session, payment.Reference = amount, m.order.ID.String(), m.order.ID.String()
	return m.receive(payment)
}

// checkRepeat handles an order that has been marked paid in full already. It refuses an amount other than the one
// recorded.
func checkRepeat(recorded []*domain.Payment, amount *int64) error {
	var sum int64
	for _, payment := range recorded {
		if payment.Status == domain.PaymentPaid {
			sum += payment.Amount
		}
	}
	if amount != nil && *amount != sum {
		return domain.Refuse(domain.InvalidState, "payment_already_recorded", "This order's payment is already recorded, as {amount}.",
			domain.Shop{Currency: recorded[0].Currency}.Money(sum))
	}
	return nil
}
