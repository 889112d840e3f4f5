package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"seckill/domain"
	"seckill/service/ops"
)

const maxTestShoppers = 10_000_000

type loadtestCommand struct {
	Shoppers loadtestShoppersCommand `cmd:"" help:"Make marked test shoppers, and print one session token a line."`
	Clean    loadtestCleanCommand    `cmd:"" help:"Remove the test shoppers with their orders, and return their units."`
}

type loadtestShoppersCommand struct {
	Count int `required:"" env:"-" help:"How many to make."`
}

func (c loadtestShoppersCommand) Run(ctx context.Context, s *settings) error {
	if err := domain.CheckRange("--count", int64(c.Count), 1, maxTestShoppers); err != nil {
		return err
	}
	return withApp(ctx, s, func(a *app) error {
		return a.Accounts.NewTestShoppers(ctx, domain.TestShopper, c.Count, func(tokens []string) error {
			_, err := fmt.Println(strings.Join(tokens, "\n"))
			return err
		})
	})
}

type loadtestCleanCommand struct{}

func (loadtestCleanCommand) Run(ctx context.Context, s *settings) error {
	return withApp(ctx, s, func(a *app) error {
		if a.watch.IsHeld() {
			return errors.New("the shop is on hold, and may not know all its payments: run seckill reopen first")
		}
		bar := newProgress()
		cleaned, err := ops.LoadTests{Store: a.Store, Ledger: a.ledger, Accounts: a.Accounts, Progress: bar.show}.Clean(ctx)
		bar.end()
		fmt.Printf("Removed %d test shoppers and %d orders, and returned %d units.\n", cleaned.Shoppers, cleaned.Orders, cleaned.Units)
		for _, order := range cleaned.Kept {
			fmt.Printf("Order %s stays, with its shopper: it has a real payment.\n", order)
		}
		if err != nil {
			return fmt.Errorf("not all are removed, so run this again: %w", err)
		}
		return nil
	})
}
