package payment

import (
	"context"

	"seckill/domain"
)

// Pretend is the test payment of the demo and of rehearsals: every attempt is paid,
// and every refund succeeds, without any money moving.
type Pretend struct{}

// Terms names the method.
func (Pretend) Terms() domain.PaymentTerms { return domain.PretendTerms() }

// Start needs nothing of the shopper.
func (Pretend) Start(_ context.Context, attempt Attempt) (Session, error) {
	reference := "test-" + attempt.Payment.ID.String()
	return Session{ID: reference, Reference: reference, Test: true}, nil
}

// Sync reports that all went well.
func (Pretend) Sync(_ context.Context, ask Ask) (Report, error) {
	report := Report{Status: domain.PaymentPaid, Amount: ask.Payment.Amount, Currency: ask.Payment.Currency, Final: true}
	for _, refund := range ask.Refunds {
		report.Refunds = append(report.Refunds, domain.Refund{ID: refund.ID, Amount: refund.Amount, Status: domain.RefundSucceeded})
	}
	return report, nil
}
