package faults

import (
	"context"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

// The front end's timeout and backoff, from web/assets/lib/api.js.
const (
	requestTimeout = 10 * time.Second
	triesPerPress  = 5
	firstBackoff   = 400 * time.Millisecond
)

// probeEvery is short, so that the time to resume is the shop's and not a backoff's.
const probeEvery = 100 * time.Millisecond

// maxThought bounds a shopper's pause between two steps.
const maxThought = 200 * time.Millisecond

// shopper wants one unit, takes it on a journey, and records every answer.
type shopper struct {
	shop     *testkit.Shop
	provider *fakestripe.Server
	client   *testkit.Client
	sale     testkit.Sale
	key      string
	item     int
	journey  journey
	// instance gets the next request.
	instance int
	dice     *rand.Rand

	answers testkit.Answers
	// heard is closed at the first answer, or the first lack of one.
	heard chan struct{}
	// taken holds the steps that the shop has confirmed, in order.
	taken []confirmation
	// page is the shopper's session at the provider. turnedAway says that it took no money during the hold.
	page       string
	turnedAway bool
	// part is the amount that staff have chosen to give back.
	part int
}

// confirmation is the shop's word that a step was taken.
type confirmation struct {
	*step
	answer *testkit.Answer
	// tries is the number of requests that it took.
	tries int
}

// request sends one request to the shopper's current instance.
type request func(*shopper) *testkit.Answer

// travel takes the journey's steps, as far as the shop confirms them. Each fork gives way to the steps that it chooses.
func (s *shopper) travel(ctx context.Context) {
	for i := 0; i < len(s.journey); i++ {
		if i > 0 {
			pause(ctx, time.Duration(s.dice.Int64N(int64(maxThought))))
			s.instance = s.dice.IntN(instances)
		}
		if choose := s.journey[i].choose; choose != nil {
			s.journey = slices.Concat(s.journey[:i], choose(ctx, s), s.journey[i+1:])
		}
		next := s.journey[i]
		before := len(s.answers)
		next.take(ctx, s)
		if !isSuccess(s.last()) {
			return
		}
		s.taken = append(s.taken, confirmation{next, s.last(), len(s.answers) - before})
	}
}

// retry repeats a request as the front end does, on any instance, until its answer
// is final. When the page gives up, the shopper presses the button again.
//
// The page would also look for an order behind a refusal. That is left out, as
// it could hide a wrong refusal.
func (s *shopper) retry(ctx context.Context, send request) {
	for tries := 1; !s.ask(send); tries++ {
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

// probe keeps trying to buy from one instance.
func (s *shopper) probe(ctx context.Context) {
	for !s.ask((*shopper).buy) {
		if !pause(ctx, probeEvery) {
			return
		}
	}
	if isSuccess(s.last()) {
		s.taken = []confirmation{{purchase, s.last(), len(s.answers)}}
	}
}

// ask sends one request, and reports whether its answer is final.
func (s *shopper) ask(send request) bool {
	s.answers = append(s.answers, send(s))
	if len(s.answers) == 1 {
		close(s.heard)
	}
	return isFinal(s.last())
}

// via returns a caller's client of the current instance, with the page's timeout.
func (s *shopper) via(caller *testkit.Client) *testkit.Client {
	return caller.On(s.instance).Within(requestTimeout)
}

func (s *shopper) last() *testkit.Answer { return s.answers[len(s.answers)-1] }

// order returns the order as its purchase was confirmed.
func (s *shopper) order() testkit.Order { return s.taken[0].answer.Order() }

func (s *shopper) gaveBack() bool {
	return len(s.taken) > 0 && !keepsItsUnit(s.taken[len(s.taken)-1].status)
}

func keepsItsUnit(status string) bool { return status == "held" || status == "paid" }

func isSuccess(a *testkit.Answer) bool { return a.Err == nil && a.Status < http.StatusMultipleChoices }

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
