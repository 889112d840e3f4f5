package payment

import (
	"slices"

	"seckill/domain"
	"seckill/service/ledger"
)

// money is one order with its payments and refunds, under its sale's lock. Every
// rule about what money does to an order is here.
type money struct {
	*ledger.Tx
	service  *Service
	order    *domain.Order
	payments []*domain.Payment
	refunds  []*domain.Refund
}

func (m *money) payment(id domain.ID) *domain.Payment {
	return find(m.payments, func(p *domain.Payment) bool { return p.ID == id })
}

// applied returns the payment that bought the order, or nil.
func (m *money) applied() *domain.Payment {
	return find(m.payments, func(p *domain.Payment) bool { return p.Applied })
}

// unrefunded is what is left of a payment after all refunds, made or owed.
func (m *money) unrefunded(payment *domain.Payment) int64 {
	left := payment.Amount
	for _, refund := range m.refunds {
		if refund.PaymentID == payment.ID && refund.Status != domain.RefundReplaced {
			left -= refund.Amount
		}
	}
	return left
}

func (m *money) newPayment(method domain.PaymentMethod) *domain.Payment {
	payment := &domain.Payment{
		ID: m.service.store.NewID(), OrderID: m.order.ID, Method: method, Status: domain.PaymentOpen,
		Amount: m.order.Total, Currency: m.service.shop.Currency, CreatedAt: m.Now,
	}
	m.payments = append(m.payments, payment)
	return payment
}

// receive books a payment whose money has arrived. Either it buys the order, or
// all of it goes back.
func (m *money) receive(payment *domain.Payment) (err error) {
	payment.Status, payment.PaidAt = domain.PaymentPaid, m.Now
	detail := &domain.Detail{Method: payment.Method, Amount: payment.Amount, Currency: payment.Currency}
	m.RecordDetail(domain.EventPaymentReceived, m.order, detail)

	reason := domain.RefundLate
	switch {
	case payment.Amount != m.order.Total || payment.Currency != m.service.shop.Currency:
		reason = domain.RefundWrongAmount
	case m.applied() != nil:
		reason = domain.RefundDuplicate
	case m.order.Status == domain.OrderHeld:
		payment.Applied = true
	case m.order.Status == domain.OrderExpired:
		if payment.Applied, err = m.Retake(m.order); err != nil {
			return err
		}
	}
	if err := m.UpdatePayment(payment); err != nil {
		return err
	}
	if !payment.Applied {
		return m.owe(payment, payment.Amount, reason, "")
	}
	if err := m.Move(domain.OrderPaid, m.order, detail); err != nil {
		return err
	}
	return m.ScheduleOpenChecks([]domain.OrderID{m.order.ID}, m.Now) // Other attempts must close.
}

// owe records that money must go back. The record commits before the provider is
// asked, so a crash half-way loses no refund and repeats none.
func (m *money) owe(payment *domain.Payment, amount int64, reason domain.RefundReason, requestKey string) error {
	if amount <= 0 {
		return nil
	}
	m.AfterCommit(m.service.bell.Ring)
	if err := m.ScheduleCheck(payment.ID, urgently); err != nil {
		return err
	}
	return m.addRefund(payment, &domain.Refund{Amount: amount, Status: domain.RefundPending, Reason: reason, RequestKey: requestKey})
}

func (m *money) addRefund(payment *domain.Payment, refund *domain.Refund) error {
	refund.ID, refund.OrderID, refund.PaymentID, refund.CreatedAt = m.service.store.NewID(), m.order.ID, payment.ID, m.Now
	m.refunds = append(m.refunds, refund)
	m.RecordDetail(refund.Status.Event(), m.order, m.describe(refund))
	return m.InsertRefund(refund)
}

func (m *money) moveRefund(refund *domain.Refund, status domain.RefundStatus) error {
	if refund.Status != status {
		refund.Status = status
		m.RecordDetail(status.Event(), m.order, m.describe(refund))
	}
	return m.UpdateRefund(refund)
}

func (m *money) describe(refund *domain.Refund) *domain.Detail {
	payment := m.payment(refund.PaymentID)
	return &domain.Detail{Method: payment.Method, Amount: refund.Amount, Currency: payment.Currency, Reason: refund.Reason}
}

// refundStatus is the status of an order that ends with its money going back.
func (m *money) refundStatus() domain.OrderStatus {
	if slices.ContainsFunc(m.refunds, (*domain.Refund).Owed) {
		return domain.OrderRefundDue
	}
	return domain.OrderRefunded
}

// settleStatus ends an order whose money has all gone back, or is to.
func (m *money) settleStatus() error {
	ends := len(m.refunds) > 0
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
	return m.Move(m.refundStatus(), m.order, m.describe(m.refunds[len(m.refunds)-1]))
}
