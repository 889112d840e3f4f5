package stripe

import (
	"context"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/domain"
	"seckill/service/payment"
)

// Sync expires a session that is no longer wanted, sends refunds, and reports.
func (p *Provider) Sync(ctx context.Context, ask payment.Ask) (payment.Report, error) {
	session, err := p.session(ctx, ask)
	switch {
	case err != nil:
		return payment.Report{}, fmt.Errorf("reading its Stripe session: %w", err)
	case session.Status == sdk.CheckoutSessionStatusExpired:
		return payment.Report{Status: domain.PaymentClosed}, nil
	case session.PaymentStatus != sdk.CheckoutSessionPaymentStatusPaid || session.PaymentIntent == nil:
		return payment.Report{Status: domain.PaymentOpen}, nil // Complete is not yet paid.
	}

	intent := session.PaymentIntent
	code := strings.ToUpper(string(intent.Currency))
	report := payment.Report{Status: domain.PaymentPaid, Amount: fromStripe(intent.AmountReceived, code), Currency: code, Reference: intent.ID}
	if report.Refunds, err = p.syncRefunds(ctx, intent.ID, code, ask.Refunds); err != nil {
		return payment.Report{}, err
	}
	if intent.LatestCharge != nil && intent.LatestCharge.Disputed {
		report.Disputes, err = p.disputes(ctx, intent.ID, code)
	}
	return report, err
}

// session reads a session, after expiring it if asked. Stripe refuses to expire
// one that has ended, perhaps because the shopper has just paid.
func (p *Provider) session(ctx context.Context, ask payment.Ask) (*sdk.CheckoutSession, error) {
	sessions, id := p.syncs.V1CheckoutSessions, ask.Payment.Session
	if ask.Close && ask.Payment.Status == domain.PaymentOpen {
		if session, err := sessions.Expire(ctx, id, nil); refusal(err) == nil {
			return session, err
		}
	}
	return sessions.Retrieve(ctx, id, &sdk.CheckoutSessionRetrieveParams{Expand: []*string{new("payment_intent.latest_charge")}})
}

// disputes lists a payment's disputes, oldest first.
func (p *Provider) disputes(ctx context.Context, intent, code string) (all []domain.Dispute, err error) {
	for dispute, err := range p.syncs.V1Disputes.List(ctx, &sdk.DisputeListParams{PaymentIntent: &intent}).All(ctx) {
		if err != nil {
			return nil, fmt.Errorf("listing its Stripe disputes: %w", err)
		}
		status := domain.DisputeOpen
		switch dispute.Status {
		case sdk.DisputeStatusWon, sdk.DisputeStatusWarningClosed, sdk.DisputeStatusPrevented:
			status = domain.DisputeWon
		case sdk.DisputeStatusLost:
			status = domain.DisputeLost
		default:
		}
		all = append(all, domain.Dispute{Reference: dispute.ID, Amount: fromStripe(dispute.Amount, code), Status: status})
	}
	slices.Reverse(all)
	return all, nil
}
