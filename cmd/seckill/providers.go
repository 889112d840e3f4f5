package main

import (
	"time"

	"seckill/repository/kv"
	"seckill/service/payment"
)

// paymentSettings turn the ways to pay on.
type paymentSettings struct {
	BankInstructions string         `placeholder:"TEXT" help:"How to pay by bank transfer, which is offered only when this is set."`
	BankHold         time.Duration  `default:"72h" help:"How long an order waits for its transfer."`
	Stripe           stripeSettings `embed:""`
}

// providers are the ways to pay that the settings turn on.
func (a *app) providers() (providers []payment.Provider, err error) {
	s := a.settings.Payments
	stripe, err := s.Stripe.provider(a.Shop.Currency, kv.NewTurns(a.kv), func() string { return a.Brand.Shop().Name })
	if stripe != nil {
		providers = append(providers, stripe)
	}
	if a.settings.demo {
		providers = append(providers, payment.Pretend{})
	}
	return append(providers, payment.Bank{Instructions: s.BankInstructions, Hold: s.BankHold}), err
}
