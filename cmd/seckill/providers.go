package main

import (
	"seckill/repository/kv"
	"seckill/service/payment"
)

// providers are the ways to pay that the settings turn on.
func (a *app) providers() (providers []payment.Provider, err error) {
	s := a.settings
	stripe, err := s.Stripe.provider(a.Shop.Currency, kv.NewTurns(a.kv), func() string { return a.Brand.Shop().Name })
	if stripe != nil {
		providers = append(providers, stripe)
	}
	if s.demo {
		providers = append(providers, payment.Pretend{})
	}
	return append(providers, payment.Bank{Instructions: s.BankInstructions, Hold: s.BankHold}), err
}
