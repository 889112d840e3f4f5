package stripe

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	sdk "github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/form"

	"seckill/domain"
	"seckill/service/payment"
	"seckill/web/assets/words"
)

const (
	// sessionLife counts from the payment's creation. It is an hour short of Stripe's maximum, to allow for clock
	// skew. It cannot follow the hold, since Stripe allows no less than 30 minutes, so the shop expires the
	// session itself when the hold ends.
	sessionLife = 23 * time.Hour
	// maxSessionKeys is how many spent idempotency keys one attempt can get past.
	maxSessionKeys = 4
)

// Start opens a Checkout session, provided that the API key also has the permissions to confirm and refund its
// payment.
func (p *Provider) Start(ctx context.Context, attempt payment.Attempt) (payment.Session, error) {
	params, err := p.sessionParams(attempt)
	if err != nil {
		return payment.Session{}, err
	}
	fault, noAnswer := p.verifyKey(ctx, trustWhilePaying)
	switch {
	case fault != nil:
		return payment.Session{}, notSetUp(fault)
	case noAnswer != nil:
		return payment.Session{}, explain(noAnswer)
	}
	session, err := p.createSession(ctx, attempt.Payment, params)
	if refused := refusal(err); refused != nil && (refused.Param == "customer_email" || strings.Contains(refused.Param, "shipping")) {
		// Stripe is stricter about these than the shop, and the payment can do without them.
		params.CustomerEmail, params.PaymentIntentData.Shipping = nil, nil
		session, err = p.createSession(ctx, attempt.Payment, params)
	}
	if err != nil {
		p.key.recheckIfRefused(err)
		return payment.Session{}, explain(err)
	}
	return payment.Session{ID: session.ID, Reference: session.ID, URL: session.URL, Test: !session.Livemode}, nil
}

// createSession derives its idempotency key from the request. So a repeat gets the same session, and a request
// with another address gets a new one. If a key is spent (see spentKey), it tries the next of a fixed series. The
// shop shows only the first session that it stores, so no other can take money.
func (p *Provider) createSession(
	ctx context.Context, asked *domain.Payment, params *sdk.CheckoutSessionCreateParams,
) (session *sdk.CheckoutSession, err error) {
	var request form.Values
	form.AppendTo(&request, params)
	digest := sha256.Sum256([]byte(request.Encode()))
	for n := range maxSessionKeys {
		params.SetIdempotencyKey(fmt.Sprintf("seckill-payment-%s-%x-%d", asked.ID, digest[:8], n))
		session, err = p.starts.V1CheckoutSessions.Create(ctx, params)
		if !spentKey(err) {
			break
		}
	}
	return session, err
}

func (p *Provider) sessionParams(attempt payment.Attempt) (*sdk.CheckoutSessionCreateParams, error) {
	asked, order := attempt.Payment, attempt.Order
	amount, exact := toStripe(asked.Amount, asked.Currency)
	if !exact {
		return nil, domain.Refuse(domain.InvalidState, "amount_too_fine",
			"Stripe cannot take so small a fraction of {currency}. Choose another way to pay.", asked.Currency)
	}
	title := fmt.Sprintf("%s order %s", p.config.ShopName(), asked.OrderID)
	language := words.Of(order.Language)
	shown := strings.NewReplacer("{shop}", p.config.ShopName(), "{order}", asked.OrderID.String()).Replace(language.StripeOrder)
	metadata := map[string]string{paymentKey: asked.ID.String()}
	params := &sdk.CheckoutSessionCreateParams{
		Mode:               sdk.String(sdk.CheckoutSessionModePayment),
		PaymentMethodTypes: sdk.StringSlice(p.config.Methods),
		LineItems: []*sdk.CheckoutSessionCreateLineItemParams{{
			Quantity: new(int64(1)),
			PriceData: &sdk.CheckoutSessionCreateLineItemPriceDataParams{
				Currency:    new(strings.ToLower(asked.Currency)),
				UnitAmount:  new(amount),
				ProductData: &sdk.CheckoutSessionCreateLineItemPriceDataProductDataParams{Name: new(goodsOf(order)), Description: new(shown)},
			},
		}},
		// The shopper pays the price that they were shown, in its currency.
		AdaptivePricing:   &sdk.CheckoutSessionCreateAdaptivePricingParams{Enabled: new(false)},
		ClientReferenceID: new(asked.OrderID.String()),
		Metadata:          metadata,
		PaymentIntentData: &sdk.CheckoutSessionCreatePaymentIntentDataParams{Description: new(title), Metadata: metadata},
		ExpiresAt:         new(asked.CreatedAt.UTC().Add(sessionLife).Unix()),
		SuccessURL:        new(attempt.ReturnURL + "?returned=1"),
		CancelURL:         new(attempt.ReturnURL),
	}
	if order.Language != "" {
		params.Locale = given(language.StripeLocale)
	}
	if to := order.Address; to != nil {
		params.CustomerEmail, params.PaymentIntentData.Shipping = given(to.Email), shippingTo(to)
	}
	if slices.Contains(p.config.Methods, "wechat_pay") {
		params.PaymentMethodOptions = &sdk.CheckoutSessionCreatePaymentMethodOptionsParams{
			WeChatPay: &sdk.CheckoutSessionCreatePaymentMethodOptionsWeChatPayParams{Client: new("web")},
		}
	}
	return params, nil
}

// goodsOf names what was bought, such as "2 × Kettle (Red)".
func goodsOf(order *domain.OrderView) string {
	name := order.Title
	if order.VariantName != "" {
		name += " (" + order.VariantName + ")"
	}
	if order.Quantity > 1 {
		name = fmt.Sprintf("%d × %s", order.Quantity, name)
	}
	return name
}

func shippingTo(to *domain.Address) *sdk.ShippingDetailsParams {
	line2 := to.Line2 + to.District // Stripe has no field for a district.
	if to.Line2 != "" && to.District != "" {
		line2 = to.Line2 + ", " + to.District
	}
	return &sdk.ShippingDetailsParams{Name: given(to.Name), Phone: given(to.Phone), Address: &sdk.AddressParams{
		Line1: given(to.Line1), Line2: given(line2), City: given(to.City),
		State: given(to.Region), PostalCode: given(to.Postcode), Country: given(to.Country),
	}}
}

// given leaves out an empty field, which Stripe would take as a request to unset it.
func given(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func notSetUp(cause error) error {
	return domain.Refuse(domain.InvalidState, "provider_not_set_up",
		"The shop's connection to Stripe is not set up correctly, so it cannot take this payment. "+
			"Nothing was charged. Pay another way, or tell the shop.").Because(cause)
}

// explain tells a shopper whether trying again can help.
func explain(err error) error {
	if ours, ok := errors.AsType[*domain.Error](err); ok {
		return ours
	}
	if isKeyRefused(err) {
		return notSetUp(err)
	}
	if statusOf(err) == http.StatusTooManyRequests {
		return busy(shortestPause)
	}
	if refused := refusal(err); refused != nil {
		return domain.Refuse(domain.InvalidState, "provider_refused", "Stripe refused to start this payment: {cause}",
			cmp.Or(refused.Msg, string(refused.Code)))
	}
	return domain.Refuse(domain.Unavailable, "provider_silent",
		"Stripe did not answer. Your order is still held: try again in a moment.").After(shortestPause).Because(err)
}
