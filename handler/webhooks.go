package handler

import (
	"seckill/domain"
	"seckill/service/notify"
)

func (h *handlers) listWebhooks(c *call) error {
	return list(c,
		func(page domain.Page) ([]*domain.Webhook, error) { return h.Webhooks.List(c.ctx(), page) },
		func(w *domain.Webhook) int64 { return int64(w.ID) })
}

func (h *handlers) createWebhook(c *call) error {
	return with(c, func(target notify.Target) error { return c.created(h.Webhooks.Create(c.ctx(), target)) })
}

func (h *handlers) getWebhook(c *call) error { return c.ok(h.Webhooks.Get(c.ctx(), c.id())) }

func (h *handlers) editWebhook(c *call) error {
	return with(c, func(target notify.Target) error { return c.ok(h.Webhooks.Edit(c.ctx(), c.id(), target)) })
}

func (h *handlers) deleteWebhook(c *call) error { return c.done(h.Webhooks.Delete(c.ctx(), c.id())) }

func (h *handlers) listDeliveries(c *call) error {
	return list(c,
		func(page domain.Page) ([]*domain.Delivery, error) {
			return h.Webhooks.Deliveries(c.ctx(), c.id(), domain.DeliveryStatus(c.Query("status")), page)
		},
		func(d *domain.Delivery) int64 { return int64(d.ID) })
}

func (h *handlers) replayDelivery(c *call) error {
	return c.ok(h.Webhooks.Replay(c.ctx(), c.id(), domain.ParseID(c.Param("delivery"))))
}
