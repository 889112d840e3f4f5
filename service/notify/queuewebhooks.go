package notify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

// eventsPerRound is far more than callsPerRound, so that a webhook which wants only rare types of event still
// keeps up.
const eventsPerRound = 500

const queueCallsJob = "queue webhook calls"

// Jobs turn events into deliveries, and make the calls that deliver them.
func (s *Webhooks) Jobs() []job.Job {
	return []job.Job{s.callJob(), {Name: queueCallsJob, Every: roundEvery, Run: s.queueForAll}}
}

func (s *Webhooks) queueForAll(ctx context.Context) error {
	webhooks, err := enabledWebhooks(s.store.Read(ctx))
	for _, webhook := range webhooks {
		if failure := s.queueFromEvents(ctx, webhook); failure != nil {
			err = errors.Join(err, fmt.Errorf("webhook %s: %w", webhook.ID, failure))
		}
	}
	return err
}

func enabledWebhooks(read repository.Reader) ([]*domain.Webhook, error) {
	webhooks, err := read.Webhooks(domain.Page{Limit: domain.MaxPageLimit})
	return slices.DeleteFunc(webhooks, func(w *domain.Webhook) bool { return !w.Enabled }), err
}

// queueFromEvents turns events into deliveries, but only in the sales that have none pending (backpressure). So a
// backlog waits as events, which are stored anyway.
func (s *Webhooks) queueFromEvents(ctx context.Context, webhook *domain.Webhook) error {
	read := s.store.Read(ctx)
	sales, err := read.Unread(repository.Subscription{Reader: readerOf(webhook.ID)})
	if len(sales) == 0 {
		return err
	}
	busy, err := read.SalesWithDeliveries(webhook.ID)
	if err != nil {
		return err
	}
	for sale := range job.Some(sales, roundEvery) {
		if slices.Contains(busy, sale.SaleID) {
			continue
		}
		failure := s.store.InTx(ctx, func(tx *repository.Tx) error { return s.queue(tx, webhook.ID, sale.SaleID) })
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("queueing the deliveries of sale %s: %w", sale.SaleID, failure))
		}
	}
	return err
}

func (s *Webhooks) queue(tx *repository.Tx, id, sale domain.ID) error {
	webhook, err := tx.LockWebhook(id)
	if err != nil {
		return err
	}
	events, err := tx.TakeEvents(repository.Subscription{Reader: readerOf(id)}, sale, eventsPerRound)
	if err != nil {
		return err
	}
	events = slices.DeleteFunc(events, func(event domain.Event) bool {
		return len(webhook.Events) > 0 && !slices.Contains(webhook.Events, event.Type)
	})
	goods, err := goodsOf(tx.Reader, events)
	if err != nil {
		return err
	}
	var deliveries []*domain.Delivery
	now := s.store.Now()
	for _, event := range events {
		payload, err := json.Marshal(map[string]any{"type": event.Type, "timestamp": event.At, "data": webhookData{event, goods[event.OrderID]}})
		if err != nil {
			return err
		}
		deliveries = append(deliveries, &domain.Delivery{
			ID:        s.store.NewID(),
			WebhookID: id,
			SaleID:    sale,
			Number:    event.Number,
			Type:      event.Type,
			Payload:   string(payload),
			CreatedAt: now,
			Progress:  domain.Due(now),
		})
	}
	return tx.InsertDeliveries(deliveries)
}

// webhookData is an event and, if that is about an order, what was ordered. It holds nothing personal.
type webhookData struct {
	domain.Event
	*orderedGoods
}

type orderedGoods struct {
	SKU      string `json:"sku"`
	Quantity int64  `json:"quantity"`
}

func goodsOf(read repository.Reader, events []domain.Event) (map[domain.OrderID]*orderedGoods, error) {
	goods := map[domain.OrderID]*orderedGoods{}
	for _, event := range events {
		if event.OrderID != 0 {
			goods[event.OrderID] = nil
		}
	}
	orders, err := read.OrderViews(domain.Shop{}, slices.Collect(maps.Keys(goods)))
	for _, order := range orders {
		goods[order.ID] = &orderedGoods{order.SKU, order.Quantity}
	}
	return goods, err
}
