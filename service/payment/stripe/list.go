package stripe

import (
	"context"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/domain"
	"seckill/service/payment"
)

// List returns the sessions that any Seckill has started in this account, but not the expired ones.
func (p *Provider) List(ctx context.Context, since domain.Time) (listed []payment.Listed, err error) {
	params := &sdk.CheckoutSessionListParams{
		ListParams:   sdk.ListParams{Limit: new(int64(pageSize))},
		CreatedRange: &sdk.RangeQueryParams{GreaterThanOrEqual: since.UTC().Unix()},
	}
	for session, err := range p.urgent.V1CheckoutSessions.List(ctx, params).All(ctx) {
		if err != nil {
			return nil, p.failed("listing the sessions", err)
		}
		if id := domain.ParseID(session.Metadata[paymentKey]); id != 0 && session.Status != sdk.CheckoutSessionStatusExpired {
			listed = append(listed, payment.Listed{
				PaymentID: id,
				Session:   session.ID,
				ReturnURL: session.CancelURL,
				CreatedAt: domain.Time(0).Add(time.Duration(session.Created) * time.Second),
				Test:      !session.Livemode,
			})
		}
	}
	return listed, nil
}
