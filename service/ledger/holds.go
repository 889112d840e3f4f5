package ledger

import (
	"time"

	"seckill/domain"
)

// maxConfirming bounds how long a lapsed hold waits for its provider's answer. Money that is found after
// that counts as a late payment.
const maxConfirming = 10 * time.Minute

// SetHold moves the end of a held order's hold.
func (tx *Tx) SetHold(order *domain.OrderView, until domain.Time) error {
	if order.Status != domain.OrderHeld {
		return order.Refuse("extended")
	}
	if until == order.ExpiresAt {
		return nil
	}
	order.ExpiresAt = until
	order.Confirming = order.IsConfirmingAt(tx.Now)
	putWithUndo(tx, tx.changes.Holds, order.ID, until)
	if order.ConfirmBy != 0 && until > tx.Now {
		tx.setConfirmBy(order, 0)
	}
	tx.Record(domain.EventHoldExtended, order.Order, &domain.Detail{ExpiresAt: until})
	return nil
}

// Expire ends a hold whose time is up, and leaves any other order as it is. If a payment page may have taken money, it
// first requests a payment check, and the hold lasts until the answer.
func (tx *Tx) Expire(order *domain.OrderView) error {
	if order.Status != domain.OrderHeld || order.ExpiresAt > tx.Now || tx.Sale.OnHold {
		return nil
	}
	awaited := order.AwaitedPayments()
	if len(awaited) == 0 || order.ConfirmBy != 0 && order.ConfirmBy <= tx.Now {
		return tx.Move(order, domain.OrderExpired, nil)
	}
	if order.ConfirmBy == 0 {
		tx.setConfirmBy(order, tx.Now.Add(maxConfirming))
		tx.Record(domain.EventHoldConfirming, order.Order, nil)
		for _, payment := range awaited {
			tx.RequestCheck(payment, domain.Urgent, tx.Now)
		}
	}
	return nil
}

func (tx *Tx) setConfirmBy(order *domain.OrderView, at domain.Time) {
	order.ConfirmBy = at
	putWithUndo(tx, tx.changes.ConfirmBy, order.ID, at)
}

// RequestCheck schedules a call that asks a payment's provider how it stands. The call is due at the given time, or earlier
// if one is already scheduled.
func (tx *Tx) RequestCheck(payment *domain.Payment, priority domain.Priority, at domain.Time) {
	check := &domain.PaymentCheck{ID: payment.ID, OrderID: payment.OrderID, Priority: priority, Progress: domain.Due(at)}
	tx.changes.Checks = append(tx.changes.Checks, check)
}
