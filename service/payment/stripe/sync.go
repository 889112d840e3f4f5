package stripe

import (
	"cmp"
	"context"
	"slices"
	"strings"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/domain"
	"seckill/service/payment"
)

// pageSize is the most that Stripe lists in one reply.
const pageSize = 100

// Sync expires a session that is no longer wanted, sends refunds, and reports.
// A payment without refunds or disputes takes one call.
func (p *Provider) Sync(ctx context.Context, ask payment.Ask) (payment.Report, error) {
	client := p.urgent
	if ask.IsRoutine {
		client = p.routine
	}
	session, err := p.session(ctx, client, ask)
	switch {
	case err != nil:
		return payment.Report{}, err
	case session.Status == sdk.CheckoutSessionStatusExpired:
		return payment.Report{Status: domain.PaymentClosed}, nil
	case session.PaymentStatus != sdk.CheckoutSessionPaymentStatusPaid || session.PaymentIntent == nil:
		return payment.Report{Status: domain.PaymentOpen}, nil // A session can be complete and not yet paid.
	}

	intent := session.PaymentIntent
	charge, code := cmp.Or(intent.LatestCharge, &sdk.Charge{}), strings.ToUpper(string(intent.Currency))
	report := payment.Report{Status: domain.PaymentPaid, Amount: fromStripe(intent.AmountReceived, code), Currency: code, Reference: intent.ID}
	// A refund that has failed leaves no trace on the charge.
	if charge.AmountRefunded > 0 || ask.HasRefunds || len(ask.Refunds) > 0 {
		if report.Refunds, err = p.syncRefunds(ctx, client, intent.ID, code, ask.Refunds); err != nil {
			return payment.Report{}, err
		}
	}
	if charge.Disputed || ask.Payment.Dispute != "" {
		report.Disputes, err = p.disputes(ctx, client, intent.ID, code)
	}
	return report, err
}

// session reads a session, and expires it if it is open and no longer wanted.
func (p *Provider) session(ctx context.Context, client *sdk.Client, ask payment.Ask) (*sdk.CheckoutSession, error) {
	params := &sdk.CheckoutSessionRetrieveParams{Expand: []*string{new("payment_intent.latest_charge")}}
	session, err := client.V1CheckoutSessions.Retrieve(ctx, ask.Payment.Session, params)
	if err != nil {
		return nil, p.failed("reading the session", err)
	}
	if !ask.Close || session.Status != sdk.CheckoutSessionStatusOpen {
		return session, nil
	}
	session, err = client.V1CheckoutSessions.Expire(ctx, ask.Payment.Session, nil)
	if refusal(err) != nil { // It has ended since, perhaps because the shopper has just paid.
		ask.Close = false
		return p.session(ctx, client, ask)
	}
	if err != nil {
		return nil, p.failed("expiring the session", err)
	}
	return session, nil
}

// disputes lists a payment's disputes, oldest first.
func (p *Provider) disputes(ctx context.Context, client *sdk.Client, intent, code string) (all []domain.Dispute, err error) {
	params := &sdk.DisputeListParams{PaymentIntent: &intent, ListParams: sdk.ListParams{Limit: new(int64(pageSize))}}
	for dispute, err := range client.V1Disputes.List(ctx, params).All(ctx) {
		if err != nil {
			return nil, p.failed("listing the disputes", err)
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
