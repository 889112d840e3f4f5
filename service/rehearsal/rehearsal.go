// Package rehearsal tries a shop under a crowd before the real one comes. It sets up a hidden
// sale and shoppers of its own, takes them through the shop's address, audits, and removes all that it made.
package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/account"
	"seckill/service/admission"
	"seckill/service/cache"
	"seckill/service/ops"
)

const (
	// MaxShoppers bounds a crowd.
	MaxShoppers = 1_000_000
	// MaxDuration bounds the time over which a crowd arrives, and also its time in a waiting room.
	MaxDuration = 10 * time.Minute

	// saleLife is how long the sale lasts. If the rehearsal is killed, SweepJob removes its rows after that.
	saleLife   = 30 * time.Minute
	sweepEvery = time.Minute
)

// Service runs rehearsals.
type Service struct {
	Store    *repository.Store
	Changes  *cache.Changes
	Accounts *account.Service
	Captchas *admission.Captchas
	// CaptchaPool is the servers' fixed depth of captchas, if they have one.
	CaptchaPool *int
	// Solve reads a captcha's answer from its id.
	Solve func(id string) (string, error)
}

// Plan is the crowd to send.
type Plan struct {
	// URL is where the shop is, without a final slash.
	URL string
	// Like names the sale to copy. With 0, the sale has the default rules, and Units of one item.
	Like  domain.ID
	Units int
	// Rate is the shoppers who arrive each second, whatever the shop does.
	Rate, Shoppers, Connections int
	// Progress hears how much of a stage is done, from 0 to 1.
	Progress func(stage string, done float64)
}

// Run rehearses, and cleans up also when it fails or is interrupted.
func (s Service) Run(ctx context.Context, plan Plan) (report *Report, err error) {
	sale, err := s.makeSale(ctx, plan)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.remove(context.WithoutCancel(ctx), sale)) }()

	var tokens []string
	err = s.Accounts.NewTestShoppers(ctx, domain.RehearsalShopper, plan.Shoppers+1, func(some []account.TestShopper) error {
		for _, shopper := range some {
			tokens = append(tokens, shopper.Token)
		}
		plan.Progress("making shoppers", float64(len(tokens))/float64(plan.Shoppers+1))
		return nil
	})
	if err != nil {
		return nil, err
	}
	c := newCrowd(plan, sale, s.Solve)
	defer c.client.CloseIdleConnections()
	if err := c.awaitSale(ctx, tokens[0]); err != nil {
		return nil, err
	}
	if err := s.awaitCaptchas(ctx, plan, sale); err != nil {
		return nil, err
	}
	shoppers := c.send(ctx, tokens[1:])
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	report = newReport(plan, sale, s.Store.Now(), shoppers)
	return report, s.check(ctx, sale.ID, report)
}

// awaitCaptchas gives the servers time to fill their pool of captchas, as they would before a real sale.
func (s Service) awaitCaptchas(ctx context.Context, plan Plan, sale *domain.Sale) error {
	if !sale.Captcha {
		return nil
	}
	need, err := s.Captchas.FillTime(ctx, s.CaptchaPool, plan.Shoppers)
	for began := time.Now(); err == nil && time.Since(began) < need; err = ctx.Err() {
		plan.Progress("drawing captchas", float64(time.Since(began))/float64(need))
		time.Sleep(showPoll)
	}
	return err
}

// check audits the whole shop, and compares what shoppers were told with the stored orders.
func (s Service) check(ctx context.Context, sale domain.ID, report *Report) error {
	audited, err := ops.Audit(ctx, s.Store)
	if err != nil {
		return err
	}
	tallies, err := s.Store.Read(ctx).StatusTallies(sale, 0)
	storedPaid := 0
	for _, tally := range tallies {
		if tally.Status == domain.OrderPaid {
			storedPaid += int(tally.Orders)
		}
		report.Stored += int(tally.Orders)
	}
	report.Breaches = audited.Breaches
	if report.Stored < report.Ordered || report.Stored > min(report.Ordered+report.Failed, report.Units) {
		report.Breaches = append(report.Breaches, fmt.Sprintf(
			"%d shoppers were told that they got it, and %d orders are stored for %d units",
			report.Ordered, report.Stored, report.Units))
	}
	if storedPaid < report.Paid {
		report.Breaches = append(report.Breaches,
			fmt.Sprintf("%d shoppers saw their order paid, and %d paid orders are stored", report.Paid, storedPaid))
	}
	return err
}

// SweepJob removes what a rehearsal that was killed has left.
func (s Service) SweepJob() job.Job {
	return job.Job{Name: "remove old rehearsals", Every: sweepEvery, Run: s.sweep}
}

func (s Service) sweep(ctx context.Context) error {
	sales, err := s.Store.Read(ctx).Rehearsals()
	for _, sale := range sales {
		if sale.EndsAt <= s.Store.Now() {
			err = errors.Join(err, s.remove(ctx, sale))
		}
	}
	return err
}

// remove deletes the sale in one transaction, so that the audit holds throughout.
// It then deletes the shoppers. If that fails, the next rehearsal deletes them with its own.
func (s Service) remove(ctx context.Context, sale *domain.Sale) error {
	if err := s.Store.InLongTx(ctx, func(tx *repository.Tx) error {
		s.Changes.Note(tx, cache.Sale(sale.ID), cache.Lists())
		return tx.DeleteRehearsal(sale)
	}); err != nil {
		return err
	}
	return s.Store.Drain(ctx, (*repository.Tx).DeleteRehearsalShoppers)
}
