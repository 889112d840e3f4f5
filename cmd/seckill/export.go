package main

import (
	"context"
	"os"

	"seckill/domain"
	"seckill/service/sheet"
)

type exportCommand struct {
	Orders   exportOrdersCommand   `cmd:"" help:"Write orders to standard output, as CSV or a workbook."`
	Products exportProductsCommand `cmd:"" help:"Write the catalog to standard output, as CSV or a workbook."`
	Site     exportSiteCommand     `cmd:"" help:"Write the public pages as static files."`
}

type formatFlag struct {
	Format sheet.Format `enum:"csv,xlsx" default:"csv" env:"-" help:"csv for programs, or xlsx for a spreadsheet."`
}

type exportOrdersCommand struct {
	formatFlag
	Sale string `placeholder:"ID" env:"-" help:"Only this sale's orders."`
}

func (c exportOrdersCommand) Run(ctx context.Context, s *settings) error {
	sale := domain.ParseID(c.Sale)
	if sale == 0 && c.Sale != "" {
		return domain.Invalid("--sale", "not_an_id", "must be a sale's id")
	}
	return withApp(ctx, s, func(a *app) error { return a.Orders.Export(ctx, sale, c.Format, os.Stdout) })
}

type exportProductsCommand struct{ formatFlag }

func (c exportProductsCommand) Run(ctx context.Context, s *settings) error {
	return withApp(ctx, s, func(a *app) error { return a.Importer.Export(ctx, c.Format, os.Stdout) })
}

type exportSiteCommand struct {
	Dir string `arg:"" type:"path" env:"-" help:"The folder, which is made if need be."`
}

func (c exportSiteCommand) Run(ctx context.Context, s *settings) error {
	return withApp(ctx, s, func(a *app) error { return a.staticSite(c.Dir).Write(ctx) })
}
