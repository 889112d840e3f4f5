package main

import (
	"context"
	"fmt"

	"seckill/domain"
	"seckill/service/ops"
)

type reopenCommand struct {
	WithoutProvider bool `env:"-" help:"Do not ask the payment provider, as when its account is gone."`
}

func (c reopenCommand) Run(ctx context.Context, s *settings) error {
	return withApp(ctx, s, func(a *app) error {
		reopening := ops.Reopening{
			Store:    a.Store,
			Changes:  a.changes,
			Payments: a.Payments,
			Orders:   a.Orders,
			Sales:    a.Sales,
		}
		done, err := reopening.Run(ctx, !c.WithoutProvider)
		if err != nil {
			return fmt.Errorf("the shop stays on hold: %w", err)
		}
		if done == nil {
			_, err := fmt.Println("The shop is not on hold.")
			return err
		}
		for _, p := range done.Strays {
			fmt.Printf("no order: %s was paid by %s (%s) for %s, which the shop no longer has. "+
				"Refund it there, or send the goods.\n",
				domain.Shop{Currency: p.Currency}.Format(p.Amount), p.Method, p.Reference, p.OrderID)
		}
		for _, sale := range done.Paused {
			fmt.Printf("paused: sale %s counts those orders' units as unsold. Set its stock right, and resume it.\n", sale)
		}
		if done.Foreign > 0 {
			fmt.Printf("%d payments belong to a shop at another address than %s, and were left alone.\n", done.Foreign, a.Shop.PublicURL)
		}
		_, err = fmt.Printf("The shop is open. Payments that found their orders: %d. Holds extended by %s: %d.\n",
			done.Booked, done.Extension, done.Holds)
		return err
	})
}
