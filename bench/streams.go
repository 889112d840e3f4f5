package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// streamStock has one digit, as has what is left of it, so no stock's text
	// is the start of another's.
	streamStock = 9
	// afterReconnect lets the statements that follow a stream's first message be counted.
	afterReconnect = time.Second
)

var (
	streamMemory        = gauge{unit: "KB each", decimals: 1}
	streamDelay         = gauge{name: "99% told in", unit: "s", decimals: 2}
	reconnectStatements = gauge{unit: "statements a reconnect", decimals: 4}
	reconnectTotal      = gauge{unit: "statements for all reconnects"}
	reconnectTime       = gauge{name: "every stream back in", unit: "s", decimals: 1}
)

// audience is the watchers of one sale.
type audience struct {
	shop     *shop
	saleID   string
	watchers []watcher
}

// streams holds a crowd's streams open on a fresh process, sells a unit, and
// then cuts them all off.
func (s *shop) streams(ctx context.Context, _ string) (sample, error) {
	return s.alone(func(s *shop) (sample, error) {
		a, err := s.newAudience(ctx, streamStock)
		if err != nil {
			return sample{}, err
		}
		defer a.drop()
		got, err := a.measure(ctx)
		if err != nil {
			return sample{}, fmt.Errorf("%w\nthe server's log:\n%s", err, s.app.LogTail())
		}
		return got, s.finishRun(ctx, "orders", a.saleID, 2)
	})
}

func (s *shop) newAudience(ctx context.Context, stock int) (*audience, error) {
	tokens, err := os.ReadFile(s.tokensFile)
	if err != nil {
		return nil, err
	}
	a := &audience{shop: s}
	for _, token := range strings.Fields(string(tokens))[:s.rig.watchers()] {
		a.watchers = append(a.watchers, watcher{token: token})
	}
	a.saleID, err = s.openSale(ctx, stock)
	return a, err
}

// watchers is how many streams are opened: a shopper has only one.
func (o options) watchers() int { return min(o.streams, o.shoppers) }

func (a *audience) measure(ctx context.Context) (sample, error) {
	count := float64(len(a.watchers))
	before, err := memoryBytes(a.shop.app.Process, resident)
	if err != nil {
		return sample{}, err
	}
	if err := a.connect(ctx, a.shop.rig.connections, streamStock); err != nil {
		return sample{}, err
	}
	delay, err := a.timeStockChange(ctx)
	if err != nil {
		return sample{}, err
	}
	after, err := memoryBytes(a.shop.app.Process, resident)
	if err != nil {
		return sample{}, err
	}
	statements, took, err := a.reconnect(ctx)
	return sample{
		figures: figures{
			streamMemory.of((after - before) / 1e3 / count), streamDelay.of(delay.Seconds()), reconnectStatements.of(statements / count),
		},
		asides: figures{reconnectTotal.of(statements), reconnectTime.of(took.Seconds())},
	}, err
}

// connect opens every stream, atOnce at a time, and reads each up to the stock.
// The first must also bring the extra texts.
func (a *audience) connect(ctx context.Context, atOnce, stock int, extra ...[]byte) error {
	host, want := strings.TrimPrefix(a.shop.app.URL, "http://"), stockText(stock)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i := range a.watchers {
		group.Go(func() error {
			if err := a.watchers[i].connect(ctx, host, a.saleID); err != nil {
				return err
			}
			if i == 0 {
				return a.watchers[i].await(append(extra, want)...)
			}
			return a.watchers[i].await(want)
		})
	}
	return group.Wait()
}

// timeStockChange gives the time from sending a purchase until 99% of the
// streams have shown it. The rest must show it too.
func (a *audience) timeStockChange(ctx context.Context) (time.Duration, error) {
	want, told := stockText(streamStock-1), make([]time.Time, len(a.watchers))
	var group errgroup.Group
	for i := range a.watchers {
		group.Go(func() error {
			err := a.watchers[i].await(want)
			told[i] = time.Now()
			return err
		})
	}
	sent := time.Now()
	err := a.buy(ctx, a.shop.lastBuyer)
	if err != nil {
		a.drop()
	}
	if err := errors.Join(err, group.Wait()); err != nil {
		return 0, err
	}
	slices.SortFunc(told, time.Time.Compare)
	return told[len(told)*99/100].Sub(sent), nil
}

// reconnect drops every stream and resumes them all at once, with no jitter.
// One watcher buys in between, so every cursor is behind, and that watcher must
// be sent the event that it missed.
func (a *audience) reconnect(ctx context.Context) (statements float64, took time.Duration, err error) {
	a.drop()
	if err := a.buy(ctx, a.watchers[0].token); err != nil {
		return 0, 0, err
	}
	statements, _, err = a.shop.statements(ctx, func() error {
		began := time.Now()
		err := a.connect(ctx, len(a.watchers), streamStock-2, []byte("order.held"))
		took = time.Since(began)
		time.Sleep(afterReconnect)
		return err
	})
	return statements, took, err
}

func (a *audience) buy(ctx context.Context, token string) error {
	_, err := a.shop.post(ctx, token, "/sales/"+a.saleID+"/orders", object{})
	return err
}

func (a *audience) drop() {
	for i := range a.watchers {
		a.watchers[i].drop()
	}
}

func stockText(stock int) []byte { return fmt.Appendf(nil, `"stock":%d`, stock) }
