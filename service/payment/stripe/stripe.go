// Package stripe takes payments through Stripe Checkout.
//
// It keeps no records. Each request is made from the payment or refund alone, so
// any process can repeat it, and Stripe recognises the repeat.
package stripe

import (
	"errors"
	"net/http"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/domain"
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
	// Rate is how many sessions a second this process may start. It may make as
	// many other calls besides.
	Rate     int
	ShopName func() string
}

// ImmediateMethods lists the payment methods that may be offered. Others can take
// days to succeed or fail, which no hold could wait for.
func ImmediateMethods() []string { return []string{"card", "alipay", "wechat_pay"} }

// Provider is Stripe as a way to pay.
type Provider struct {
	config Config
	// Each client has a pace of its own, so that neither a crowd nor a backlog of
	// checks can starve the other.
	starts, syncs *sdk.Client
}

// New returns the provider. It calls nobody yet.
func New(config Config) *Provider {
	shared := &pause{}
	client := func(patience time.Duration) *sdk.Client {
		return sdk.NewClient(config.SecretKey, sdk.WithBackends(sdk.NewBackendsWithConfig(&sdk.BackendConfig{
			URL:               new(config.APIURL),
			HTTPClient:        &http.Client{Timeout: patience + replyTimeout, Transport: newPacer(config.Rate, patience, shared)},
			MaxNetworkRetries: new(int64(0)), // The shopper and the job retry.
			EnableTelemetry:   new(false),
			LeveledLogger:     &sdk.LeveledLogger{Level: sdk.LevelNull},
		})))
	}
	return &Provider{config: config, starts: client(startPatience), syncs: client(syncPatience)}
}

// Terms names the method.
func (*Provider) Terms() domain.PaymentTerms {
	return domain.PaymentTerms{Method: "stripe", Label: "Stripe", Awaited: true}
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

// spentKey reports whether a request can get no further under its idempotency
// key: Stripe replays a fault that it stored, or knows the key with other content.
func spentKey(err error) bool {
	e, ok := errors.AsType[*sdk.Error](err)
	if !ok {
		return false
	}
	if e.HTTPStatusCode >= http.StatusInternalServerError {
		return e.LastResponse.Header.Get("Idempotent-Replayed") == "true"
	}
	return e.HTTPStatusCode == http.StatusBadRequest && e.Type == sdk.ErrorTypeIdempotency
}
