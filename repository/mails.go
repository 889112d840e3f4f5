package repository

import (
	"seckill/domain"
)

// MailsQueue holds the mails that have yet to go. One that was never tried has waited since it was written.
var MailsQueue = Queue{table: "mails", dueSince: "CASE attempts WHEN 0 THEN created_at ELSE next_attempt_at END"}

var mailsTable = table[domain.Mail]{"mails",
	"id, user_id, recipient, subject, body, priority, created_at, expires_at, order_id, order_status, status, attempts, last_error, next_attempt_at",
	func(fields []any, m *domain.Mail) []any {
		return append(fields, &m.ID, &m.UserID, &m.Recipient, &m.Subject, &m.Body, &m.Priority, &m.CreatedAt,
			&m.ExpiresAt, &m.OrderID, &m.OrderStatus, &m.Status, &m.Attempts, &m.LastError, &m.NextAttemptAt)
	}}

// DueMails returns the mails that are due: the most urgent first, and among equals the longest due.
func (r Reader) DueMails(now domain.Time, limit int) ([]*domain.Mail, error) {
	return dueByPriority(r, mailsTable, now, limit)
}

// CountDueMails counts the mails of one priority that wait only for their turn.
func (r Reader) CountDueMails(priority domain.Priority, now domain.Time) (n int64, err error) {
	err = r.db.Table("mails").Where("status = ? AND priority = ? AND next_attempt_at <= ?", domain.DeliveryPending, priority, now).Count(&n).Error
	return n, err
}

// CountParkedMails counts the mails that were given up.
func (r Reader) CountParkedMails() (int64, error) { return r.CountParked(MailsQueue) }

// IsStillTrue reports whether a mail is worth sending at an instant.
func (r Reader) IsStillTrue(mail *domain.Mail, now domain.Time) (bool, error) {
	if mail.OrderID == 0 {
		return mail.HoldsAt(now, nil), nil
	}
	orders, err := table[domain.Order]{"orders o", orderColumns, orderFields}.where(r, "id = ?", mail.OrderID)
	return len(orders) == 1 && mail.HoldsAt(now, orders[0]), err
}

// InsertMails queues mails.
func (tx *Tx) InsertMails(mails ...*domain.Mail) error {
	return insertAll(tx, mailsTable.name, mailsTable.columns, mails, mailsTable.fields)
}
