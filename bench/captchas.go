package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	// maxPooled keeps the wait for the worker to about half a minute.
	maxPooled   = 10_000
	fillTimeout = 5 * time.Minute
	fillPoll    = 250 * time.Millisecond
)

// pooled is how many shoppers ask for a captcha.
func (o options) pooled() int { return min(o.shoppers, maxPooled) }

func (s *shop) inlineCaptchas(ctx context.Context, label string) (sample, error) {
	saleID, err := s.openSaleWith(ctx, 1, object{"captcha": true})
	if err != nil {
		return sample{}, err
	}
	return s.captchas(ctx, label, saleID, s.rig.duration, "miss")
}

// pooledCaptchas takes the whole pool, which leaves it empty for the next round.
func (s *shop) pooledCaptchas(ctx context.Context, label string) (sample, error) {
	saleID, err := s.openSaleWith(ctx, 1, object{"captcha": true})
	if err != nil {
		return sample{}, err
	}
	if err := s.fillPool(ctx); err != nil {
		return sample{}, fmt.Errorf("fill the pool: %w", err)
	}
	got, err := s.captchas(ctx, label, saleID, wholeCrowdTimeout, "hit")
	got.ranOut = false
	return got, err
}

// fillPool runs a worker until there is a captcha for each shopper who will ask.
func (s *shop) fillPool(ctx context.Context) error {
	env := maps.Clone(s.env)
	env["SECKILL_CAPTCHA_POOL"] = strconv.Itoa(s.rig.pooled())
	worker, err := s.rig.start(s.rig.seckillBinary, env, "worker")
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, fillTimeout)
	defer cancel()
	for ; ; time.Sleep(fillPoll) {
		if depth, err := s.metric(ctx, `seckill_pool_depth{pool="captchas"}`); err != nil || int(depth) >= s.rig.pooled() {
			return errors.Join(err, worker.Stop())
		}
	}
}

// captchas fails unless every take from the pool had the outcome. It ends the sale.
func (s *shop) captchas(ctx context.Context, label, saleID string, duration time.Duration, outcome string) (sample, error) {
	tokensFile, err := s.firstShoppers(s.rig.pooled())
	if err := errors.Join(err, s.warmUp(ctx)); err != nil {
		return sample{}, err
	}
	asking := purchaseLoad(s.app.URL, tokensFile, saleID, duration, answerCreated)
	asking.script = "captcha.lua"

	takes := fmt.Sprintf(`seckill_pool_takes_total{outcome=%q,pool="captchas"}`, outcome)
	before, beforeErr := s.metric(ctx, takes)
	got, err := s.rig.measure(ctx, label, s.system, asking)
	after, afterErr := s.metric(ctx, takes)
	if err := errors.Join(beforeErr, err, afterErr); err != nil {
		return sample{}, err
	}
	if int(after-before) != got.answers {
		return sample{}, fmt.Errorf("of %d captchas, %.0f were a %s", got.answers, after-before, outcome)
	}
	return got, s.endSale(ctx, saleID)
}

// firstShoppers writes the tokens of a part of the crowd to a file.
func (s *shop) firstShoppers(count int) (path string, err error) {
	crowd, err := os.ReadFile(s.tokensFile)
	if err != nil {
		return "", err
	}
	path = s.rig.path("first.tokens")
	return path, os.WriteFile(path, []byte(strings.Join(strings.Fields(string(crowd))[:count], "\n")), 0o600)
}
