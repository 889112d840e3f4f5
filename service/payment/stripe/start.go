package stripe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/domain"
	"seckill/service/payment"
)

const (
	// sessionLife is counted from the payment's creation, and leaves an hour of
	// Stripe's longest for clocks that differ. The shop expires a session with its
	// hold; Stripe would allow no life under 30 minutes.
	sessionLife = 23 * time.Hour
	// maxSessionKeys is how many spent idempotency keys one attempt can get past.
	maxSessionKeys = 4
)

// Start opens a Checkout session.
//
// A spent key gives way to the next of a fixed series, so every repeat arrives at
// the same session. One made under a spent key is shown to nobody, and takes no money.
func (p *Provider) Start(ctx context.Context, attempt payment.Attempt) (payment.Session, error) {
	params, err := p.sessionParams(attempt)
	if err != nil {
		return payment.Session{}, err
	}
	var session *sdk.CheckoutSession
	for n := range maxSessionKeys {
		params.SetIdempotencyKey(fmt.Sprintf("seckill-payment-%s-%d", attempt.Payment.ID, n))
		if session, err = p.starts.V1CheckoutSessions.Create(ctx, params); !spentKey(err) {
			break
		}
	}
	if err != nil {
		return payment.Session{}, explain(err)
	}
	return payment.Session{ID: session.ID, Reference: session.ID, URL: session.URL}, nil
}

func (p *Provider) sessionParams(attempt payment.Attempt) (*sdk.CheckoutSessionCreateParams, error) {
	asked := attempt.Payment
	amount, exact := toStripe(asked.Amount, asked.Currency)
	if !exact {
		return nil, domain.Refuse(domain.InvalidState, "Stripe cannot take so small a fraction of %s. Choose another way to pay.", asked.Currency)
	}
	title := fmt.Sprintf("%s order %s", p.config.ShopName(), asked.OrderID)
	metadata := map[string]string{paymentKey: asked.ID.String()}
	params := &sdk.CheckoutSessionCreateParams{
		Mode:               sdk.String(sdk.CheckoutSessionModePayment),
		PaymentMethodTypes: sdk.StringSlice(p.config.Methods),
		LineItems: []*sdk.CheckoutSessionCreateLineItemParams{{
			Quantity: new(int64(1)),
			PriceData: &sdk.CheckoutSessionCreateLineItemPriceDataParams{
				Currency:    new(strings.ToLower(asked.Currency)),
				UnitAmount:  new(amount),
				ProductData: &sdk.CheckoutSessionCreateLineItemPriceDataProductDataParams{Name: new(title)},
			},
		}},
		// The shopper pays the price that they were shown, in its currency.
		AdaptivePricing:   &sdk.CheckoutSessionCreateAdaptivePricingParams{Enabled: new(false)},
		ClientReferenceID: new(asked.OrderID.String()),
		Metadata:          metadata,
		PaymentIntentData: &sdk.CheckoutSessionCreatePaymentIntentDataParams{Description: new(title), Metadata: metadata},
		ExpiresAt:         new(time.UnixMilli(int64(asked.CreatedAt)).Add(sessionLife).Unix()),
		SuccessURL:        new(attempt.ReturnURL + "?returned=1"),
		CancelURL:         new(attempt.ReturnURL),
	}
	if slices.Contains(p.config.Methods, "wechat_pay") {
		params.PaymentMethodOptions = &sdk.CheckoutSessionCreatePaymentMethodOptionsParams{
			WeChatPay: &sdk.CheckoutSessionCreatePaymentMethodOptionsWeChatPayParams{Client: new("web")},
		}
	}
	return params, nil
}

// explain tells a shopper whether trying again can help.
func explain(err error) error {
	if ours, ok := errors.AsType[*domain.Error](err); ok {
		return ours
	}
	if refused := refusal(err); refused != nil {
		return domain.Refuse(domain.InvalidState, "Stripe refused to start this payment: %s", cmp.Or(refused.Msg, string(refused.Code)))
	}
	return &domain.Error{
		Code: domain.Unavailable, Message: "Stripe did not answer. Your order is still held: try again in a moment.",
		RetryAfter: shortestPause, Cause: err,
	}
}
