package payment

import (
	"cmp"
	"slices"

	"seckill/domain"
)

// Two checks can overlap, so a report may be older than the records. Statuses
// therefore only move forward, in these orders.

func paymentRank(s domain.PaymentStatus) int {
	return slices.Index([]domain.PaymentStatus{domain.PaymentOpen, domain.PaymentClosed, domain.PaymentPaid}, s)
}

func disputeRank(d domain.Dispute) int {
	return slices.Index([]domain.Dispute{"", domain.DisputeOpen, domain.DisputeLost, domain.DisputeWon}, d)
}

// overtakes reports whether the provider's word on a refund is news.
func overtakes(reported domain.Refund, known *domain.Refund) bool {
	switch known.Status {
	case domain.RefundPending:
		return reported.Status != known.Status || reported.Reference != known.Reference
	case domain.RefundSucceeded:
		return reported.Status == domain.RefundFailed
	case domain.RefundReplaced:
		// It was on its way when another took its place.
		return reported.Status == domain.RefundSucceeded && known.Reference == ""
	default:
		return false
	}
}

func known(refunds []*domain.Refund, reported domain.Refund) *domain.Refund {
	return find(refunds, func(r *domain.Refund) bool {
		return r.ID == reported.ID || r.Reference != "" && r.Reference == reported.Reference
	})
}

// follow moves a payment's records forward to match a report.
func (m money) follow(payment *domain.Payment, report Report) error {
	if paymentRank(report.Status) > paymentRank(payment.Status) {
		payment.Status = report.Status
		if report.Status == domain.PaymentPaid {
			payment.Amount, payment.Currency, payment.Reference = report.Amount, report.Currency, cmp.Or(report.Reference, payment.Reference)
			if err := m.receive(payment); err != nil {
				return err
			}
		}
	}
	if disputeRank(report.Dispute) > disputeRank(payment.Dispute) {
		payment.Dispute = report.Dispute
		m.tx.Record(domain.EventPaymentDisputed, m.order.Order, &domain.Detail{Method: payment.Method, Dispute: report.Dispute})
	}
	for _, reported := range report.Refunds {
		m.followRefund(payment, reported)
	}
	m.trimRefunds(payment)
	return nil
}

func (m money) followRefund(payment *domain.Payment, reported domain.Refund) {
	switch refund := known(m.order.Refunds, reported); {
	case refund == nil && reported.Status != domain.RefundFailed:
		reported.Reason = domain.RefundAtProvider
		m.addRefund(payment, &reported)
	case refund != nil && overtakes(reported, refund):
		refund.Reference = cmp.Or(reported.Reference, refund.Reference)
		m.moveRefund(refund, reported.Status)
	}
}

// trimRefunds cuts down what the shop still owes, once a refund made at the
// provider has covered some of it.
func (m money) trimRefunds(payment *domain.Payment) {
	for _, refund := range slices.Backward(m.order.Refunds) {
		surplus := -m.unrefunded(payment)
		unsent := refund.Status == domain.RefundFailed || refund.Status == domain.RefundPending && refund.Reference == ""
		if surplus > 0 && refund.PaymentID == payment.ID && unsent {
			m.replace(refund, refund.Amount-surplus)
		}
	}
}

// replace owes an amount in a refund's place, under a new id: a provider answers
// a repeat of the old one as it did before.
func (m money) replace(refund *domain.Refund, amount int64) {
	m.moveRefund(refund, domain.RefundReplaced)
	m.owe(m.payment(refund.PaymentID), amount, refund.Reason, "")
}
