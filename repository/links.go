package repository

import (
	"slices"

	"seckill/domain"
)

// Link returns the link with a token, if it has not expired.
func (r Reader) Link(hash domain.TokenHash, now domain.Time) (*domain.Link, error) {
	return one[domain.Link](r.db.Where("token_hash = ? AND expires_at > ?", hash[:], now), "link")
}

// LinksOf lists a user's links of a purpose that have not expired, newest first.
func (r Reader) LinksOf(user domain.ID, purpose domain.Purpose, now domain.Time) ([]*domain.Link, error) {
	return all[*domain.Link](r.db.Where("user_id = ? AND purpose = ? AND expires_at > ?", user, purpose, now).Order("id DESC"))
}

// Invitations lists those that have not expired, each with the reason why its mail has not gone.
func (r Reader) Invitations(now domain.Time, page domain.Page) ([]*domain.Link, error) {
	links, err := all[*domain.Link](newestFirst(r.db.Where("purpose = ? AND expires_at > ?", domain.Invitation, now), page))
	if len(links) == 0 {
		return links, err
	}
	byID, ids := index(links, func(link *domain.Link) domain.ID { return link.ID })
	mails, err := whereIn(r, mailsTable, "link_id", ids, " AND status IN (?, ?) AND priority = ?",
		domain.DeliveryPending, domain.DeliveryParked, domain.Urgent)
	for _, mail := range mails {
		byID[mail.LinkID].MailError = mail.LastError
	}
	return links, err
}

// DeleteInvitations removes the invitations for which a test holds, and returns them.
func (tx *Tx) DeleteInvitations(isVoid func(*domain.Link) bool) ([]*domain.Link, error) {
	links, err := all[*domain.Link](tx.db.Where("purpose = ?", domain.Invitation))
	links = slices.DeleteFunc(links, func(link *domain.Link) bool { return !isVoid(link) })
	if len(links) == 0 {
		return nil, err
	}
	_, ids := index(links, func(link *domain.Link) domain.ID { return link.ID })
	return links, tx.db.Exec("DELETE FROM links WHERE id IN " + list(ids)).Error
}

// InsertLink adds a link.
func (tx *Tx) InsertLink(link *domain.Link) error { return tx.db.Create(link).Error }

// DeleteLink removes a link, and reports whether it was there.
func (tx *Tx) DeleteLink(purpose domain.Purpose, id domain.ID) (bool, error) {
	result := tx.db.Exec("DELETE FROM links WHERE id = ? AND purpose = ?", id, purpose)
	return result.RowsAffected == 1, result.Error
}

// DeleteLinksOf removes a user's links that have one of the purposes.
func (tx *Tx) DeleteLinksOf(user domain.ID, purposes ...domain.Purpose) error {
	return tx.db.Exec("DELETE FROM links WHERE user_id = ? AND purpose IN ?", user, purposes).Error
}
