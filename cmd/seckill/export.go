package main

import (
	"context"
	"os"

	"seckill/domain"
	"seckill/service/order"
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
	Sale           string             `placeholder:"ID" env:"-" help:"Only this sale's orders."`
	User           string             `placeholder:"ID" env:"-" help:"Only this shopper's orders."`
	Status         domain.OrderStatus `env:"-" help:"Only orders with this status, such as paid."`
	Search         string             `short:"q" placeholder:"TEXT" env:"-" help:"Only orders that this search finds."`
	CreatedFrom    string             `placeholder:"DATE" env:"-" help:"Only orders from this day on, in the shop's time zone."`
	CreatedTo      string             `placeholder:"DATE" env:"-" help:"Only orders up to and including this day."`
	NeedsAttention bool               `env:"-" help:"Only orders whose money needs a person."`
}

func (c exportOrdersCommand) Run(ctx context.Context, s *settings) error {
	filter := order.Filter{
		SaleID:         domain.ParseID(c.Sale),
		UserID:         domain.ParseID(c.User),
		Status:         c.Status,
		Search:         c.Search,
		CreatedFrom:    c.CreatedFrom,
		CreatedTo:      c.CreatedTo,
		NeedsAttention: c.NeedsAttention,
	}
	switch {
	case filter.SaleID == 0 && c.Sale != "":
		return domain.Invalid("--sale", "not_an_id", "must be a sale's id")
	case filter.UserID == 0 && c.User != "":
		return domain.Invalid("--user", "not_an_id", "must be a shopper's id")
	}
	return withApp(ctx, s, func(a *app) error { return a.Orders.Export(ctx, filter, c.Format, os.Stdout) })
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
