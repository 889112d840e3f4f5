package repository

import (
	"slices"

	"gorm.io/gorm"

	"seckill/domain"
)

// DeliveriesQueue holds the webhooks' calls, and is their log too. A call that fails holds up
// those behind it, so it counts as waiting for as long as its webhook is on.
var DeliveriesQueue = Queue{
	table:     "deliveries",
	keepsDone: true,
	dueSince:  "CASE WHEN webhook_id IN (SELECT id FROM webhooks WHERE enabled) THEN created_at END",
}

// Webhook returns a webhook by id.
func (r Reader) Webhook(id domain.ID) (*domain.Webhook, error) {
	return one[domain.Webhook](r.db.Where("id = ?", id), "webhook")
}

// LockWebhook is Webhook, and keeps other writers of the webhook waiting.
func (tx *Tx) LockWebhook(id domain.ID) (*domain.Webhook, error) {
	return one[domain.Webhook](tx.locking().Where("id = ?", id), "webhook")
}

// Webhooks lists webhooks, newest first.
func (r Reader) Webhooks(page domain.Page) ([]*domain.Webhook, error) {
	return all[*domain.Webhook](newestFirst(r.db, page))
}

// MarkFailing sets Failing on the webhooks of which it is true.
func (r Reader) MarkFailing(webhooks ...*domain.Webhook) error {
	failing, err := scan[domain.ID](r, "SELECT DISTINCT webhook_id FROM deliveries WHERE status = ? AND attempts > 0", domain.DeliveryPending)
	for _, webhook := range webhooks {
		webhook.Failing = slices.Contains(failing, webhook.ID)
	}
	return err
}

// InsertWebhook adds a webhook.
func (tx *Tx) InsertWebhook(webhook *domain.Webhook) error { return tx.db.Create(webhook).Error }

// UpdateWebhook saves a locked webhook, and makes its failed deliveries due.
func (tx *Tx) UpdateWebhook(webhook *domain.Webhook, now domain.Time) error {
	if err := tx.db.Select("*").Omit("id").Updates(webhook).Error; err != nil {
		return err
	}
	return pendingDeliveries(tx.db, webhook.ID).Where("attempts > 0").Update("next_attempt_at", now).Error
}

// DisableWebhook turns a webhook off, unless staff have paused it or changed its address meanwhile.
func (tx *Tx) DisableWebhook(webhook *domain.Webhook, reason domain.DisabledReason) error {
	return tx.db.Exec("UPDATE webhooks SET enabled = ?, disabled_reason = ? WHERE id = ? AND url = ? AND enabled",
		false, reason, webhook.ID, webhook.URL).Error
}

// CountDisabledWebhooks counts the webhooks that the shop has turned off.
func (r Reader) CountDisabledWebhooks() (n int64, err error) {
	err = r.db.Table("webhooks").Where("disabled_reason <> ''").Count(&n).Error
	return n, err
}

// DeleteWebhook removes a webhook with its deliveries.
func (tx *Tx) DeleteWebhook(id domain.ID) error {
	return tx.db.Exec("DELETE FROM webhooks WHERE id = ?", id).Error
}

// Delivery returns one of a webhook's deliveries.
func (r Reader) Delivery(webhook, id domain.ID) (*domain.Delivery, error) {
	return one[domain.Delivery](r.db.Where("id = ? AND webhook_id = ?", id, webhook), "delivery")
}

// Deliveries lists a webhook's deliveries, newest first. An empty status matches all.
func (r Reader) Deliveries(webhook domain.ID, status domain.DeliveryStatus, page domain.Page) ([]*domain.Delivery, error) {
	query := r.db.Where("webhook_id = ?", webhook)
	if status != "" {
		query = query.Where("status = ?", status)
	}
	return all[*domain.Delivery](newestFirst(query, page))
}

func pendingDeliveries(query *gorm.DB, webhook domain.ID) *gorm.DB {
	return query.Table("deliveries").Where("status = ? AND webhook_id = ?", domain.DeliveryPending, webhook)
}

// SalesWithDeliveries lists the sales in which a webhook has pending deliveries.
func (r Reader) SalesWithDeliveries(webhook domain.ID) (sales []domain.ID, err error) {
	err = pendingDeliveries(r.db, webhook).Distinct().Pluck("sale_id", &sales).Error
	return sales, err
}

// DueDeliveries returns the first pending delivery of each webhook in each sale, where that one is due.
// The longest due come first.
func (r Reader) DueDeliveries(now domain.Time) ([]*domain.Delivery, error) {
	return scan[*domain.Delivery](r, `SELECT d.* FROM
		(SELECT webhook_id, sale_id, MIN(number) AS number FROM deliveries WHERE status = @pending GROUP BY webhook_id, sale_id) AS heads
		CROSS JOIN deliveries d ON d.status = @pending AND d.webhook_id = heads.webhook_id
			AND d.sale_id = heads.sale_id AND d.number = heads.number
		WHERE d.next_attempt_at <= @now ORDER BY d.next_attempt_at`, map[string]any{"pending": domain.DeliveryPending, "now": now})
}

// DeliveriesBehind returns the pending deliveries that follow one in its webhook and sale, in order.
func (r Reader) DeliveriesBehind(first *domain.Delivery, limit int) ([]*domain.Delivery, error) {
	query := pendingDeliveries(r.db, first.WebhookID).Where("sale_id = ? AND number > ?", first.SaleID, first.Number)
	return all[*domain.Delivery](query.Order("number").Limit(limit))
}

// HasDeliveredSince reports whether a delivery's webhook has taken any that was queued later.
func (r Reader) HasDeliveredSince(d *domain.Delivery) (bool, error) {
	found, err := ids(r.db.Table("deliveries").
		Where("webhook_id = ? AND id > ? AND status = ?", d.WebhookID, d.ID, domain.DeliveryDelivered).Limit(1))
	return len(found) > 0, err
}

// InsertDeliveries queues deliveries.
func (tx *Tx) InsertDeliveries(deliveries []*domain.Delivery) error {
	const columns = "id, webhook_id, sale_id, number, type, payload, status, attempts, last_status, last_error, next_attempt_at, created_at"
	return insertAll(tx, "deliveries", columns, deliveries, func(args []any, d *domain.Delivery) []any {
		return append(args, d.ID, d.WebhookID, d.SaleID, d.Number, d.Type, d.Payload, d.Status, d.Attempts, d.LastStatus,
			d.LastError, d.NextAttemptAt, d.CreatedAt)
	})
}

// SaveProgress saves a delivery's progress, whoever has leased it.
func (tx *Tx) SaveProgress(d *domain.Delivery) error {
	return tx.db.Select("status", "attempts", "earlier_attempts", "last_status", "last_error", "next_attempt_at").Updates(d).Error
}

// SaveLastStatuses saves how deliveries were answered, in one statement for all that were answered alike.
func (tx *Tx) SaveLastStatuses(deliveries []*domain.Delivery) error {
	alike := map[int][]domain.ID{}
	for _, d := range deliveries {
		alike[d.LastStatus] = append(alike[d.LastStatus], d.ID)
	}
	s := &script{tx: tx}
	for status, ids := range alike {
		s.add("UPDATE deliveries SET last_status = ? WHERE id IN "+list(ids), status)
	}
	return s.send()
}
