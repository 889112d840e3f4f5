package payment

import (
	"context"
	"encoding/hex"

	"seckill/domain"
)

// MarkPaid records that an order's bank transfer has arrived. It ends as any
// payment does, also when it is late or the second. Marking again does nothing.
func (s *Service) MarkPaid(ctx context.Context, actor domain.Actor, id domain.OrderID) (*domain.OrderView, error) {
	return s.change(ctx, actor, id, func(m money) error {
		payment := find(m.order.Payments, func(p *domain.Payment) bool { return p.Method == domain.BankTransfer })
		switch {
		case payment != nil && payment.Status == domain.PaymentPaid:
			return nil
		case payment == nil && (m.applied() != nil || m.order.Live && m.order.Status != domain.OrderHeld):
			return m.order.Refuse("marked paid")
		case payment == nil:
			payment = m.newPayment(domain.BankTransfer)
		}
		payment.Session, payment.Reference = id.String(), id.String()
		return m.receive(payment)
	})
}

// RefundRequest is staff's decision to give money back.
type RefundRequest struct {
	// Amount is nil for all that is left.
	Amount *int64 `json:"amount"`
	// Restock gives the order's units back, which ends it.
	Restock bool `json:"restock"`
}

// Refund gives back some or all of what paid for an order. A repeat under the
// same key does nothing.
func (s *Service) Refund(ctx context.Context, actor domain.Actor, id domain.OrderID, request RefundRequest, key []byte) (*domain.OrderView, error) {
	requestKey := hex.EncodeToString(key)
	return s.change(ctx, actor, id, func(m money) error {
		first := find(m.order.Refunds, func(r *domain.Refund) bool { return requestKey != "" && r.RequestKey == requestKey })
		if first == nil {
			return m.refund(request, requestKey)
		}
		if request.Amount != nil && *request.Amount != first.Amount {
			return domain.Refuse(domain.IdempotencyKeyReused, "This Idempotency-Key was used for another amount.")
		}
		return nil
	})
}

func (m money) refund(request RefundRequest, requestKey string) error {
	payment, status := m.applied(), m.order.Status
	running := status == domain.OrderPaid || status == domain.OrderShipped
	restock := request.Restock && m.order.Live && status != domain.OrderHeld
	var left int64
	if payment != nil {
		left = m.unrefunded(payment)
	}
	if left <= 0 && !running && !restock {
		return m.order.Refuse("refunded")
	}

	amount := left
	if request.Amount != nil {
		amount = *request.Amount
		if err := domain.CheckRange("amount", amount, min(1, left), left); err != nil {
			return err
		}
	}
	m.owe(payment, amount, domain.RefundByStaff, requestKey)
	switch {
	case restock:
		return m.tx.Restock(m.order, m.refundStatus())
	case left == 0: // The order was free.
		return m.tx.Move(m.order, m.refundStatus(), nil)
	}
	return nil
}

// ConfirmRefund records that staff have sent the money themselves: a transfer's
// refund, or one that failed at its provider.
func (s *Service) ConfirmRefund(ctx context.Context, actor domain.Actor, id domain.ID) (*domain.OrderView, error) {
	return s.changeRefund(ctx, actor, id, func(m money, refund *domain.Refund) error {
		payment := m.payment(refund.PaymentID)
		switch {
		case refund.Status == domain.RefundFailed:
			// Its provider will go on calling it failed, so the transfer is a refund of its own.
			m.moveRefund(refund, domain.RefundReplaced)
			m.addRefund(payment, &domain.Refund{Amount: refund.Amount, Status: domain.RefundSucceeded, Reason: refund.Reason})
		case refund.Status != domain.RefundPending:
		case payment.Method != domain.BankTransfer:
			return domain.Refuse(domain.InvalidState, "This refund is on its way through %s, which will confirm it.", payment.Method)
		default:
			m.moveRefund(refund, domain.RefundSucceeded)
		}
		return nil
	})
}

// RetryRefund sends a failed refund again.
func (s *Service) RetryRefund(ctx context.Context, actor domain.Actor, id domain.ID) (*domain.OrderView, error) {
	return s.changeRefund(ctx, actor, id, func(m money, refund *domain.Refund) error {
		if refund.Status != domain.RefundFailed {
			return domain.Refuse(domain.InvalidState, "This refund is %s. Only a failed one can be sent again.", refund.Status)
		}
		m.replace(refund, refund.Amount)
		return nil
	})
}

func (s *Service) changeRefund(ctx context.Context, actor domain.Actor, id domain.ID, work func(money, *domain.Refund) error) (*domain.OrderView, error) {
	refund, err := s.store.Read(ctx).Refund(id)
	if err != nil {
		return nil, err
	}
	return s.change(ctx, actor, refund.OrderID, func(m money) error {
		return work(m, find(m.order.Refunds, func(r *domain.Refund) bool { return r.ID == id }))
	})
}
