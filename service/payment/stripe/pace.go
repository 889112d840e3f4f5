package stripe

import (
	"context"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository/kv"
)

const (
	// An endpoint that is over its limit pauses for as long as Stripe asks, within these bounds.
	shortestPause = time.Second
	longestPause  = 5 * time.Minute
	// longestRetryAfter brings a shopper back in time to renew their hold's grace.
	longestRetryAfter = 10 * time.Second
	// routineShare limits all routine checks together to one in so many of an endpoint's calls.
	routineShare = 2
)

var sessionID = regexp.MustCompile(`/cs_[^/]*`)

// pacer is an HTTP transport that rate-limits the calls of all the shop's processes to each endpoint. A call books
// the next free time slot (a turn) and sleeps until then. It is refused with Overloaded if it would wait longer
// than patience, or if Stripe cannot take it just now.
type pacer struct {
	turns     kv.Turns
	interval  time.Duration
	patience  time.Duration
	isRoutine bool
}

func (p pacer) RoundTrip(request *http.Request) (*http.Response, error) {
	endpoint := "stripe:" + request.Method + sessionID.ReplaceAllString(request.URL.Path, "/id")
	if err := p.awaitTurn(request.Context(), endpoint); err != nil {
		return nil, err
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusTooManyRequests && response.StatusCode != http.StatusConflict {
		return response, err
	}
	defer response.Body.Close()
	if response.Header.Get("Stripe-Rate-Limited-Reason") == "" {
		return nil, busy(shortestPause) // A concurrent request has locked the same object or idempotency key.
	}
	seconds, _ := strconv.ParseInt(response.Header.Get("Retry-After"), 10, 32) // Stripe often sends none.
	pause := min(max(time.Duration(seconds)*time.Second, shortestPause), longestPause)
	p.turns(pauseOf(endpoint), pause, 0)
	return nil, busy(pause)
}

// pauseOf names the resource whose one long turn stands for an endpoint's pause, so that all processes see it.
func pauseOf(endpoint string) string { return endpoint + ":pause" }

func (p pacer) awaitTurn(ctx context.Context, endpoint string) error {
	if err := p.checkPause(endpoint); err != nil {
		return err
	}
	if p.isRoutine {
		if err := p.await(ctx, "stripe:routine", routineShare*p.interval); err != nil {
			return err
		}
	}
	if err := p.await(ctx, endpoint, p.interval); err != nil {
		return err
	}
	return p.checkPause(endpoint)
}

func (p pacer) checkPause(endpoint string) error {
	if left := p.turns(pauseOf(endpoint), 0, 0); left > 0 {
		return busy(left)
	}
	return nil
}

// await books a turn and sleeps until it begins, unless that would leave no time for the reply.
func (p pacer) await(ctx context.Context, resource string, length time.Duration) error {
	patience := p.patience
	if deadline, set := ctx.Deadline(); set {
		patience = max(0, min(patience, time.Until(deadline)-replyTimeout/2))
	}
	wait := p.turns(resource, length, patience)
	if wait > patience {
		return busy(wait)
	}
	return job.Sleep(ctx, wait)
}

func busy(wait time.Duration) error {
	return domain.Refuse(domain.Overloaded, "provider_busy",
		"Stripe is busy. Your order is still held: try again in a moment.").After(min(wait, longestRetryAfter))
}
