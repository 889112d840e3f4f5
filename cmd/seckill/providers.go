package main

import (
	"errors"
	"time"

	"seckill/domain"
	"seckill/repository/kv"
	"seckill/service/payment"
)

// paymentSettings turn the ways to pay on.
type paymentSettings struct {
	BankInstructions string         `placeholder:"TEXT" help:"How to pay by bank transfer, which is offered only when this is set."`
	BankHold         time.Duration  `default:"72h" help:"How long an order waits for its transfer."`
	CheckoutURL      string         `placeholder:"URL" help:"The merchant's own checkout, to which shoppers take their holds. It turns on the method external."`
	Stripe           stripeSettings `embed:""`
}

func (s paymentSettings) checkCheckoutURL() error {
	if s.CheckoutURL == "" {
		return nil
	}
	u, ok := domain.ParseWebURL(s.CheckoutURL)
	switch {
	case !ok:
		return errors.New("must be a page's whole address, such as https://www.example.com/checkout")
	case u.User != nil:
		return errors.New("must not hold a user name or a password, since shoppers see it")
	case u.Query().Has("hold"):
		return errors.New("must not have the parameter hold, which the shop adds")
	}
	return nil
}

// providers are the ways to pay that the settings turn on.
func (a *app) providers(vaultKey []byte) (providers []payment.Provider, err error) {
	s := a.settings.Payments
	if s.CheckoutURL != "" {
		external, err := payment.NewExternal(a.Shop.PublicURL, s.CheckoutURL, vaultKey)
		if err != nil {
			return nil, err
		}
		providers = append(providers, external)
	}
	stripe, err := s.Stripe.provider(a.Shop.Currency, kv.NewTurns(a.kv), func() string { return a.Brand.Shop().Name })
	if stripe != nil {
		providers = append(providers, stripe)
	}
	if a.settings.demo {
		providers = append(providers, payment.Pretend{})
	}
	return append(providers, payment.Bank{Instructions: s.BankInstructions, Hold: s.BankHold}), err
}
