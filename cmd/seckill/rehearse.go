package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"seckill/domain"
	"seckill/service/rehearsal"
)

const maxRehearsalConnections = 20_000

type rehearseCommand struct {
	URL         string        `env:"-" help:"Where to send the crowd. By default, the shop's public address."`
	Rate        int           `default:"2000" env:"-" help:"Shoppers who arrive each second."`
	Duration    time.Duration `default:"10s" env:"-" help:"How long they keep arriving."`
	Like        domain.ID     `placeholder:"SALE" env:"-" xor:"size" help:"Copy this sale's gates, items and units. By default, the sale has the default rules."`
	Units       int           `env:"-" xor:"size" help:"Units on sale. By default, enough for half of the crowd."`
	Connections int           `default:"512" env:"-" help:"Requests that can be under way at once."`
	Report      string        `default:"rehearsal.html" type:"path" placeholder:"FILE" env:"-" help:"Where the report goes."`
}

func (c rehearseCommand) Run(ctx context.Context, s *settings) error {
	shoppers := int(float64(c.Rate) * c.Duration.Seconds())
	_, folderErr := os.Stat(filepath.Dir(c.Report))
	address, addressErr := plainAddress(c.URL)
	if err := cmp.Or(
		addressErr,
		domain.CheckRange("--duration, in seconds,", int64(c.Duration.Seconds()), 1, int64(rehearsal.MaxDuration.Seconds())),
		domain.CheckRange("--rate times --duration", int64(shoppers), 1, rehearsal.MaxShoppers),
		domain.CheckRange("--units", int64(c.Units), 0, domain.MaxStock),
		domain.CheckRange("--connections", int64(c.Connections), 1, maxRehearsalConnections),
		folderErr,
	); err != nil {
		return err
	}
	return withApp(ctx, s, func(a *app) error {
		if open, _ := a.Store.Read(ctx).HasOpenSale(a.Store.Now()); open {
			fmt.Fprintln(os.Stderr, "A sale is open, and its shoppers will share the shop with this crowd.")
		}
		bar := newProgress()
		report, err := a.rehearsals().Run(ctx, rehearsal.Plan{
			URL:         cmp.Or(address, a.Shop.PublicURL),
			Like:        c.Like,
			Rate:        c.Rate,
			Shoppers:    shoppers,
			Units:       cmp.Or(c.Units, (shoppers+1)/2),
			Connections: c.Connections,
			Progress:    bar.show,
		})
		bar.end()
		if report == nil {
			return err
		}
		return errors.Join(err, c.publish(report))
	})
}

// plainAddress drops an address's user and password, so that nothing can show them. The crowd
// could not send them, as its Authorization header holds each shopper's token.
func plainAddress(typed string) (string, error) {
	if typed == "" {
		return "", nil
	}
	// The parser's own message would repeat the password, and a / or ? in one moves the rest out of the host.
	u, ok := domain.ParseWebURL(typed)
	if !ok || u.RawQuery+u.Fragment != "" || strings.Contains(u.Path, "@") {
		return "", domain.Invalid("--url", "not_a_shop_address", "must be an address such as https://shop.example.com")
	}
	u.User = nil
	return strings.TrimRight(u.String(), "/"), nil
}

func (c rehearseCommand) publish(report *rehearsal.Report) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "step\trequests\tfailed\tmedian\t99% within")
	for _, step := range report.Steps {
		fmt.Fprintf(table, "%s\t%d\t%d\t%s\t%s\n", step.Name, step.Requests, step.Failed, step.Median, step.P99)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	fmt.Printf("\n%d shoppers, %d orders, %d not served. Median wait %s, and 99%% within %s.\n%s\n%s\n",
		report.Shoppers, report.Ordered, report.Failed, report.Median, report.P99, report.Story(), report.Verdict())
	file, err := os.Create(c.Report)
	if err != nil {
		return err
	}
	if err := errors.Join(report.WriteHTML(file), file.Close()); err != nil {
		return err
	}
	fmt.Println("The report is in", c.Report)
	if len(report.Breaches) > 0 {
		return fmt.Errorf("the audit found breaches:\n%s", strings.Join(report.Breaches, "\n"))
	}
	_, err = fmt.Println("ok: every invariant holds")
	return err
}

func (a *app) rehearsals() rehearsal.Service {
	return rehearsal.Service{
		Store:       a.Store,
		Changes:     a.changes,
		Accounts:    a.Accounts,
		Captchas:    a.Admission.Captchas,
		CaptchaPool: a.settings.CaptchaPool,
		Solve:       a.solveCaptcha,
	}
}
