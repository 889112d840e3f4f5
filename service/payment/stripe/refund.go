package stripe

import (
	"context"
	"fmt"
	"slices"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/domain"
)

// syncRefunds returns all of a payment's refunds, after sending those that Stripe
// lacks. It looks first because Stripe may forget an idempotency key after a day.
func (p *Provider) syncRefunds(ctx context.Context, intent, code string, pending []*domain.Refund) ([]domain.Refund, error) {
	var all []domain.Refund
	for refund, err := range p.syncs.V1Refunds.List(ctx, &sdk.RefundListParams{PaymentIntent: &intent}).All(ctx) {
		if err != nil {
			return nil, fmt.Errorf("listing its Stripe refunds: %w", err)
		}
		all = append(all, readRefund(refund, code))
	}
	slices.Reverse(all) // Stripe lists the newest first.

	for _, owed := range pending {
		if slices.ContainsFunc(all, func(made domain.Refund) bool { return made.ID == owed.ID }) {
			continue
		}
		sent, err := p.sendRefund(ctx, intent, code, owed)
		if err != nil {
			return nil, fmt.Errorf("sending refund %s to Stripe: %w", owed.ID, err)
		}
		all = append(all, sent)
	}
	return all, nil
}

func (p *Provider) sendRefund(ctx context.Context, intent, code string, owed *domain.Refund) (domain.Refund, error) {
	failed := domain.Refund{ID: owed.ID, Amount: owed.Amount, Status: domain.RefundFailed}
	amount, exact := toStripe(owed.Amount, code)
	if !exact {
		return failed, nil
	}
	params := &sdk.RefundCreateParams{PaymentIntent: &intent, Amount: &amount, Metadata: map[string]string{refundKey: owed.ID.String()}}
	params.SetIdempotencyKey("seckill-refund-" + owed.ID.String())

	refund, err := p.syncs.V1Refunds.Create(ctx, params)
	switch {
	case err == nil:
		return readRefund(refund, code), nil
	case refusal(err) != nil:
		return failed, nil //nolint:nilerr // A refusal is how this refund ended.
	case spentKey(err):
		// Stripe may yet carry out a request that it answered with a fault, so a
		// new key could pay twice. The refund waits to be listed, or for the key to lapse.
		return domain.Refund{ID: owed.ID, Amount: owed.Amount, Status: domain.RefundPending}, nil
	}
	return domain.Refund{}, err
}

func readRefund(refund *sdk.Refund, code string) domain.Refund {
	status := domain.RefundPending
	switch refund.Status {
	case sdk.RefundStatusSucceeded:
		status = domain.RefundSucceeded
	case sdk.RefundStatusFailed, sdk.RefundStatusCanceled:
		status = domain.RefundFailed
	default:
	}
	return domain.Refund{ID: domain.ParseID(refund.Metadata[refundKey]), Reference: refund.ID, Amount: fromStripe(refund.Amount, code), Status: status}
}
