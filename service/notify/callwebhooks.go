package notify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/outbox"
)

const (
	// A process makes at most 100 calls a second to one webhook for one sale,
	// which leaves the machine to the buyers.
	callsPerRound = 50
	// Each webhook has workers of its own, so one that hangs delays no other.
	workersPerWebhook = 8
	callTimeout       = 15 * time.Second
	maxReplyBytes     = 64 << 10
)

// call is a delivery that is about to be attempted, with the webhook that it goes to.
type call struct {
	*domain.Delivery
	to *domain.Webhook
}

func (s *Webhooks) callJob() job.Job {
	return outbox.Queue[call]{
		Name:    "call webhooks",
		Table:   repository.DeliveriesQueue,
		Workers: maxWebhooks * workersPerWebhook,
		Timeout: callTimeout,
		Every:   roundEvery,
		Due:     dueCalls,
		Behind:  callsBehind,
		Try:     s.try,
		Settled: settleCalls,
		Row:     func(c call) (domain.ID, *domain.Progress) { return c.ID, &c.Progress },
	}.Job(s.store)
}

// dueCalls returns the oldest pending delivery for each pair of webhook and sale. The lease on it also keeps other
// processes from the deliveries behind it, which preserves their order.
func dueCalls(read repository.Reader, now domain.Time, running []call, _ int) ([]call, error) {
	deliveries, err := read.DueDeliveries(now)
	if len(deliveries) == 0 {
		return nil, err
	}
	webhooks, err := enabledWebhooks(read)
	var due []call
	for _, webhook := range webhooks {
		busy := slices.DeleteFunc(slices.Clone(running), func(c call) bool { return c.WebhookID != webhook.ID })
		for _, d := range deliveries {
			if d.WebhookID != webhook.ID || len(busy) >= workersPerWebhook {
				continue
			}
			if !slices.ContainsFunc(busy, func(c call) bool { return c.SaleID == d.SaleID }) {
				busy = append(busy, call{d, webhook})
				due = append(due, call{d, webhook})
			}
		}
	}
	return due, err
}

func callsBehind(read repository.Reader, first call) ([]call, error) {
	deliveries, err := read.DeliveriesBehind(first.Delivery, callsPerRound-1)
	calls := make([]call, len(deliveries))
	for i, delivery := range deliveries {
		calls[i] = call{delivery, first.to}
	}
	return calls, err
}

// settleCalls stores the status of each answer. It disables a webhook that answers 410 Gone, or that has accepted
// nothing in the time that a delivery took to run out of attempts.
func settleCalls(tx *repository.Tx, tried []call) error {
	deliveries := make([]*domain.Delivery, len(tried))
	for i, c := range tried {
		deliveries[i] = c.Delivery
	}
	if err := tx.SaveLastStatuses(deliveries); err != nil {
		return err
	}
	last := tried[len(tried)-1]
	if last.LastStatus == http.StatusGone {
		return tx.DisableWebhook(last.to, domain.WebhookGone)
	}
	if last.Status != domain.DeliveryParked {
		return nil
	}
	if isAlive, err := tx.HasDeliveredSince(last.Delivery); err != nil || isAlive {
		return err
	}
	return tx.DisableWebhook(last.to, domain.WebhookFailing)
}

func (s *Webhooks) try(ctx context.Context, c call) (domain.Time, error) {
	c.LastStatus = 0
	request, err := s.sign(ctx, c)
	if err != nil {
		return 0, err
	}
	response, err := s.client.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return 0, failed.Err // The full error repeats the URL, which may hold a secret.
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxReplyBytes) // Draining the body lets the connection be reused.
	c.LastStatus = response.StatusCode
	if response.StatusCode/100 == 2 {
		return 0, nil
	}
	return 0, &domain.Failure{
		Cause:      fmt.Errorf("the answer had the status %d", response.StatusCode),
		RetryAfter: retryAfter(response.Header.Get("Retry-After"), time.Now()),
	}
}

// retryAfter reads a number of seconds or a date. Anything else asks for no pause.
func retryAfter(header string, now time.Time) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(date.Sub(now), 0)
	}
	return 0
}

func (s *Webhooks) sign(ctx context.Context, c call) (*http.Request, error) {
	secrets := []string{c.to.Secret}
	if s.store.Now() < c.to.OldSecretUntil {
		secrets = append(secrets, c.to.OldSecret)
	}
	id, now := "msg_"+c.ID.String(), time.Now()
	signatures := make([]string, len(secrets))
	for i, sealed := range secrets {
		var secret string
		if err := s.secrets.Open(sealed, &secret); err != nil {
			return nil, fmt.Errorf("opening the webhook's secret: %w", err)
		}
		signer, err := standard.NewWebhook(secret)
		if err != nil {
			return nil, fmt.Errorf("reading the webhook's secret: %w", err)
		}
		if signatures[i], err = signer.Sign(id, now, []byte(c.Payload)); err != nil {
			return nil, fmt.Errorf("signing the delivery: %w", err)
		}
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.to.URL, strings.NewReader(c.Payload))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(standard.HeaderWebhookID, id)
	request.Header.Set(standard.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standard.HeaderWebhookSignature, strings.Join(signatures, " "))
	return request, nil
}
