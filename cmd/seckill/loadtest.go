package main

import (
	"context"
	"fmt"
	"strings"

	"seckill/domain"
)

const maxTestShoppers = 10_000_000

type loadtestCommand struct {
	Shoppers loadtestShoppersCommand `cmd:"" help:"Make marked test shoppers, and print one session token a line."`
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
