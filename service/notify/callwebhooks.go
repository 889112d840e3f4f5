package notify

import (
	"context"
	"encoding/json"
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
	"golang.org/x/sync/errgroup"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	// A process makes at most 100 calls a second to one webhook for one sale,
	// which leaves the machine to the buyers.
	callsPerRound = 50
	// eventsPerRound is for a webhook that wants only some types.
	eventsPerRound = 500
	maxCallers     = 16
	// No call is begun after roundTime, so a round ends within its lease.
	roundTime     = 2 * time.Second
	lease         = roundTime + callTimeout + 3*time.Second
	maxReplyBytes = 64 << 10
)

// Job queues and makes the calls.
func (s *Webhooks) Job() job.Job {
	return job.Job{Name: "call webhooks", Every: roundEvery, Run: s.round}
}

func (s *Webhooks) round(ctx context.Context) error {
	webhooks, err := s.List(ctx, domain.Page{Limit: domain.MaxPageLimit})
	var callers errgroup.Group
	callers.SetLimit(maxCallers)
	for _, webhook := range webhooks {
		if !webhook.Enabled {
			continue
		}
		sales, collectErr := s.collect(ctx, webhook)
		err = errors.Join(err, collectErr)
		for _, sale := range sales {
			callers.Go(func() error { return s.deliver(ctx, webhook, sale) })
		}
	}
	return errors.Join(err, callers.Wait())
}

// collect turns events into deliveries, in sales that have none pending: a
// backlog waits in the events, where it costs nothing. It returns the sales with
// deliveries to make.
func (s *Webhooks) collect(ctx context.Context, webhook *domain.Webhook) ([]domain.ID, error) {
	read := s.store.Read(ctx)
	sales, salesErr := read.SalesWithDeliveries(webhook.ID)
	cursors, err := read.CursorsBehind(readerOf(webhook.ID))
	if err = errors.Join(salesErr, err); err != nil {
		return nil, err
	}
	for cursor := range job.Some(cursors, roundEvery) {
		if !slices.Contains(sales, cursor.SaleID) {
			sales = append(sales, cursor.SaleID)
			err = errors.Join(err, s.store.InTx(ctx, func(tx *repository.Tx) error { return s.queue(tx, webhook.ID, cursor.SaleID) }))
		}
	}
	return sales, err
}

func (s *Webhooks) queue(tx *repository.Tx, id, sale domain.ID) error {
	webhook, err := tx.LockWebhook(id)
	if err != nil {
		return err
	}
	events, err := tx.TakeEvents(readerOf(id), sale, eventsPerRound)
	if err != nil {
		return err
	}
	var deliveries []*domain.Delivery
	now := s.store.Now()
	for _, event := range events {
		if len(webhook.Events) > 0 && !slices.Contains(webhook.Events, event.Type) {
			continue
		}
		payload, err := json.Marshal(map[string]any{"type": event.Type, "timestamp": event.At, "data": event})
		if err != nil {
			return err
		}
		deliveries = append(deliveries, &domain.Delivery{
			ID: s.store.NewID(), WebhookID: id, SaleID: sale, Number: event.Number, Type: event.Type,
			Payload: string(payload), CreatedAt: now, Progress: domain.Due(now),
		})
	}
	return tx.InsertDeliveries(deliveries)
}

// deliver makes a sale's pending calls in order, and stops at the first that
// fails. Leasing the first keeps other processes off those behind it.
func (s *Webhooks) deliver(ctx context.Context, webhook *domain.Webhook, sale domain.ID) error {
	pending, err := s.store.Read(ctx).PendingDeliveries(webhook.ID, sale, callsPerRound)
	began, leased := s.store.Now(), false
	if len(pending) == 0 || pending[0].NextAttemptAt > began {
		return err
	}
	if err := s.store.InTx(ctx, func(tx *repository.Tx) (err error) {
		leased, err = tx.LeaseDelivery(pending[0], began.Add(lease))
		return err
	}); err != nil || !leased {
		return err
	}

	var tried []*domain.Delivery
	for _, delivery := range pending {
		delivery.LastStatus, err = s.call(ctx, webhook, delivery)
		delivery.Attempted(s.store.Now(), err)
		if tried = append(tried, delivery); err != nil || s.store.Now().Sub(began) > roundTime {
			break
		}
	}
	return s.store.InTx(context.WithoutCancel(ctx), func(tx *repository.Tx) error { return tx.SettleDeliveries(tried...) })
}

func (s *Webhooks) call(ctx context.Context, webhook *domain.Webhook, delivery *domain.Delivery) (status int, err error) {
	request, err := s.sign(ctx, webhook, delivery)
	if err != nil {
		return 0, err
	}
	response, err := s.client.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return 0, failed.Err // The address may hold a token.
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxReplyBytes) // Reading it keeps the connection.
	if response.StatusCode/100 != 2 {
		err = fmt.Errorf("the answer had the status %d", response.StatusCode)
	}
	return response.StatusCode, err
}

func (s *Webhooks) sign(ctx context.Context, webhook *domain.Webhook, delivery *domain.Delivery) (*http.Request, error) {
	var secret string
	if err := s.secrets.Open(webhook.Secret, &secret); err != nil {
		return nil, fmt.Errorf("opening the webhook's secret: %w", err)
	}
	signer, err := standard.NewWebhook(secret)
	if err != nil {
		return nil, err
	}
	id, now := "msg_"+delivery.ID.String(), time.Now()
	signature, err := signer.Sign(id, now, []byte(delivery.Payload))
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, webhook.URL, strings.NewReader(delivery.Payload))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(standard.HeaderWebhookID, id)
	request.Header.Set(standard.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standard.HeaderWebhookSignature, signature)
	return request, nil
}
