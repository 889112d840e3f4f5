package repository

import (
	"seckill/domain"
)

// Link returns the link with a purpose and a token, if it has not expired.
func (r Reader) Link(purpose domain.Purpose, hash domain.TokenHash, now domain.Time) (*domain.Link, error) {
	return one[domain.Link](r.db.Where("token_hash = ? AND purpose = ? AND expires_at > ?", hash[:], purpose, now), "link")
}

// Links lists the links of a purpose that have not expired.
func (r Reader) Links(purpose domain.Purpose, now domain.Time, page domain.Page) ([]*domain.Link, error) {
	return all[*domain.Link](newestFirst(r.db.Where("purpose = ? AND expires_at > ?", purpose, now), page))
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
