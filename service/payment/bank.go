package payment

import (
	"context"
	"time"

	"seckill/domain"
)

// BankTransfer is the method of Bank.
const BankTransfer domain.PaymentMethod = "bank_transfer"

// Bank is payment by bank transfer. It has no API to ask: staff mark an order paid, and confirm its refunds.
type Bank struct {
	Instructions string
	Hold         time.Duration
}

// Terms gives a transfer its own, longer hold. Without instructions shoppers are not
// offered it, but staff can still record one.
func (b Bank) Terms() domain.PaymentTerms {
	return domain.PaymentTerms{
		Method: BankTransfer, Label: "Bank transfer", Manual: true, StaffOnly: b.Instructions == "", HoldSeconds: int64(b.Hold.Seconds()),
	}
}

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
