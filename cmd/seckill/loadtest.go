package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"seckill/domain"
	"seckill/service/account"
	"seckill/service/ops"
)

const maxTestShoppers = 10_000_000

type loadtestCommand struct {
	Shoppers loadtestShoppersCommand `cmd:"" help:"Make marked test shoppers, and print one session token a line."`
	Clean    loadtestCleanCommand    `cmd:"" help:"Remove the test shoppers with their orders, and return their units."`
}

type loadtestShoppersCommand struct {
	Count int       `required:"" env:"-" help:"How many to make."`
	Sale  domain.ID `placeholder:"ID" env:"-" help:"After each token, print a pass that meets this sale's gates."`
}

func (c loadtestShoppersCommand) Run(ctx context.Context, s *settings) error {
	if err := domain.CheckRange("--count", int64(c.Count), 1, maxTestShoppers); err != nil {
		return err
	}
	return withApp(ctx, s, func(a *app) error {
		sale, err := c.sale(ctx, a)
		if err != nil {
			return err
		}
		return a.Accounts.NewTestShoppers(ctx, domain.TestShopper, c.Count, func(shoppers []account.TestShopper) error {
			var lines strings.Builder
			for _, shopper := range shoppers {
				lines.WriteString(shopper.Token)
				if sale != nil {
					lines.WriteString(" " + a.Admission.TestPass(sale, shopper.UserID, shopper.ExpiresAt))
				}
				lines.WriteByte('\n')
			}
			_, err := fmt.Print(lines.String())
			return err
		})
	})
}

// sale returns the sale that the shoppers get passes for, or nil.
func (c loadtestShoppersCommand) sale(ctx context.Context, a *app) (*domain.Sale, error) {
	if c.Sale == 0 {
		return nil, nil
	}
	sale, err := a.Store.Read(ctx).BareSale(c.Sale)
	if err != nil {
		return nil, fmt.Errorf("--sale %s: %w", c.Sale, err)
	}
	if sale.RequireVerifiedEmail || sale.AccountsBefore != 0 && sale.AccountsBefore <= a.Store.Now() {
		return nil, domain.Invalid("--sale", "sale_has_account_rules", "has require_verified_email or accounts_before, "+
			"which no pass lifts and no test shopper meets")
	}
	return sale, nil
}

type loadtestCleanCommand struct{}

func (loadtestCleanCommand) Run(ctx context.Context, s *settings) error {
	return withApp(ctx, s, func(a *app) error {
		if a.watch.IsOnHold() {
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
