package payment

import (
	"context"
	"time"

	"seckill/domain"
)

// Bank is payment by transfer. There is nobody to ask: staff mark an order paid,
// and confirm its refunds.
type Bank struct {
	Instructions string
	Hold         time.Duration
}

// Terms gives a transfer its own, longer hold.
func (b Bank) Terms() Terms { return Terms{Method: domain.BankTransfer, Manual: true, Hold: b.Hold} }

// Start tells the shopper how to pay. The reference is the order's id.
func (b Bank) Start(_ context.Context, attempt Attempt) (Session, error) {
	reference := attempt.Payment.OrderID.String()
	return Session{ID: reference, Reference: reference, Instructions: b.Instructions}, nil
}

// Sync only closes an attempt that is no longer wanted.
func (Bank) Sync(_ context.Context, ask Ask) (Report, error) {
	if ask.Close {
		return Report{Status: domain.PaymentClosed, Final: true}, nil
	}
	return Report{Status: domain.PaymentOpen, Final: true}, nil
}
