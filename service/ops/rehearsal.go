package ops

import (
	"context"
	"errors"
	"fmt"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/account"
	"seckill/service/cache"
)

const (
	// MaxShoppers bounds a crowd.
	MaxShoppers = 1_000_000
	// MaxDuration bounds its arrival.
	MaxDuration = 10 * time.Minute
	// A rehearsal that is killed leaves its things behind for at most this long.
	saleLife   = 30 * time.Minute
	sweepEvery = time.Minute
)

// Rehearsals tries a shop under a crowd before the real one comes. It sets up a
// hidden sale and shoppers of its own, buys through the shop's address, audits,
// and removes all that it made.
type Rehearsals struct {
	Store    *repository.Store
	Changes  *cache.Changes
	Accounts *account.Service
}

// Plan is the crowd to send.
type Plan struct {
	// URL is where the shop is, without a final slash.
	URL string
	// Rate is the shoppers who arrive each second, whatever the shop does.
	Rate, Shoppers, Units, Connections int
	// Progress hears how much of a stage is done, from 0 to 1.
	Progress func(stage string, done float64)
}

// Run rehearses, and cleans up also when it fails or is interrupted.
func (s Rehearsals) Run(ctx context.Context, plan Plan) (report *Report, err error) {
	sale, err := s.makeSale(ctx, int64(plan.Units))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.remove(context.WithoutCancel(ctx), sale)) }()

	var tokens []string
	if err := s.Accounts.NewTestShoppers(ctx, domain.RehearsalShopper, plan.Shoppers+1, func(some []string) error {
		tokens = append(tokens, some...)
		plan.Progress("making shoppers", float64(len(tokens))/float64(plan.Shoppers+1))
		return nil
	}); err != nil {
		return nil, err
	}
	c := newCrowd(plan, sale.ID)
	defer c.client.CloseIdleConnections()
	if err := c.awaitSale(ctx, tokens[0]); err != nil {
		return nil, err
	}
	report = newReport(plan, s.Store.Now(), c.send(ctx, tokens[1:]))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return report, s.check(ctx, sale.ID, report)
}

func (s Rehearsals) makeSale(ctx context.Context, units int64) (*domain.Sale, error) {
	now, id := s.Store.Now(), s.Store.NewID()
	product := &domain.Product{ID: id, Handle: id.String(), Title: "Rehearsal", Pictures: []string{}, Archived: true, CreatedAt: now}
	variant := &domain.Variant{ID: s.Store.NewID(), ProductID: id, Price: 100}
	sale := &domain.Sale{
		ProductID: id, Rules: domain.Rules{
			Mode: domain.ModeFirstCome, Rehearsal: true, StartsAt: now.Add(-time.Minute), EndsAt: now.Add(saleLife), TimeZone: "UTC",
			MaxQuantity: 1, HoldSeconds: domain.MaxHoldSeconds, ShipCountries: []string{}, ChosenMethods: []domain.PaymentMethod{},
		},
		Items: []*domain.Item{{VariantID: variant.ID, Price: variant.Price, Stock: units, Allotted: units}},
	}
	if err := s.sweep(ctx); err != nil {
		return nil, err
	}
	return sale, s.Store.InTx(ctx, func(tx *repository.Tx) error {
		if others, err := tx.Rehearsals(); err != nil {
			return err
		} else if len(others) > 0 {
			return fmt.Errorf("another rehearsal is running, or was killed: end sale %s in the console, or wait until %s", others[0].ID, others[0].EndsAt)
		}
		s.Changes.Note(tx, cache.Catalog())
		if err := tx.InsertProducts(product); err != nil {
			return err
		}
		if err := tx.InsertVariants(variant); err != nil {
			return err
		}
		sale.ID = 0
		return tx.InsertSale(sale)
	})
}

// check audits the whole shop, and sets the answers beside the stored orders.
func (s Rehearsals) check(ctx context.Context, sale domain.ID, report *Report) error {
	audited, err := Audit(ctx, s.Store)
	if err != nil {
		return err
	}
	tallies, err := s.Store.Read(ctx).StatusTallies(sale)
	for _, tally := range tallies {
		report.Stored += int(tally.Orders)
	}
	report.Breaches = audited.Breaches
	if report.Stored < report.Ordered || report.Stored > min(report.Ordered+report.Failed, report.Units) {
		report.Breaches = append(report.Breaches, fmt.Sprintf("%d shoppers were told that they got it, and %d orders are stored for %d units", report.Ordered, report.Stored, report.Units))
	}
	return err
}

// SweepJob removes what a rehearsal that was killed has left.
func (s Rehearsals) SweepJob() job.Job {
	return job.Job{Name: "remove old rehearsals", Every: sweepEvery, Run: s.sweep}
}

func (s Rehearsals) sweep(ctx context.Context) error {
	sales, err := s.Store.Read(ctx).Rehearsals()
	for _, sale := range sales {
		if sale.EndsAt <= s.Store.Now() {
			err = errors.Join(err, s.remove(ctx, sale))
		}
	}
	return err
}

// remove deletes the sale in one transaction, so that the audit holds throughout.
// The shoppers follow, and the next rehearsal takes any that stay behind.
func (s Rehearsals) remove(ctx context.Context, sale *domain.Sale) error {
	if err := s.Store.InLongTx(ctx, func(tx *repository.Tx) error {
		s.Changes.Note(tx, cache.Catalog())
		return tx.DeleteRehearsal(sale)
	}); err != nil {
		return err
	}
	return s.Store.Drain(ctx, (*repository.Tx).DeleteRehearsalShoppers)
}
