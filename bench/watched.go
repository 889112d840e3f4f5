package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// watchedOrders come each second, for watchedFor seconds.
	watchedOrders = 20
	watchedFor    = 20
)

var (
	cores         = gauge{unit: "of a core", decimals: 2}
	ownEventDelay = gauge{name: "every buyer told in", unit: "s", decimals: 2}
)

// watchedSale gives the CPU that open streams cost while some of their shoppers buy.
func (s *shop) watchedSale(ctx context.Context, _ string) (sample, error) {
	return s.alone(func(s *shop) (sample, error) {
		buyers := min(watchedOrders*watchedFor, s.rig.watchers())
		a, err := s.newAudience(ctx, 2*buyers)
		if err != nil {
			return sample{}, err
		}
		defer a.drop()
		if err := a.connect(ctx, s.rig.connections, 2*buyers); err != nil {
			return sample{}, err
		}

		before, beforeErr := cpuSeconds(s.app.Process)
		began, delays := time.Now(), make([]time.Duration, buyers)
		var buying errgroup.Group
		for i := range buyers {
			time.Sleep(time.Until(began.Add(time.Duration(i) * time.Second / watchedOrders)))
			buying.Go(func() error {
				sent := time.Now()
				defer func() { delays[i] = time.Since(sent) }()
				if err := a.buy(ctx, a.watchers[i].token); err != nil {
					return err
				}
				return a.watchers[i].await([]byte("order.held"))
			})
		}
		err = buying.Wait()
		after, afterErr := cpuSeconds(s.app.Process)
		if err := errors.Join(beforeErr, err, afterErr); err != nil {
			return sample{}, err
		}
		got := figures{cores.of((after[0] - before[0]) / time.Since(began).Seconds()), ownEventDelay.of(slices.Max(delays).Seconds())}
		return sample{figures: got}, s.finishRun(ctx, "orders", a.saleID, buyers)
	})
}
