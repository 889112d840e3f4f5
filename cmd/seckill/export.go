package main

import (
	"context"
	"os"

	"seckill/domain"
)

type exportCommand struct {
	Orders   exportOrdersCommand   `cmd:"" help:"Write orders as CSV to standard output."`
	Products exportProductsCommand `cmd:"" help:"Write the catalog as CSV to standard output."`
	Site     exportSiteCommand     `cmd:"" help:"Write the public pages as static files."`
}

type exportOrdersCommand struct {
	Sale string `placeholder:"ID" env:"-" help:"Only this sale's orders."`
}

func (c exportOrdersCommand) Run(ctx context.Context, s *settings) error {
	sale := domain.ParseID(c.Sale)
	if sale == 0 && c.Sale != "" {
		return domain.Invalid("--sale", "must be a sale's id")
	}
	return withApp(ctx, s, func(a *app) error { return a.Orders.Export(ctx, sale, os.Stdout) })
}

type exportProductsCommand struct{}

func (exportProductsCommand) Run(ctx context.Context, s *settings) error {
	return withApp(ctx, s, func(a *app) error { return a.Importer.Export(ctx, os.Stdout) })
}

type exportSiteCommand struct {
	Dir string `arg:"" type:"path" env:"-" help:"The folder, which is made if need be."`
}

func (c exportSiteCommand) Run(ctx context.Context, s *settings) error {
	return withApp(ctx, s, func(a *app) error { return a.staticSite(c.Dir).Write(ctx) })
}
