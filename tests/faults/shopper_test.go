package faults

import (
	"context"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"seckill/internal/testkit"
)

// The front end's timeout and backoff, from web/assets/lib/api.js.
const (
	requestTimeout = 10 * time.Second
	triesPerPress  = 5
	firstBackoff   = 400 * time.Millisecond
)

// probeEvery is short, so that the time to resume is the shop's and not a backoff's.
const probeEvery = 100 * time.Millisecond

// shopper wants one unit, and records every answer.
type shopper struct {
	client *testkit.Client
	sale   testkit.Sale
	key    string
	item   int
	// instance gets the next request.
	instance int
	dice     *rand.Rand

	answers testkit.Answers
	// heard is closed at the first answer, or the first lack of one.
	heard chan struct{}
}

// buy retries as the front end does: under one key, on any instance. When the
// page gives up, the shopper presses Buy again.
//
// The page would also look for an order behind a refusal. That is left out, as
// it could hide a wrong refusal.
func (s *shopper) buy(ctx context.Context) {
	for tries := 1; !s.ask(); tries++ {
		wait := firstBackoff
		if try := tries % triesPerPress; try != 0 {
			seconds, _ := strconv.Atoi(s.last().Header.Get("Retry-After")) // None is 0.
			wait = max(time.Duration(seconds)*time.Second, firstBackoff<<(try-1))
		}
		if !pause(ctx, wait+time.Duration(s.dice.Int64N(int64(wait/2)))) {
			return
		}
		s.instance = s.dice.IntN(instances)
	}
}

// probe keeps asking one instance.
func (s *shopper) probe(ctx context.Context) {
	for !s.ask() {
		if !pause(ctx, probeEvery) {
			return
		}
	}
}

// ask sends one request, and reports whether its answer is final.
func (s *shopper) ask() bool {
	body := testkit.JSON{"variant_id": s.sale.Items[s.item].VariantID}
	answer := s.client.On(s.instance).WithKey(s.key).Within(requestTimeout).Buy(s.sale, body)
	if s.answers = append(s.answers, answer); len(s.answers) == 1 {
		close(s.heard)
	}
	return isFinal(answer)
}

func (s *shopper) last() *testkit.Answer { return s.answers[len(s.answers)-1] }

func isFinal(a *testkit.Answer) bool {
	return a.Err == nil && a.Status < http.StatusInternalServerError && a.Status != http.StatusTooManyRequests
}

// pause reports false if the context ended first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
