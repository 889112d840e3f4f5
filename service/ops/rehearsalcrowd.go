package ops

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"seckill/domain"
)

const (
	// patience is how long a shopper waits, from the moment that they arrive.
	patience = 10 * time.Second
	// Other instances show a new sale within a second.
	showTimeout = 5 * time.Second
	showPoll    = 100 * time.Millisecond

	ordered  = "ordered"
	noAnswer = "no_answer"
)

// press is one shopper's try. Its times run from the start of the crowd.
type press struct {
	due, sent, answered time.Duration
	outcome             string
}

type crowd struct {
	Plan
	ordersURL string
	client    *http.Client
}

func newCrowd(plan Plan, sale domain.ID) *crowd {
	transport := &http.Transport{MaxIdleConnsPerHost: plan.Connections, DisableCompression: true}
	return &crowd{plan, plan.URL + "/api/v1/sales/" + sale.String() + "/orders", &http.Client{Transport: transport}}
}

// awaitSale makes sure that the address is this shop's, with a request that it must refuse.
func (c *crowd) awaitSale(ctx context.Context, token string) error {
	for deadline := time.Now().Add(showTimeout); ; time.Sleep(showPoll) {
		outcome, err := c.buy(ctx, token, `{"quantity":0}`, deadline)
		if outcome == string(domain.InvalidRequest) {
			time.Sleep(time.Second) // For the instances that did not answer.
			return nil
		}
		if outcome != string(domain.NotFound) || time.Until(deadline) < time.Second {
			return fmt.Errorf("%s does not answer as this shop (%w): start it, or give its address with --url", c.URL, cmp.Or(err, fmt.Errorf("it said %s", outcome)))
		}
	}
}

// send lets each shopper arrive on the schedule. One who finds every connection
// busy waits for it, and that wait counts as the shop's.
func (c *crowd) send(ctx context.Context, tokens []string) []press {
	presses, arrivals, began := make([]press, len(tokens)), make(chan int, len(tokens)), time.Now()
	var senders sync.WaitGroup
	for range c.Connections {
		senders.Go(func() {
			for i := range arrivals {
				presses[i].outcome, _ = c.buy(ctx, tokens[i], "", began.Add(presses[i].due+patience))
				presses[i].answered = time.Since(began)
			}
		})
	}
	for i := 0; i < len(tokens) && ctx.Err() == nil; i++ {
		presses[i].due = time.Duration(i) * time.Second / time.Duration(c.Rate)
		time.Sleep(presses[i].due - time.Since(began))
		presses[i].sent = time.Since(began)
		arrivals <- i
		c.Progress("buying", float64(i)/float64(len(tokens)))
	}
	close(arrivals)
	senders.Wait()
	return presses
}

func (c *crowd) buy(ctx context.Context, token, body string, deadline time.Time) (outcome string, err error) {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.ordersURL, strings.NewReader(body))
	if err != nil {
		return noAnswer, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + token}, "Idempotency-Key": {"rehearsal"}}
	answer, err := c.client.Do(request)
	if err != nil {
		return noAnswer, err
	}
	defer answer.Body.Close()
	content, err := io.ReadAll(io.LimitReader(answer.Body, 1<<16))
	if answer.StatusCode == http.StatusCreated {
		return ordered, err
	}
	var problem struct{ Code string }
	_ = json.Unmarshal(content, &problem) // A proxy's own refusal is named by its status.
	return cmp.Or(problem.Code, fmt.Sprint("http_", answer.StatusCode)), err
}
