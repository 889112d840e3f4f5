package ops

import (
	"fmt"
	"slices"

	"seckill/domain"
	"seckill/repository"
)

// auditMoney accounts for each payment received: it bought goods, or it has gone
// back, or a refund for it is on record.
func auditMoney(report *AuditReport, read repository.Reader) error {
	unpaid := []domain.OrderStatus{domain.OrderHeld, domain.OrderExpired, domain.OrderCancelled}
	return read.PaymentTallies(0, func(t repository.PaymentTally) {
		where := fmt.Sprintf("sale %s, order %s, payment %s", t.OrderID.Sale(), t.OrderID, t.ID)
		money := domain.Shop{Currency: t.Currency}.Format
		promised, kept := t.Refunded+t.Pending+t.Failed, t.Amount-t.Refunded
		switch {
		case promised > t.Amount:
			report.breach("%s: its refunds come to %s, but only %s was paid", where, money(promised), money(t.Amount))
		case t.Applied && slices.Contains(unpaid, t.Status):
			report.breach("%s: it paid for an order that is %s", where, t.Status)
		case !t.Applied && promised < t.Amount:
			report.breach("%s: %s is kept without goods, and no refund is on record", where, money(t.Amount-promised))
		case t.Applied && t.Live && t.Status == domain.OrderRefunded && kept > 0 && (!t.MayShareFee || kept > t.Shipping+t.Lost):
			report.breach("%s: its order counts as refunded, but %s has not gone back", where, money(kept))
		// The goods came back, and the shop kept no more than the shipping fee.
		case t.Applied && !t.Live && t.Pending+t.Failed == 0 && kept <= t.Shipping+t.Lost:
		case kept > 0 && (!t.Applied || !t.Live):
			report.exception("%s: money without goods: %s has not gone back", where, money(kept))
		}
		if t.Failed > 0 {
			report.exception("%s: a refund of %s failed", where, money(t.Failed))
		}
		if t.Dispute == domain.DisputeOpen || t.Dispute == domain.DisputeLost {
			report.exception("%s: its dispute is %s", where, t.Dispute)
		}
	})
}

// auditPaymentChecks names the payments whose provider cannot be asked how they stand.
func auditPaymentChecks(report *AuditReport, read repository.Reader) error {
	const most = 100
	checks, err := read.FailingChecks(most)
	for _, c := range checks {
		state := "keeps failing"
		if c.Status == domain.DeliveryParked {
			state = "was given up"
		}
		report.exception("sale %s, order %s, payment %s: its check %s: %s", c.OrderID.Sale(), c.OrderID, c.ID, state, c.LastError)
	}
	return err
}
