package repository

import (
	"gorm.io/gorm"

	"seckill/domain"
)

var progressColumns = []string{"status", "attempts", "last_error", "next_attempt_at"}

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

// InsertWebhook adds a webhook.
func (tx *Tx) InsertWebhook(webhook *domain.Webhook) error { return tx.db.Create(webhook).Error }

// UpdateWebhook saves a locked webhook, and makes its pending deliveries due.
func (tx *Tx) UpdateWebhook(webhook *domain.Webhook, now domain.Time) error {
	if err := tx.db.Select("*").Omit("id").Updates(webhook).Error; err != nil {
		return err
	}
	return pendingDeliveries(tx.db, webhook.ID).Update("next_attempt_at", now).Error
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

// PendingDeliveries returns a webhook's next deliveries in a sale, in order.
func (r Reader) PendingDeliveries(webhook, sale domain.ID, limit int) ([]*domain.Delivery, error) {
	return all[*domain.Delivery](pendingDeliveries(r.db, webhook).Where("sale_id = ?", sale).Order("number").Limit(limit))
}

// LeaseDelivery puts off a delivery's next attempt, unless somebody has changed
// the time that the caller saw. It reports whether it did.
func (tx *Tx) LeaseDelivery(delivery *domain.Delivery, until domain.Time) (bool, error) {
	result := tx.db.Exec("UPDATE deliveries SET next_attempt_at = ? WHERE id = ? AND next_attempt_at = ?", until, delivery.ID, delivery.NextAttemptAt)
	return result.RowsAffected == 1, result.Error
}

// InsertDeliveries queues deliveries.
func (tx *Tx) InsertDeliveries(deliveries []*domain.Delivery) error {
	const columns = "id, webhook_id, sale_id, number, type, payload, status, attempts, last_status, last_error, next_attempt_at, created_at"
	return insertAll(tx, "deliveries", columns, deliveries, func(args []any, d *domain.Delivery) []any {
		return append(args, d.ID, d.WebhookID, d.SaleID, d.Number, d.Type, d.Payload, d.Status, d.Attempts, d.LastStatus, d.LastError, d.NextAttemptAt, d.CreatedAt)
	})
}

// SettleDeliveries saves the progress of deliveries, in one statement for all
// that fared alike.
func (tx *Tx) SettleDeliveries(deliveries ...*domain.Delivery) error {
	alike := map[domain.Delivery][]domain.ID{}
	for _, d := range deliveries {
		fate := domain.Delivery{Progress: d.Progress, LastStatus: d.LastStatus}
		alike[fate] = append(alike[fate], d.ID)
	}
	for fate, ids := range alike {
		if err := tx.db.Where("id IN ?", ids).Select(progressColumns, "last_status").Updates(&fate).Error; err != nil {
			return err
		}
	}
	return nil
}
