package payment

import (
	"cmp"
	"fmt"
	"slices"

	"seckill/domain"
)

// Two checks can overlap, so a report may be older than the records. Statuses
// therefore only move forward, in this order.

func paymentRank(s domain.PaymentStatus) int {
	return slices.Index([]domain.PaymentStatus{domain.PaymentOpen, domain.PaymentClosed, domain.PaymentPaid}, s)
}

// overtakes reports whether the provider's report of a refund is newer than the record.
func overtakes(reported domain.Refund, known *domain.Refund) bool {
	switch known.Status {
	case domain.RefundPending:
		return reported.Status != known.Status || reported.Reference != known.Reference
	case domain.RefundSucceeded:
		return reported.Status == domain.RefundFailed
	case domain.RefundReplaced:
		// The provider had already got it when another refund replaced it.
		return reported.Status == domain.RefundSucceeded && known.Reference == ""
	default:
		return false
	}
}

// known returns the shop's record of a reported refund, or nil.
func known(refunds []*domain.Refund, reported domain.Refund) *domain.Refund {
	return find(refunds, func(r *domain.Refund) bool {
		return r.ID == reported.ID || r.Reference != "" && r.Reference == reported.Reference
	})
}

// follow moves a payment's records forward to match a report. asked is when the report was requested.
func (m money) follow(payment *domain.Payment, report Report, asked domain.Time) error {
	if paymentRank(report.Status) > paymentRank(payment.Status) {
		payment.Status = report.Status
		if report.Status == domain.PaymentPaid {
			payment.Amount, payment.Currency = report.Amount, report.Currency
			payment.Reference = cmp.Or(report.Reference, payment.Reference)
			if err := m.receive(payment); err != nil {
				return err
			}
		}
	}
	for _, reported := range report.Disputes {
		m.followDispute(payment, reported, asked)
	}
	for _, reported := range report.Refunds {
		m.followRefund(payment, reported)
	}
	m.trimRefunds(payment)
	return nil
}

// followDispute goes by the time of the report and not by rank, since a dispute can reopen, or be won after it was
// lost.
func (m money) followDispute(payment *domain.Payment, reported domain.Dispute, asked domain.Time) {
	dispute := find(m.order.Disputes, func(d *domain.Dispute) bool {
		return d.PaymentID == payment.ID && (d.Reference == reported.Reference || d.Reference == "")
	})
	if dispute == nil {
		dispute = &domain.Dispute{ID: m.tx.NewID(), OrderID: m.order.ID, PaymentID: payment.ID}
		m.order.Disputes = append(m.order.Disputes, dispute)
	}
	if asked < dispute.ChangedAt {
		return
	}
	dispute.Reference, dispute.Amount = reported.Reference, reported.Amount
	if dispute.Status == reported.Status {
		return
	}
	dispute.Status, dispute.ChangedAt = reported.Status, asked
	payment.Dispute = m.order.WorstDispute(payment)
	detail := detailOf(payment)
	detail.Amount, detail.Dispute = dispute.Amount, dispute.Status
	m.tx.Record(domain.EventPaymentDisputed, m.order.Order, detail)
}

func (m money) followRefund(payment *domain.Payment, reported domain.Refund) {
	switch refund := known(m.order.Refunds, reported); {
	case refund == nil && reported.Status != domain.RefundFailed:
		reported.Reason = domain.RefundAtProvider
		m.addRefund(payment, &reported)
	case refund != nil && overtakes(reported, refund):
		refund.Reference = cmp.Or(reported.Reference, refund.Reference)
		refund.Failure = fmt.Sprintf("%.*s", domain.MaxRefundFailure, reported.Failure)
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

// replace supersedes a refund by a new one of an amount. The new one needs its own id, since the id is the
// idempotency key, and a provider answers a repeat as it did before.
func (m money) replace(refund *domain.Refund, amount int64) {
	m.moveRefund(refund, domain.RefundReplaced)
	m.owe(m.payment(refund.PaymentID), domain.Refund{Amount: amount, Reason: refund.Reason})
}
