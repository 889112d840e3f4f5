package repository

import (
	"context"
	"database/sql"
	"strings"

	"seckill/domain"
)

const (
	// outranks is true of a user o for whom a mailbox counts before it does for the user u.
	outranks = "o.email_verified AND NOT o.blocked AND o.role = '" + string(domain.Shopper) + "'" +
		" AND (u.role <> o.role OR o.created_at < u.created_at OR o.created_at = u.created_at AND o.id < u.id)"
	// sharesMailbox is Caller.SharesMailbox for the user u. The CASE spares most users one look-up, or both.
	sharesMailbox = `CASE WHEN u.email IS NULL OR NOT u.email_verified THEN 0
		WHEN u.mailbox IS NULL THEN EXISTS (SELECT 1 FROM users o WHERE o.mailbox = u.email AND ` + outranks + `)
		ELSE EXISTS (SELECT 1 FROM users o WHERE o.mailbox = u.mailbox AND ` + outranks + `)
			OR EXISTS (SELECT 1 FROM users o WHERE o.email = u.mailbox AND ` + outranks + `) END`
)

// ConfirmedAt returns the confirmed accounts whose email reaches the same mailbox as this one. The oldest come
// first, but after all that are not blocked.
func (r Reader) ConfirmedAt(email string) ([]*domain.User, error) {
	key := domain.Mailbox(email)
	return scan[*domain.User](r, `SELECT * FROM users WHERE email = ? AND email_verified
		UNION SELECT * FROM users WHERE mailbox = ? AND email_verified ORDER BY blocked, created_at, id`, key, key)
}

// ConfirmedAtEach is ConfirmedAt for many mailboxes, by their keys and in no order. Its users have only their id,
// role and time of creation.
func (r Reader) ConfirmedAtEach(mailboxes []string) (map[string][]*domain.User, error) {
	keys := make([]any, len(mailboxes))
	for i, mailbox := range mailboxes {
		keys[i] = mailbox
	}
	found := make(map[string][]*domain.User, len(keys))
	for column, index := range map[string]string{"email": "users_scoped_email", "mailbox": "users_mailbox"} {
		users := table[domain.User]{r.usersBy(index), "id, role, created_at, " + column, func(fields []any, u *domain.User) []any {
			return append(fields, (*int64)(&u.ID), (*string)(&u.Role), (*int64)(&u.CreatedAt), &u.Mailbox)
		}}
		rows, err := users.whereAny(r, column, keys, " AND email_verified")
		if err != nil {
			return nil, err
		}
		for _, user := range rows {
			found[*user.Mailbox] = append(found[*user.Mailbox], user)
		}
	}
	return found, nil
}

// fillMailboxes works out the keys that a migration has left empty.
func fillMailboxes(ctx context.Context, db *sql.DB) error {
	for {
		users, keys, err := emptyMailboxes(ctx, db)
		if err != nil || len(users) == 0 {
			return err
		}
		var cases strings.Builder
		for _, user := range users {
			cases.WriteString(" WHEN " + user.String() + " THEN ?")
		}
		//nolint:gosec // Only numbers are written into the statement.
		if _, err := db.ExecContext(ctx, "UPDATE users SET mailbox = CASE id"+cases.String()+" END WHERE id IN "+list(users), keys...); err != nil {
			return err
		}
	}
}

// emptyMailboxes returns some users whose key is empty, and the keys that they should have.
func emptyMailboxes(ctx context.Context, db *sql.DB) (users []domain.ID, keys []any, err error) {
	rows, err := db.QueryContext(ctx, "SELECT id, email FROM users WHERE mailbox = '' LIMIT 200")
	if err != nil {
		return nil, nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var user domain.ID
		var email *string
		if err := rows.Scan(&user, &email); err != nil {
			return nil, nil, err
		}
		users, keys = append(users, user), append(keys, domain.MailboxKey(email))
	}
	return users, keys, rows.Err()
}
