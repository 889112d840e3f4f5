package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

// Cached sessions expire, so a warm-up serves only the runs that soon follow it.
const staysWarmFor = 30 * time.Second

func (s *shop) warmPurchases(ctx context.Context, label string) (sample, error) {
	if err := s.warmUp(ctx); err != nil {
		return sample{}, err
	}
	return s.purchases(ctx, label, s.rig.measure)
}

// coldPurchases is an instance that joins in mid-sale: Redis holds the
// sessions, and the process's caches are empty.
func (s *shop) coldPurchases(ctx context.Context, label string) (sample, error) {
	if err := s.warmUp(ctx); err != nil {
		return sample{}, err
	}
	if err := s.restart(); err != nil {
		return sample{}, err
	}
	return s.purchases(ctx, label, s.rig.measure)
}

// purchases sells from a fresh sale that has a unit for every shopper.
func (s *shop) purchases(ctx context.Context, label string, measure measurer) (sample, error) {
	return s.purchasesAcross(ctx, label, 1, measure)
}

// purchasesAcross deals the shoppers out to several such sales in turn.
func (s *shop) purchasesAcross(ctx context.Context, label string, sales int, measure measurer) (sample, error) {
	saleIDs, err := s.openSales(ctx, sales, s.rig.shoppers)
	if err != nil {
		return sample{}, err
	}
	got, err := s.withBackgroundWork(ctx, func() (sample, error) {
		return measure(ctx, label, s.system, s.crowd(strings.Join(saleIDs, ","), s.rig.duration, answerCreated))
	})
	if err != nil {
		return sample{}, err
	}
	return got, s.finishRunOfSales(ctx, "orders", saleIDs, got.answers)
}

// refusals sends keys too, which is the more costly refusal: the shop
// must first rule out that the request is a retry.
func (s *shop) refusals(ctx context.Context, label string) (sample, error) {
	if err := s.warmUp(ctx); err != nil {
		return sample{}, err
	}
	saleID, err := s.soldOutSale(ctx)
	if err != nil {
		return sample{}, err
	}
	const soldOut = `seckill_purchases_total{outcome="sold_out"}`
	before, beforeErr := s.metric(ctx, soldOut)
	got, err := s.rig.measure(ctx, label, s.system, load{
		script: "refusal.lua",
		url:    s.app.URL,
		args:   []string{s.tokensFile, saleID},
		limit:  s.rig.duration,
		want:   answerError,
	})
	after, afterErr := s.metric(ctx, soldOut)
	if err := errors.Join(beforeErr, err, afterErr); err != nil {
		return sample{}, err
	}
	if int(after-before) < got.answers {
		return sample{}, fmt.Errorf("of %d refusals, only %.0f were sold_out", got.answers, after-before)
	}
	return got, s.finishRun(ctx, "orders", saleID, 1)
}

// warmUp has every shopper try a sold-out sale, which caches their sessions.
func (s *shop) warmUp(ctx context.Context) error {
	if time.Since(s.warmedAt) < staysWarmFor {
		return nil
	}
	saleID, err := s.soldOutSale(ctx)
	if err != nil {
		return err
	}
	res, err := s.rig.wrk.run(ctx, s.crowd(saleID, wholeCrowdTimeout, answerSoldOut))
	if err != nil {
		return fmt.Errorf("warm up: %w", err)
	}
	if !res.RanOut {
		return errors.New("warm up: too slow to reach every shopper")
	}
	s.warmedAt = time.Now()
	return s.endSale(ctx, saleID)
}

func (s *shop) crowd(saleID string, duration time.Duration, want string) load {
	return purchaseLoad(s.app.URL, s.tokensFile, saleID, duration, want)
}
