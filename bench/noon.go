package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/service/admission"
)

const (
	// The scene has a unit for one in sceneShare of its shoppers.
	sceneShare = 100
	// hugeCrowd is the most connections that a case opens.
	hugeCrowd = 12_000
	fillPoll  = 250 * time.Millisecond

	captchaDepth  = `seckill_pool_depth{pool="captchas"}`
	captchaMisses = `seckill_pool_takes_total{outcome="miss",pool="captchas"}`
)

var (
	retried     = gauge{unit: "retries"}
	drawnInline = gauge{unit: "captchas drawn on the spot"}
)

// pooled is how deep the pool of the scene's sale gets: 20 for each unit.
func (o options) pooled() int { return 20 * max(1, o.holders()/sceneShare) }

// newCrowd makes a sale, and a crowd of the first shoppers for it.
func (s *shop) newCrowd(ctx context.Context, shoppers, units int, hasCaptcha bool) (*crowd, error) {
	tokens, err := os.ReadFile(s.tokensFile)
	if err := errors.Join(err, shareFileLimit()); err != nil {
		return nil, err
	}
	c := &crowd{
		host:        strings.TrimPrefix(s.app.URL, "http://"),
		tokens:      strings.Fields(string(tokens))[:shoppers],
		connections: s.rig.connections,
	}
	if hasCaptcha {
		var secret []byte
		if err := s.db.QueryRowContext(ctx, "SELECT secret FROM shop").Scan(&secret); err != nil {
			return nil, err
		}
		c.solve = admission.Solver(secret)
	}
	c.saleID, err = s.openSaleWith(ctx, units, object{"captcha": hasCaptcha})
	return c, err
}

// send measures a crowd. Its rate counts the orders.
func (s *shop) send(ctx context.Context, label string, c *crowd) (got sample, took time.Duration, err error) {
	missesBefore, err := s.metric(ctx, captchaMisses)
	if err != nil {
		return sample{}, 0, err
	}
	got, err = s.rig.measureBy(ctx, label, s.system, answerDone, func() (result, error) {
		took, err = c.run(ctx)
		return result{Answers: map[string]int{answerDone: int(c.orders.Load() + c.soldOut.Load())}, Seconds: took.Seconds()}, err
	})
	misses, missesErr := s.metric(ctx, captchaMisses)
	got.asides = figures{retried.of(float64(c.retries.Load())), drawnInline.of(misses - missesBefore)}
	if strings.Contains(s.app.Log(), "Redis does not answer") {
		err = errors.Join(err, errors.New("the shop has said that Redis is down"))
	}
	return got, took, errors.Join(err, missesErr)
}

// crowdPurchases sells a unit to each shopper who comes within a run's time. With a captcha, the
// pool is either as deep as the crowd or empty at the start, and the server goes on filling it.
func crowdPurchases(hasCaptcha, isPooled bool) func(*shop, context.Context, string) (sample, error) {
	return func(s *shop, ctx context.Context, label string) (sample, error) {
		if err := s.warmUp(ctx); err != nil {
			return sample{}, err
		}
		shoppers := s.rig.shoppers
		if isPooled {
			shoppers = min(shoppers, s.rig.pooled())
		}
		c, err := s.newCrowd(ctx, shoppers, shoppers, hasCaptcha)
		if err == nil && isPooled {
			err = s.awaitPool(ctx, shoppers)
		}
		if err != nil {
			return sample{}, err
		}
		c.sendFor = s.rig.duration
		got, err := s.withBackgroundWork(ctx, func() (sample, error) {
			if hasCaptcha && !isPooled {
				if err := s.flushRedis(ctx); err != nil {
					return sample{}, err
				}
			}
			got, _, err := s.send(ctx, label, c)
			return got, err
		})
		if misses, _ := got.asides.find(drawnInline); err == nil && hasCaptcha && isPooled != (misses == 0) {
			err = fmt.Errorf("%.0f of %d captchas were drawn on the spot", misses, got.answers)
		}
		if err != nil {
			return sample{}, err
		}
		return got, s.finishRun(ctx, "orders", c.saleID, got.answers)
	}
}

// scene is the start of a real sale: the whole crowd arrives at once, for far fewer units.
type scene struct {
	connections int
	hasCaptcha  bool
	// isCold has it meet a new process and an empty Redis.
	isCold bool
}

func playing(sc scene) func(*shop, context.Context, string) (sample, error) {
	return func(s *shop, ctx context.Context, label string) (sample, error) { return s.play(ctx, label, sc) }
}

func (s *shop) play(ctx context.Context, label string, sc scene) (sample, error) {
	prepare := s.warmUp
	if sc.isCold {
		prepare = func(ctx context.Context) error { return errors.Join(s.flushRedis(ctx), s.restart()) }
	}
	if err := prepare(ctx); err != nil {
		return sample{}, err
	}
	units := max(1, s.rig.holders()/sceneShare)
	c, err := s.newCrowd(ctx, s.rig.holders(), units, sc.hasCaptcha)
	if err == nil && sc.hasCaptcha {
		err = s.awaitPool(ctx, s.rig.pooled())
	}
	if err != nil {
		return sample{}, err
	}
	c.connections = sc.connections
	got, took, err := s.send(ctx, label, c)
	peak, memoryErr := memoryBytes(s.app.Process, peakResident)
	if err := errors.Join(err, memoryErr); err != nil {
		return sample{}, err
	}
	got.figures = figures{elapsed.of(took.Seconds())}
	if sc.isCold { // Only a new process's peak is this run's own.
		got.figures = append(got.figures, megabytes.of(peak/1e6))
	}
	if int(c.orders.Load()) != units {
		return sample{}, fmt.Errorf("%d shoppers got one of the %d units", c.orders.Load(), units)
	}
	return got, s.finishRun(ctx, "orders", c.saleID, units)
}

func (s *shop) awaitPool(ctx context.Context, depth int) error {
	ctx, cancel := context.WithTimeout(ctx, wholeCrowdTimeout)
	defer cancel()
	for ; ; time.Sleep(fillPoll) {
		if filled, err := s.metric(ctx, captchaDepth); err != nil || int(filled) >= depth {
			return err
		}
	}
}

func (s *shop) flushRedis(ctx context.Context) error {
	options, err := redis.ParseURL(s.env["SECKILL_REDIS_URL"])
	if err != nil {
		return err
	}
	client := redis.NewClient(options)
	defer client.Close()
	return client.FlushAll(ctx).Err()
}
