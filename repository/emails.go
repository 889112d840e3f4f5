package repository

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"seckill/domain"
)

// UsersByEmail returns the accounts whose email looks like the typed one, the nearest spelling first. There are
// several only if an earlier release told their spellings apart. External accounts are never among them.
func (r Reader) UsersByEmail(typed string) ([]*domain.User, error) {
	spellings := domain.EmailSpellings(typed)
	users, err := scan[*domain.User](r, `SELECT * FROM users WHERE email IN ? AND email_scope = 0
		UNION SELECT u.* FROM old_emails o JOIN users u ON u.id = o.user_id WHERE o.normal = ? ORDER BY id`,
		spellings, domain.FoldEmail(typed))
	distance := func(user *domain.User) int { return slices.Index(append(spellings, *user.Email), *user.Email) }
	slices.SortStableFunc(users, func(a, b *domain.User) int { return distance(a) - distance(b) })
	return users, err
}

// UserByEmail returns the first of UsersByEmail.
func (r Reader) UserByEmail(typed string) (*domain.User, error) {
	users, err := r.UsersByEmail(typed)
	if len(users) == 0 {
		return nil, cmp.Or[error](err, domain.Missing("user"))
	}
	return users[0], err
}

// MoveEmail sends to a user's new email what went to the old one: their orders' mail, queued or yet to be written.
// An alert about the account still goes to the old one.
func (tx *Tx) MoveEmail(user domain.ID, from, to string) error {
	for _, spelling := range domain.EmailSpellings(from) {
		s := &script{tx: tx}
		s.add("UPDATE checkouts SET email = ? WHERE order_id IN (SELECT id FROM orders WHERE user_id = ?) AND email = ?", to, user, spelling)
		s.add("UPDATE saved_addresses SET email = ? WHERE user_id = ? AND email = ?", to, user, spelling)
		s.add("UPDATE mails SET recipient = ? WHERE user_id = ? AND recipient = ? AND (order_id <> 0 OR priority <> ?)",
			to, user, spelling, domain.Urgent)
		if err := s.send(); err != nil {
			return err
		}
	}
	if err := tx.forgetWordsOf(user); err != nil {
		return err
	}
	return tx.db.Exec("DELETE FROM old_emails WHERE user_id = ?", user).Error
}

// foldOldEmails fills in the normal spellings that a migration has left empty.
func foldOldEmails(ctx context.Context, db *sql.DB) error {
	for {
		var user domain.ID
		var email string
		err := db.QueryRowContext(ctx, "SELECT u.id, COALESCE(u.email, '') FROM old_emails o JOIN users u ON u.id = o.user_id "+
			"WHERE o.normal = '' LIMIT 1").Scan(&user, &email)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		} else if err != nil {
			return err
		}
		if normal, unusable := domain.KnownEmail("", email); unusable == nil {
			_, err = db.ExecContext(ctx, "UPDATE old_emails SET normal = ? WHERE user_id = ?", normal, user)
		} else {
			_, err = db.ExecContext(ctx, "DELETE FROM old_emails WHERE user_id = ?", user)
		}
		if err != nil {
			return err
		}
	}
}
