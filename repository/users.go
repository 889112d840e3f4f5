package repository

import (
	"seckill/domain"
)

// User returns a user by id.
func (r Reader) User(id domain.ID) (*domain.User, error) {
	return one[domain.User](r.db.Where("id = ?", id), "user")
}

// UserByEmail returns the user with a normalised email.
func (r Reader) UserByEmail(email string) (*domain.User, error) {
	return one[domain.User](r.db.Where("email = ?", email), "user")
}

// InsertUsers adds users. An email in use gives ErrDuplicate.
func (tx *Tx) InsertUsers(users ...*domain.User) error {
	return insertAll(tx, "users", "id, email, password_hash, role, kind, created_at", users, func(args []any, u *domain.User) []any {
		return append(args, int64(u.ID), u.Email, u.PasswordHash, string(u.Role), string(u.Kind), int64(u.CreatedAt))
	})
}
