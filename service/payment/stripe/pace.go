package stripe

import (
	"context"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"seckill/domain"
)

const (
	// After a 429 all calls pause for as long as Stripe asks, within these bounds.
	shortestPause = time.Second
	longestPause  = 5 * time.Minute
	// longestRetryAfter brings a shopper back in time to renew their hold's grace.
	longestRetryAfter = 10 * time.Second
)

// pause is the time until which Stripe wants no calls.
type pause struct {
	mu    sync.Mutex
	until time.Time
}

func (p *pause) left() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return time.Until(p.until)
}

func (p *pause) extend(span time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if until := time.Now().Add(span); until.After(p.until) {
		p.until = until
	}
}

// pacer is a transport that spaces its requests evenly. It refuses with
// Overloaded one that would wait too long, or that Stripe has no room for.
type pacer struct {
	turns    *rate.Limiter
	patience time.Duration
	pause    *pause
}

func newPacer(perSecond int, patience time.Duration, shared *pause) *pacer {
	return &pacer{rate.NewLimiter(rate.Limit(perSecond), 1), patience, shared}
}

func (p *pacer) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := p.awaitTurn(request.Context()); err != nil {
		return nil, err
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusTooManyRequests {
		return response, err
	}
	defer response.Body.Close()
	seconds, _ := strconv.ParseInt(response.Header.Get("Retry-After"), 10, 32) // Stripe often sends none.
	p.pause.extend(min(max(time.Duration(seconds)*time.Second, shortestPause), longestPause))
	return nil, busy(p.pause.left())
}

func (p *pacer) awaitTurn(ctx context.Context) error {
	if left := p.pause.left(); left > 0 {
		return busy(left)
	}
	ctx, cancel := context.WithTimeout(ctx, p.patience)
	defer cancel()
	if p.turns.Wait(ctx) != nil { // It fails at once if the turn is too far off.
		return busy(p.patience)
	}
	if left := p.pause.left(); left > 0 {
		return busy(left)
	}
	return nil
}

func busy(wait time.Duration) error {
	return &domain.Error{
		Code: domain.Overloaded, Message: "Stripe is busy. Your order is still held: try again in a moment.",
		RetryAfter: min(wait, longestRetryAfter),
	}
}
