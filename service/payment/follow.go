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

// isNews spares the sale's lock the many checks that find nothing.
func (r Report) isNews(payment *domain.Payment, refunds []*domain.Refund) bool {
	return paymentRank(r.Status) > paymentRank(payment.Status) || disputeRank(r.Dispute) > disputeRank(payment.Dispute) ||
		slices.ContainsFunc(r.Refunds, func(reported domain.Refund) bool {
			refund := known(refunds, reported)
			return refund == nil && reported.Status != domain.RefundFailed || refund != nil && overtakes(reported, refund)
		})
}

// follow moves a payment's records forward to match a report.
func (m *money) follow(payment *domain.Payment, report Report) error {
	if paymentRank(report.Status) > paymentRank(payment.Status) {
		if payment.Status = report.Status; report.Status == domain.PaymentPaid {
			payment.Amount, payment.Currency, payment.Reference = report.Amount, report.Currency, cmp.Or(report.Reference, payment.Reference)
			if err := m.receive(payment); err != nil {
				return err
			}
		}
	}
	if disputeRank(report.Dispute) > disputeRank(payment.Dispute) {
		payment.Dispute = report.Dispute
		m.RecordDetail(domain.EventPaymentDisputed, m.order, &domain.Detail{Method: payment.Method, Dispute: report.Dispute})
	}
	for _, reported := range report.Refunds {
		if err := m.followRefund(payment, reported); err != nil {
			return err
		}
	}
	if err := m.UpdatePayment(payment); err != nil {
		return err
	}
	return m.trimRefunds(payment)
}

func (m *money) followRefund(payment *domain.Payment, reported domain.Refund) error {
	switch refund := known(m.refunds, reported); {
	case refund == nil && reported.Status != domain.RefundFailed:
		reported.Reason = domain.RefundAtProvider
		return m.addRefund(payment, &reported)
	case refund != nil && overtakes(reported, refund):
		refund.Reference = cmp.Or(reported.Reference, refund.Reference)
		return m.moveRefund(refund, reported.Status)
	}
	return nil
}

// trimRefunds cuts down what the shop still owes, once a refund made at the
// provider has covered some of it.
func (m *money) trimRefunds(payment *domain.Payment) error {
	for _, refund := range slices.Backward(m.refunds) {
		surplus := -m.unrefunded(payment)
		unsent := refund.Status == domain.RefundFailed || refund.Status == domain.RefundPending && refund.Reference == ""
		if surplus > 0 && refund.PaymentID == payment.ID && unsent {
			if err := m.replace(refund, refund.Amount-surplus); err != nil {
				return err
			}
		}
	}
	return nil
}

// replace owes an amount in a refund's place, under a new id: a provider answers
// a repeat of the old one as it did before.
func (m *money) replace(refund *domain.Refund, amount int64) error {
	if err := m.moveRefund(refund, domain.RefundReplaced); err != nil {
		return err
	}
	return m.owe(m.payment(refund.PaymentID), amount, refund.Reason, "")
}
