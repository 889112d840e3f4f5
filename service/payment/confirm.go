package payment

import (
	"context"
	"errors"
	"slices"
	"unicode/utf8"

	"seckill/domain"
	"seckill/repository"
)

// maxReferenceBytes is the size of the column.
const maxReferenceBytes = 255

// checkReference trims the merchant's name for a payment or a refund in place, and refuses a faulty one.
func checkReference(reference *string, least int) error {
	if err := domain.CheckLine("reference", reference, least, maxReferenceBytes); err != nil {
		return err
	}
	if len(*reference) > maxReferenceBytes || !utf8.ValidString(*reference) {
		return domain.Invalid("reference", "reference_unfit", "must be at most {most} bytes of UTF-8", maxReferenceBytes)
	}
	return nil
}

// Confirm records that the merchant's own checkout has taken an order's total. The shop cannot send that money back,
// so it records none that would not buy the order: after any refusal, the merchant voids the charge. A repeat with
// the same reference changes nothing.
func (s *Service) Confirm(ctx context.Context, actor domain.Actor, id domain.OrderID, reference string) (*domain.OrderView, error) {
	if err := checkReference(&reference, 1); err != nil {
		return nil, err
	}
	terms := s.provider(domain.ExternalMethod).Terms()
	order, err := s.change(ctx, actor, id, func(m money) error {
		if paid := m.applied(); paid != nil && paid.Method == terms.Method && paid.Reference == reference {
			return nil
		}
		if err := m.checkConfirmable(terms); err != nil {
			return err
		}
		// A shopper who has been handed off may finish, even if the sale has stopped offering that since.
		payment := find(m.order.Payments, func(p *domain.Payment) bool { return p.Method == terms.Method })
		if payment == nil {
			if s.checkOffered(m, terms) != nil {
				return domain.Refuse(domain.InvalidState, "external_not_offered", "This order's sale does not offer an external checkout.")
			}
			payment = m.newPayment(terms.Method)
		}
		payment.Session, payment.Reference = payment.ID.String(), reference
		m.tx.ClaimReference(payment)
		return m.receive(payment)
	})
	if errors.Is(err, repository.ErrDuplicate) {
		return nil, domain.Refuse(domain.InvalidState, "reference_used", "This reference has paid for another order.").About("reference")
	}
	return order, err
}

// checkConfirmable refuses an order that an external payment would not buy. An expired one takes its units back if
// they are still free, as it would for any late payment.
func (m money) checkConfirmable(terms domain.PaymentTerms) error {
	isHeld := m.order.Status == domain.OrderHeld
	switch {
	case m.applied() != nil, m.order.Live && !isHeld:
		return domain.Refuse(domain.InvalidState, "already_paid", "This order has already been paid, and not under this reference.")
	case isHeld && m.lacksAddress(terms):
		return domain.Refuse(domain.InvalidState, "address_needed", "Give this order its address before you pay.")
	case isHeld, m.order.Status == domain.OrderExpired && !m.lacksAddress(terms) && m.tx.MayRetake(m.order):
		return nil
	}
	return domain.Refuse(domain.HoldLost, "hold_lost", "This order has lost its units, so no payment was recorded. Void the charge.")
}

// RecordRefund records money that the merchant's own checkout has given back, and moves none. A repeat with the same
// reference changes nothing, unless that is empty.
func (s *Service) RecordRefund(
	ctx context.Context, actor domain.Actor, id domain.OrderID, request RefundRequest, reference string,
) (*domain.OrderView, error) {
	if err := checkReference(&reference, 0); err != nil {
		return nil, err
	}
	if err := request.Reason.Check("reason"); err != nil {
		return nil, err
	}
	return s.ledger.ChangeParcel(ctx, actor, id, settling(func(m money) error {
		payment := m.applied()
		if payment == nil || payment.Method != domain.ExternalMethod {
			return domain.Refuse(domain.InvalidState, "not_paid_externally", "This order was not paid at an external checkout.")
		}
		refunds := slices.DeleteFunc(slices.Clone(m.order.Refunds), func(r *domain.Refund) bool { return r.PaymentID != payment.ID })
		first := find(refunds, func(r *domain.Refund) bool { return reference != "" && r.Reference == reference })
		if first == nil {
			return m.recordRefund(payment, refunds, request, reference)
		}
		if !m.isDone(request, first) {
			return domain.Refuse(domain.InvalidState, "refund_reference_used",
				"This reference was recorded with another amount, or other units.").About("reference")
		}
		return nil
	}))
}

// isDone reports whether a recorded refund has done all that a request asks.
func (m money) isDone(request RefundRequest, first *domain.Refund) bool {
	if request.Amount != nil && *request.Amount != first.Amount {
		return false
	}
	if request.RestockQuantity != nil {
		return *request.RestockQuantity <= first.Returned
	}
	return !request.Restock || !m.order.Live
}

// recordRefund settles the pending refund of the same amount, or else adds one. What the shop owes then shrinks to
// what is left of the payment.
func (m money) recordRefund(payment *domain.Payment, refunds []*domain.Refund, request RefundRequest, reference string) error {
	left := payment.Amount
	for _, refund := range refunds {
		if refund.Status == domain.RefundSucceeded {
			left -= refund.Amount
		}
	}
	if left == 0 { // There is no money to record, but units may still come back.
		return m.refund(request, "")
	}
	units, err := request.units(m.unitsLeft())
	if err != nil {
		return err
	}
	amount := left
	if units > 0 && units < m.unitsLeft() {
		amount = min(left, units*m.order.UnitPrice)
	}
	domain.Patch(&amount, request.Amount)
	if err := m.checkRefundable(amount, 1, left); err != nil {
		return err
	}
	m.tx.Explain(m.order, request.Reason)
	if owed := find(refunds, func(r *domain.Refund) bool { return r.Owed() && r.Amount == amount }); owed != nil {
		owed.Reference, owed.Returned = reference, owed.Returned+units
		m.moveRefund(owed, domain.RefundSucceeded)
	} else {
		m.addRefund(payment, &domain.Refund{
			Amount: amount, Status: domain.RefundSucceeded, Reason: domain.RefundAtProvider, Reference: reference, Returned: units,
		})
		m.trimRefunds(payment)
	}
	if units > 0 {
		return m.tx.Restock(m.order, units, m.refundStatus())
	}
	return nil
}
