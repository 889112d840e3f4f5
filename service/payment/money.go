package payment

import (
	"slices"

	"seckill/domain"
	"seckill/service/ledger"
)

// money is one order within a ledger command. Its methods are the rules for what payments and refunds do to the
// order.
type money struct {
	tx    *ledger.Tx
	order *domain.OrderView
}

func (m money) payment(id domain.ID) *domain.Payment {
	return find(m.order.Payments, func(p *domain.Payment) bool { return p.ID == id })
}

// applied returns the payment that bought the order, or nil.
func (m money) applied() *domain.Payment {
	return find(m.order.Payments, func(p *domain.Payment) bool { return p.Applied })
}

// unrefunded is what is left of a payment after all refunds, made or owed.
func (m money) unrefunded(payment *domain.Payment) int64 {
	left := payment.Amount
	for _, refund := range m.order.Refunds {
		if refund.PaymentID == payment.ID && refund.Status != domain.RefundReplaced {
			left -= refund.Amount
		}
	}
	return left
}

func (m money) newPayment(method domain.PaymentMethod) *domain.Payment {
	payment := &domain.Payment{
		ID:        m.tx.NewID(),
		OrderID:   m.order.ID,
		Method:    method,
		Status:    domain.PaymentOpen,
		Amount:    m.order.Total,
		Currency:  m.order.Currency,
		CreatedAt: m.tx.Now,
	}
	m.order.Payments = append(m.order.Payments, payment)
	return payment
}

func detailOf(payment *domain.Payment) *domain.Detail {
	return &domain.Detail{Method: payment.Method, Amount: payment.Amount, Currency: payment.Currency, Test: payment.Test}
}

// receive books a payment whose money has arrived. Either it buys the order, or
// all of it goes back.
func (m money) receive(payment *domain.Payment) error {
	payment.Status, payment.PaidAt = domain.PaymentPaid, m.tx.Now
	m.tx.Record(domain.EventPaymentReceived, m.order.Order, detailOf(payment))

	reason := domain.RefundLate
	switch {
	case payment.Amount != m.order.Total || payment.Currency != m.order.Currency:
		reason = domain.RefundWrongAmount
	case m.applied() != nil:
		reason = domain.RefundDuplicate
	case m.order.Status == domain.OrderHeld, m.order.Status == domain.OrderExpired && m.tx.MayRetake(m.order):
		payment.Applied = true
		m.order.Test = m.order.Test || payment.Test
		return m.tx.Move(m.order, domain.OrderPaid, detailOf(payment))
	}
	m.owe(payment, domain.Refund{Amount: payment.Amount, Reason: reason})
	return nil
}

// owe records that money must go back. The record commits before the provider is
// asked, so a crash half-way loses no refund and repeats none.
func (m money) owe(payment *domain.Payment, refund domain.Refund) {
	if refund.Amount > 0 {
		refund.Status = domain.RefundPending
		m.tx.RequestCheck(payment, domain.Soon, m.tx.Now)
		m.addRefund(payment, &refund)
	}
}

func (m money) addRefund(payment *domain.Payment, refund *domain.Refund) {
	refund.ID, refund.OrderID, refund.PaymentID, refund.CreatedAt = m.tx.NewID(), m.order.ID, payment.ID, m.tx.Now
	m.order.Refunds = append(m.order.Refunds, refund)
	m.tx.Record(refund.Status.Event(), m.order.Order, m.describe(refund))
}

func (m money) moveRefund(refund *domain.Refund, status domain.RefundStatus) {
	if refund.Status != status {
		refund.Status = status
		m.tx.Record(status.Event(), m.order.Order, m.describe(refund))
	}
}

func (m money) describe(refund *domain.Refund) *domain.Detail {
	detail := detailOf(m.payment(refund.PaymentID))
	detail.Amount, detail.Reason = refund.Amount, refund.Reason
	return detail
}

// refundStatus is the status of an order that ends with its money going back.
func (m money) refundStatus() domain.OrderStatus {
	if slices.ContainsFunc(m.order.Refunds, (*domain.Refund).Owed) {
		return domain.OrderRefundDue
	}
	return domain.OrderRefunded
}

// settleStatus moves an order to refund_due or refunded once all of its money is owed back or has gone back.
func (m money) settleStatus() error {
	refunds := m.order.Refunds
	ends := len(refunds) > 0
	switch m.order.Status {
	case domain.OrderHeld:
		ends = false
	case domain.OrderPaid, domain.OrderShipped:
		ends = ends && m.applied() != nil && m.applied().Amount > 0 && m.unrefunded(m.applied()) <= 0
	default:
	}
	if !ends || m.order.Status == m.refundStatus() {
		return nil
	}
	return m.tx.Move(m.order, m.refundStatus(), m.describe(refunds[len(refunds)-1]))
}
