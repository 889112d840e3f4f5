// Package stripe takes payments through Stripe Checkout.
//
// It keeps no records. Each request is made from the payment or refund alone, so
// any process can repeat it, and Stripe recognises the repeat.
package stripe

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/domain"
	"seckill/repository/kv"
)

// The names of our ids in Stripe's metadata.
const (
	paymentKey = "seckill_payment"
	refundKey  = "seckill_refund"
)

const (
	// A call waits this long for its turn: briefly if a shopper is watching.
	startPatience = 2 * time.Second
	syncPatience  = 5 * time.Second
	// replyTimeout can be short because every call may be repeated.
	replyTimeout = 6 * time.Second
)

// Config is how to reach one Stripe account.
type Config struct {
	SecretKey, WebhookSecret, APIURL string
	// Methods are some of those that ImmediateMethods lists.
	Methods []string
	// Rate is how many calls a second each endpoint may get from all who share the Turns.
	Rate  int
	Turns kv.Turns
	// Currency is the shop's, and must pass CheckCurrency.
	Currency string
	ShopName func() string
}

// ImmediateMethods lists the payment methods that may be offered. Others can take
// days to succeed or fail, which no hold could wait for.
func ImmediateMethods() []string { return []string{"card", "alipay", "wechat_pay"} }

// Provider is Stripe as a way to pay.
type Provider struct {
	config Config
	// The first three clients differ in how they wait for the rate limit. The few calls that probe the key are not
	// limited.
	starts, urgent, routine, probes *sdk.Client
	key                             keyStatus
}

// New returns the provider. It calls nobody yet.
func New(config Config) *Provider {
	client := func(transport http.RoundTripper, timeout time.Duration) *sdk.Client {
		return sdk.NewClient(config.SecretKey, sdk.WithBackends(sdk.NewBackendsWithConfig(&sdk.BackendConfig{
			URL:               new(config.APIURL),
			HTTPClient:        &http.Client{Timeout: timeout, Transport: transport},
			MaxNetworkRetries: new(int64(0)), // The shopper and the job retry.
			EnableTelemetry:   new(false),
			LeveledLogger:     &sdk.LeveledLogger{Level: sdk.LevelNull},
		})))
	}
	paced := func(patience time.Duration, isRoutine bool) *sdk.Client {
		return client(pacer{config.Turns, time.Second / time.Duration(config.Rate), patience, isRoutine}, patience+replyTimeout)
	}
	return &Provider{
		config:  config,
		starts:  paced(startPatience, false),
		urgent:  paced(syncPatience, false),
		routine: paced(syncPatience, true),
		probes:  client(http.DefaultTransport, replyTimeout),
	}
}

// Terms says that an expiring hold waits for Stripe's answer, and gives Stripe's limits in the shop's currency.
func (p *Provider) Terms() domain.PaymentTerms {
	code := p.config.Currency
	return domain.PaymentTerms{
		Method:  "stripe",
		Label:   "Stripe",
		Awaited: true,
		Minimum: minimum(code),
		Maximum: maximum(code),
		Step:    step(code),
	}
}

// refusal returns the error if it is Stripe's final no to the request itself. Any
// other error leaves it open whether the request has been, or will be, carried out.
func refusal(err error) *sdk.Error {
	e, ok := errors.AsType[*sdk.Error](err)
	if !ok || e.Type == sdk.ErrorTypeIdempotency || e.Code == sdk.ErrorCodeRateLimit {
		return nil
	}
	if e.HTTPStatusCode != http.StatusBadRequest && e.HTTPStatusCode != http.StatusPaymentRequired {
		return nil
	}
	return e
}

// spentKey reports whether Stripe has stored a server error under a request's idempotency key, and will replay it
// to every retry.
func spentKey(err error) bool {
	e, ok := errors.AsType[*sdk.Error](err)
	return ok && e.HTTPStatusCode >= http.StatusInternalServerError && e.LastResponse.Header.Get("Idempotent-Replayed") == "true"
}

// statusOf is the status of Stripe's error, and 0 for any other.
func statusOf(err error) int {
	if e, ok := errors.AsType[*sdk.Error](err); ok {
		return e.HTTPStatusCode
	}
	return 0
}

// failed wraps an error with the step that failed, and puts Stripe's message in place of the JSON that the library
// would print.
func (p *Provider) failed(step string, err error) error {
	e, ok := errors.AsType[*sdk.Error](err)
	if !ok {
		return fmt.Errorf("%s: %w", step, err)
	}
	p.key.recheckIfRefused(err)
	return &domain.Failure{
		Cause:       fmt.Errorf("%s: Stripe answered %d: %s", step, e.HTTPStatusCode, e.Msg),
		IsPermanent: e.Code == sdk.ErrorCodeResourceMissing, // It belongs to another account, or to a sandbox.
	}
}
