package stripe

import (
	"cmp"
	"context"
	"slices"
	"strings"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/domain"
)

// syncRefunds returns all of a payment's refunds, after sending those that Stripe
// lacks. It looks first because Stripe may forget an idempotency key after a day.
func (p *Provider) syncRefunds(
	ctx context.Context, client *sdk.Client, intent, code string, pending []*domain.Refund,
) ([]domain.Refund, error) {
	var all []domain.Refund
	params := &sdk.RefundListParams{PaymentIntent: &intent, ListParams: sdk.ListParams{Limit: new(int64(pageSize))}}
	for refund, err := range client.V1Refunds.List(ctx, params).All(ctx) {
		if err != nil {
			return nil, p.failed("listing the refunds", err)
		}
		all = append(all, readRefund(refund, code))
	}
	slices.Reverse(all) // Stripe lists the newest first.

	for _, owed := range pending {
		if slices.ContainsFunc(all, func(made domain.Refund) bool { return made.ID == owed.ID }) {
			continue
		}
		sent, err := sendRefund(ctx, client, intent, code, owed)
		if err != nil {
			return nil, p.failed("sending refund "+owed.ID.String(), err)
		}
		all = append(all, sent)
	}
	return all, nil
}

func sendRefund(ctx context.Context, client *sdk.Client, intent, code string, owed *domain.Refund) (domain.Refund, error) {
	failed := domain.Refund{ID: owed.ID, Amount: owed.Amount, Status: domain.RefundFailed}
	amount, exact := toStripe(owed.Amount, code)
	if !exact {
		failed.Failure = "Stripe cannot send this fraction of the currency."
		return failed, nil
	}
	params := &sdk.RefundCreateParams{PaymentIntent: &intent, Amount: &amount, Metadata: map[string]string{refundKey: owed.ID.String()}}
	params.SetIdempotencyKey("seckill-refund-" + owed.ID.String())

	refund, err := client.V1Refunds.Create(ctx, params)
	switch {
	case err == nil:
		return readRefund(refund, code), nil
	case refusal(err) != nil:
		failed.Failure = refusal(err).Msg
		return failed, nil //nolint:nilerr // A refusal is how this refund ended.
	case spentKey(err):
		// Stripe may still carry out a request that it answered with a server error, so a new key could pay twice.
		// The refund stays pending until Stripe lists it, or the key expires.
		return domain.Refund{ID: owed.ID, Amount: owed.Amount, Status: domain.RefundPending}, nil
	}
	return domain.Refund{}, err
}

func readRefund(refund *sdk.Refund, code string) domain.Refund {
	status, failure := domain.RefundPending, ""
	switch refund.Status {
	case sdk.RefundStatusSucceeded:
		status = domain.RefundSucceeded
	case sdk.RefundStatusFailed, sdk.RefundStatusCanceled:
		status = domain.RefundFailed
		reason := cmp.Or(string(refund.FailureReason), string(refund.Status))
		failure = "Stripe gave the reason: " + strings.ReplaceAll(reason, "_", " ") + "."
	default:
	}
	return domain.Refund{
		ID:        domain.ParseID(refund.Metadata[refundKey]),
		Reference: refund.ID,
		Amount:    fromStripe(refund.Amount, code),
		Status:    status,
		Failure:   failure,
	}
}
