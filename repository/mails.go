package repository

import (
	"slices"

	"seckill/domain"
)

// MailsQueue holds the mails that have yet to go. One that was never tried has waited since it was written.
var MailsQueue = Queue{table: "mails", dueSince: "CASE attempts WHEN 0 THEN created_at ELSE next_attempt_at END"}

var mailsTable = table[domain.Mail]{"mails",
	"id, user_id, recipient, subject, body, priority, created_at, expires_at, order_id, order_status, link_id, " +
		"status, attempts, last_error, next_attempt_at",
	func(fields []any, m *domain.Mail) []any {
		return append(fields, &m.ID, &m.UserID, &m.Recipient, &m.Subject, &m.Body, &m.Priority, &m.CreatedAt,
			&m.ExpiresAt, &m.OrderID, &m.OrderStatus, &m.LinkID, &m.Status, &m.Attempts, &m.LastError, &m.NextAttemptAt)
	}}

// DueMails returns the mails that are due: the most urgent first, and among equals the longest due.
func (r Reader) DueMails(now domain.Time, limit int) ([]*domain.Mail, error) {
	return dueByPriority(r, mailsTable, now, limit)
}

// CountDueMails counts the mails of one priority that wait only for their turn.
func (r Reader) CountDueMails(priority domain.Priority, now domain.Time) (n int64, err error) {
	err = r.db.Table("mails").Where("status = ? AND priority = ? AND next_attempt_at <= ?",
		domain.DeliveryPending, priority, now).Count(&n).Error
	return n, err
}

// CountParkedMails counts the mails that were given up.
func (r Reader) CountParkedMails() (int64, error) { return r.CountParked(MailsQueue) }

// untrueMail is IsStillTrue's opposite in SQL, for many mails at once. Its one parameter is the present time.
const untrueMail = `(mails.expires_at BETWEEN 1 AND ?
	OR mails.link_id <> 0 AND NOT EXISTS (SELECT 1 FROM links WHERE links.id = mails.link_id)
	OR mails.order_id <> 0 AND NOT EXISTS (SELECT 1 FROM orders WHERE orders.id = mails.order_id AND orders.status = mails.order_status))`

// Waiting counts some mails, and has the time of the oldest.
type Waiting struct {
	Count int64
	Since domain.Time
}

// WaitingMails counts, up to a limit, the unsent mails that are still true.
func (r Reader) WaitingMails(now domain.Time, limit int) (waiting Waiting, err error) {
	some := r.db.Table("mails").Select("created_at").Where("status = ? AND NOT "+untrueMail, domain.DeliveryPending, now).Limit(limit)
	err = r.db.Raw("SELECT COUNT(*) AS count, COALESCE(MIN(created_at), 0) AS since FROM (?) AS waiting", some).Scan(&waiting).Error
	return waiting, err
}

// IsStillTrue reports whether a mail is worth sending at an instant.
func (r Reader) IsStillTrue(mail *domain.Mail, now domain.Time) (bool, error) {
	if mail.LinkID != 0 {
		if links, err := ids(r.db.Table("links").Where("id = ?", mail.LinkID)); len(links) == 0 {
			return false, err
		}
	}
	if mail.OrderID == 0 {
		return mail.IsValidAt(now, nil), nil
	}
	orders, err := table[domain.Order]{"orders o", orderColumns, orderFields}.where(r, "id = ?", mail.OrderID)
	return len(orders) == 1 && mail.IsValidAt(now, orders[0]), err
}

// InsertMails queues mails.
func (tx *Tx) InsertMails(mails ...*domain.Mail) error {
	return insertAll(tx, mailsTable.name, mailsTable.columns, mails, mailsTable.fields)
}

// InsertMailsUnlessErased queues mails that were written without their users' locks. It waits for an erasure that is
// under way, which would miss these rows, and leaves out the mail to anyone who has been erased.
func (tx *Tx) InsertMailsUnlessErased(mails ...*domain.Mail) error {
	if len(mails) == 0 {
		return nil
	}
	_, users := index(mails, func(mail *domain.Mail) domain.ID { return mail.UserID })
	query := "SELECT id FROM users WHERE id IN " + list(users) + " AND (kind NOT IN (?, ?) OR email IS NOT NULL OR subject IS NOT NULL)"
	if !tx.store.HasOneWriter() {
		query += " LOCK IN SHARE MODE"
	}
	present, err := scan[domain.ID](tx.Reader, query, domain.Person, domain.External)
	if err != nil {
		return err
	}
	return tx.InsertMails(slices.DeleteFunc(mails, func(mail *domain.Mail) bool { return !slices.Contains(present, mail.UserID) })...)
}
