package rehearsal

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"seckill/domain"
)

const (
	// A shopper waits this long for an answer, as the page does, and gives up after so many failures.
	patience    = 10 * time.Second
	maxFailures = 5
	// Other instances show a new sale within a second.
	showTimeout = 5 * time.Second
	showPoll    = 100 * time.Millisecond

	maxAnswerBytes = 1 << 16
	noAnswer       = "no_answer"
)

// crowd sends shoppers to the shop. Its times run from began.
type crowd struct {
	Plan
	sale   *domain.Sale
	solve  func(id string) (string, error)
	client *http.Client
	began  time.Time
}

func newCrowd(plan Plan, sale *domain.Sale, solve func(string) (string, error)) *crowd {
	transport := &http.Transport{MaxIdleConnsPerHost: plan.Connections, DisableCompression: true}
	return &crowd{Plan: plan, sale: sale, solve: solve, client: &http.Client{Transport: transport}}
}

func (c *crowd) salePath() string { return "/sales/" + c.sale.ID.String() }

// awaitSale waits until the shop at the plan's address knows the new sale, which also proves that it is this shop. It
// probes with an order of zero units, which must be refused as invalid.
func (c *crowd) awaitSale(ctx context.Context, token string) error {
	for deadline := time.Now().Add(showTimeout); ; time.Sleep(showPoll) {
		refused := c.exchange(ctx, token, request{path: c.salePath() + "/orders", body: object{"quantity": 0}}, deadline, nil)
		refused = cmp.Or(refused, &refusal{code: "yes"})
		if refused.code == string(domain.InvalidRequest) {
			time.Sleep(time.Second) // Other instances may learn of the sale later than this one.
			return nil
		}
		if refused.code != string(domain.NotFound) || time.Until(deadline) < time.Second {
			cause := cmp.Or(refused.cause, errors.New("it said "+refused.code))
			return fmt.Errorf("%s does not answer as this shop (%w): start it, or give its address with --url", c.URL, cause)
		}
	}
}

// send starts each shopper at their scheduled time (an open loop), and returns when all have finished. The wait for a
// free connection counts as the shop's latency, which avoids coordinated omission.
func (c *crowd) send(ctx context.Context, tokens []string) []shopper {
	shoppers, due := make([]shopper, len(tokens)), make(chan *shopper, len(tokens))
	var done atomic.Int64
	for range c.Connections {
		go func() {
			for s := range due {
				pause, goesOn := s.takeStep(ctx)
				if goesOn {
					time.AfterFunc(pause, func() { due <- s })
					continue
				}
				done.Add(1)
			}
		}()
	}
	show := func() { c.Progress("shopping", float64(done.Load())/float64(len(tokens))) }

	c.began = time.Now()
	for i := 0; i < len(tokens) && ctx.Err() == nil; i++ {
		s := &shoppers[i]
		*s = shopper{crowd: c, token: tokens[i], variant: c.variantFor(i), due: time.Duration(i) * time.Second / time.Duration(c.Rate)}
		s.step = s.first()
		time.Sleep(s.due - time.Since(c.began))
		s.senderLag = time.Since(c.began) - s.due
		due <- s
		show()
	}
	for ctx.Err() == nil && done.Load() < int64(len(tokens)) {
		show()
		time.Sleep(showPoll)
	}
	if ctx.Err() == nil { // After an interruption, a paused shopper's timer may still send on the channel.
		close(due)
	}
	return shoppers
}

// variantFor deals the shoppers out to the items, in proportion to their units.
func (c *crowd) variantFor(shopper int) domain.ID {
	const stride = 2_147_483_647 // A prime above any number of units, so the stride visits every unit once in each cycle.
	unit := int64(shopper) * stride % int64(unitsOf(c.sale))
	for _, item := range c.sale.Items {
		if unit < item.Allotted {
			return item.VariantID
		}
		unit -= item.Allotted
	}
	return 0
}

type object = map[string]any

// request is a GET if it has no body.
type request struct {
	path string
	body any
}

// refusal is any answer but a success, or the lack of one.
type refusal struct {
	code string
	// retryAfter is set if the same request may succeed later.
	retryAfter time.Duration
	cause      error
}

// exchange sends one request, and reads a successful answer into a value.
func (c *crowd) exchange(ctx context.Context, token string, r request, deadline time.Time, into *answer) *refusal {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	response, content, err := c.roundTrip(ctx, token, r) //nolint:bodyclose // roundTrip has read and closed it.
	if err == nil && response.StatusCode < http.StatusMultipleChoices && into != nil {
		err = json.Unmarshal(content, into)
	}
	switch {
	case err != nil:
		return &refusal{code: noAnswer, retryAfter: time.Second, cause: err}
	case response.StatusCode < http.StatusMultipleChoices:
		return nil
	}
	var problem struct{ Code string }
	_ = json.Unmarshal(content, &problem) // A proxy's own refusal is named by its status.
	refused := &refusal{code: cmp.Or(problem.Code, fmt.Sprint("http_", response.StatusCode))}
	if response.StatusCode >= http.StatusInternalServerError {
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")) // A proxy sends none.
		refused.retryAfter = time.Duration(max(1, seconds)) * time.Second
	}
	return refused
}

func (c *crowd) roundTrip(ctx context.Context, token string, r request) (response *http.Response, content []byte, err error) {
	method := http.MethodGet
	if r.body != nil {
		method = http.MethodPost
		content, _ = json.Marshal(r.body) // It holds only text and numbers.
	}
	sent, err := http.NewRequestWithContext(ctx, method, c.URL+"/api/v1"+r.path, bytes.NewReader(content))
	if err != nil {
		return nil, nil, err
	}
	sent.Header = http.Header{"Authorization": {"Bearer " + token}, "Idempotency-Key": {"rehearsal"}}
	response, err = c.client.Do(sent)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	content, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	return response, content, err
}
