package main

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"seckill/domain"
	"seckill/repository/kv"
	"seckill/service/payment"
	"seckill/service/payment/stripe"
)

// maxStripeRate is far above any limit that Stripe grants.
const maxStripeRate = 10_000

// stripeSettings turn on payment through Stripe Checkout.
type stripeSettings struct {
	StripeSecretKey     string   `placeholder:"KEY" help:"Stripe's secret or restricted key. Stripe is offered only when this is set."`
	StripeWebhookSecret string   `placeholder:"SECRET" help:"The signing secret of the shop's webhook endpoint at Stripe."`
	StripeMethods       []string `default:"card" help:"Which of card, alipay and wechat_pay to offer. Each must be turned on at Stripe."`
	StripeRate          int      `default:"20" help:"Calls a second that the whole shop may make to each of Stripe's endpoints."`
	StripeAPIURL        string   `name:"stripe-api-url" default:"https://api.stripe.com" help:"Where Stripe's API is."`
}

// provider returns nil when Stripe is not set up.
func (s stripeSettings) provider(currency string, turns kv.Turns, shopName func() string) (payment.Provider, error) {
	config := stripe.Config{
		SecretKey:     strings.TrimSpace(s.StripeSecretKey),
		WebhookSecret: strings.TrimSpace(s.StripeWebhookSecret),
		APIURL:        strings.TrimRight(s.StripeAPIURL, "/"),
		Methods:       strings.Fields(strings.Join(s.StripeMethods, " ")),
		Rate:          s.StripeRate,
		Turns:         turns,
		Currency:      currency,
		ShopName:      shopName,
	}
	switch {
	case config.SecretKey == "" && config.WebhookSecret == "":
		return nil, nil
	case config.SecretKey == "":
		return nil, wrongSetting("stripe-secret-key", errors.New("must be set along with the webhook secret"))
	case config.WebhookSecret == "":
		return nil, wrongSetting("stripe-webhook-secret",
			errors.New("must be set along with the secret key, or anyone could sign a webhook"))
	}
	if err := errors.Join(
		wrongSetting("stripe-secret-key", stripe.CheckCurrency(currency)),
		wrongSetting("stripe-methods", checkStripeMethods(config.Methods)),
		wrongSetting("stripe-rate", domain.CheckRange("the rate", int64(config.Rate), 1, maxStripeRate)),
		wrongSetting("stripe-api-url", checkSecureURL(config.APIURL)),
	); err != nil {
		return nil, err
	}
	return stripe.New(config), nil
}

func checkStripeMethods(methods []string) error {
	allowed := stripe.ImmediateMethods()
	if len(methods) == 0 || slices.ContainsFunc(methods, func(method string) bool { return !slices.Contains(allowed, method) }) {
		return fmt.Errorf("%q must be one or more of %s", strings.Join(methods, ","), strings.Join(allowed, ", "))
	}
	return nil
}

// checkSecureURL lets a key travel in the clear only within this machine.
func checkSecureURL(text string) error {
	if u, err := url.Parse(text); err == nil && u.Host != "" {
		address, _ := netip.ParseAddr(u.Hostname())
		if u.Scheme == "https" || u.Scheme == "http" && (address.IsLoopback() || u.Hostname() == "localhost") {
			return nil
		}
	}
	return fmt.Errorf("%q must be an https URL, or an http one on loopback", text)
}
