package payment

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"

	"seckill/domain"
)

// RefundRequest is staff's decision to give money back.
type RefundRequest struct {
	// Amount, if nil, is all that has not been refunded yet or, when only some units are restocked, their price.
	// It then leaves out the shipping fee while a joined order relies on that.
	Amount *int64 `json:"amount"`
	// Restock puts all the order's units back on sale, which ends it. RestockQuantity puts back so many.
	Restock         bool   `json:"restock"`
	RestockQuantity *int64 `json:"restock_quantity"`
	// Reason goes to the shopper.
	Reason domain.Remark `json:"-"`
}

// repeats reports whether the request could be the one that made a refund.
func (r RefundRequest) repeats(first *domain.Refund) bool {
	if r.Amount != nil && *r.Amount != first.Amount {
		return false
	}
	if r.RestockQuantity != nil {
		return *r.RestockQuantity == first.Returned
	}
	return r.Restock == (first.Returned > 0)
}

// Refund gives back some or all of what paid for an order. A repeat under the
// same key does nothing.
func (s *Service) Refund(
	ctx context.Context, actor domain.Actor, id domain.OrderID, request RefundRequest, key []byte,
) (*domain.OrderView, error) {
	if err := request.Reason.Check("reason"); err != nil {
		return nil, err
	}
	requestKey := hex.EncodeToString(key)
	return s.ledger.ChangeParcel(ctx, actor, id, settling(func(m money) error {
		first := find(m.order.Refunds, func(r *domain.Refund) bool { return requestKey != "" && r.RequestKey == requestKey })
		if first == nil {
			return m.refund(request, requestKey)
		}
		// A first request to restock an order that had no units left recorded none as returned.
		hadNothingToRestock := request.Restock && first.Returned == 0 && !m.order.Live
		if !request.repeats(first) && !hadNothingToRestock {
			return domain.Refuse(domain.IdempotencyKeyReused, "key_used_for_other_refund",
				"This Idempotency-Key was used for another amount, or other units.")
		}
		return nil
	}))
}

// refundable returns what is left of the payment that bought the order, and how much of that goes back by default.
func (m money) refundable() (left, usual int64) {
	if payment := m.applied(); payment != nil {
		left = max(0, m.unrefunded(payment)-m.order.ChargedBack(payment))
	}
	m.order.SetParcel(m.tx.Siblings(m.order))
	if len(m.order.JoinedOrders) > 0 {
		return left, max(0, left-m.order.Shipping)
	}
	return left, left
}

// unitsLeft counts the units that a refund could put back on sale.
func (m money) unitsLeft() int64 {
	if !m.order.Live || m.order.Status == domain.OrderHeld {
		return 0
	}
	return m.order.Quantity - m.order.Returned
}

func (m money) refund(request RefundRequest, requestKey string) error {
	if m.tx.Sale.OnHold { // The lost commits may include a refund of this order.
		return domain.ShopOnHold()
	}
	status := m.order.Status
	isSold := status == domain.OrderPaid || status == domain.OrderShipped
	left, usual := m.refundable()
	unitsLeft := m.unitsLeft()
	units, err := request.units(unitsLeft)
	if err != nil {
		return err
	}
	if units == 0 && !isSold && (left == 0 || usual == 0 && request.Amount == nil) {
		return m.order.Refuse("refunded")
	}
	amount := usual
	if units > 0 && units < unitsLeft {
		if usual == 0 { // Only a refund stores the idempotency key, so without one a retry would restock again.
			return domain.Invalid("restock_quantity", "restock_all_units",
				"must be all {units} units, as there is no money left to refund", unitsLeft)
		}
		amount = min(usual, units*m.order.UnitPrice)
	}
	if request.Amount != nil {
		amount = *request.Amount
		if err := m.checkRefundable(amount, min(1, usual), left); err != nil {
			return err
		}
	}
	m.tx.Explain(m.order, request.Reason)
	m.owe(m.applied(), domain.Refund{Amount: amount, Reason: domain.RefundByStaff, RequestKey: requestKey, Returned: units})
	if units > 0 {
		return m.tx.Restock(m.order, units, m.refundStatus())
	}
	// The order also ends if it was free, if a dispute has taken its money, or if only a shared fee stays.
	if isSold && (left == 0 || usual <= amount && amount < left) {
		return m.tx.Move(m.order, m.refundStatus(), nil)
	}
	return nil
}

// checkRefundable is CheckRange, worded in money. The refusal's parameters stay in minor units.
func (m money) checkRefundable(amount, least, left int64) error {
	err := domain.CheckRange("amount", amount, least, left)
	if refusal, refused := errors.AsType[*domain.Error](err); refused {
		shop := domain.Shop{Currency: m.order.Currency}
		refusal.Message = fmt.Sprintf("amount must be from %s to %s, which is what is left to refund.",
			shop.Money(least), shop.Money(left))
	}
	return err
}

// units returns how many of an order's units the request puts back.
func (r RefundRequest) units(left int64) (int64, error) {
	switch {
	case r.RestockQuantity != nil:
		return *r.RestockQuantity, domain.CheckRange("restock_quantity", *r.RestockQuantity, 0, left)
	case r.Restock:
		return left, nil
	}
	return 0, nil
}

// ConfirmRefund records that staff have sent the money themselves: the refund of a transfer or of
// an external payment, or one that failed at its provider.
func (s *Service) ConfirmRefund(ctx context.Context, actor domain.Actor, id domain.ID) (*domain.OrderView, error) {
	return s.changeRefund(ctx, actor, id, func(m money, refund *domain.Refund) error {
		payment := m.payment(refund.PaymentID)
		switch {
		case refund.Status == domain.RefundFailed:
			// Its provider will go on calling it failed, so the transfer is a refund of its own.
			m.moveRefund(refund, domain.RefundReplaced)
			m.addRefund(payment, &domain.Refund{Amount: refund.Amount, Status: domain.RefundSucceeded, Reason: refund.Reason})
		case refund.Status != domain.RefundPending:
		case !s.isRecorded(payment.Method):
			return domain.Refuse(domain.InvalidState, "refund_with_provider",
				"This refund is on its way through {method}, which will confirm it.", payment.Method)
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
			return domain.Refuse(domain.InvalidState, "refund_not_failed",
				"This refund is {status}. Only a failed one can be sent again.", refund.Status)
		}
		m.replace(refund, refund.Amount)
		return nil
	})
}

func (s *Service) changeRefund(
	ctx context.Context, actor domain.Actor, id domain.ID, work func(money, *domain.Refund) error,
) (*domain.OrderView, error) {
	refund, err := s.store.Read(ctx).Refund(id)
	if err != nil {
		return nil, err
	}
	return s.change(ctx, actor, refund.OrderID, func(m money) error {
		return work(m, find(m.order.Refunds, func(r *domain.Refund) bool { return r.ID == id }))
	})
}
