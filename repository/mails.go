package repository

import (
	"gorm.io/gorm"

	"seckill/domain"
)

func dueMails(query *gorm.DB, now domain.Time) *gorm.DB {
	return query.Table("mails").Where("status = ? AND next_attempt_at <= ?", domain.DeliveryPending, now)
}

// CountDueMails counts the mails that wait only for their turn.
func (r Reader) CountDueMails(now domain.Time) (n int64, err error) {
	err = dueMails(r.db, now).Count(&n).Error
	return n, err
}

// CountParkedMails counts the mails that were given up.
func (r Reader) CountParkedMails() (n int64, err error) {
	err = r.db.Table("mails").Where("status = ?", domain.DeliveryParked).Count(&n).Error
	return n, err
}

// LeaseMails returns the mails that have been due longest, and keeps them from
// other senders until a time.
func (tx *Tx) LeaseMails(now, until domain.Time, limit int) ([]*domain.Mail, error) {
	mails, err := all[*domain.Mail](dueMails(tx.locking(), now).Order("next_attempt_at, id").Limit(limit))
	if len(mails) == 0 {
		return nil, err
	}
	_, ids := index(mails, func(m *domain.Mail) domain.ID { return m.ID })
	return mails, tx.db.Exec("UPDATE mails SET next_attempt_at = ? WHERE id IN ?", until, ids).Error
}

// InsertMails queues mails.
func (tx *Tx) InsertMails(mails ...*domain.Mail) error {
	const columns = "id, user_id, recipient, subject, body, status, attempts, last_error, next_attempt_at, created_at"
	return insertAll(tx, "mails", columns, mails, func(args []any, m *domain.Mail) []any {
		return append(args, m.ID, m.UserID, m.Recipient, m.Subject, m.Body, m.Status, m.Attempts, m.LastError, m.NextAttemptAt, m.CreatedAt)
	})
}

// SettleMails deletes the mails that were delivered, and saves the progress of the others.
func (tx *Tx) SettleMails(mails []*domain.Mail) error {
	var sent []domain.ID
	for _, mail := range mails {
		if mail.Status == domain.DeliveryDelivered {
			sent = append(sent, mail.ID)
		} else if err := tx.db.Table("mails").Select(progressColumns).Updates(mail).Error; err != nil {
			return err
		}
	}
	return tx.db.Exec("DELETE FROM mails WHERE id IN ?", sent).Error
}
