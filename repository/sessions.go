package repository

import (
	"seckill/domain"
)

// Callers returns who holds each of these sessions. Unknown ones are left out.
func (r Reader) Callers(hashes []domain.TokenHash) (map[domain.TokenHash]domain.Caller, error) {
	type row struct {
		hash []byte
		kind string
		domain.Caller
	}
	sessions := table[row]{
		name: "sessions s JOIN users u ON u.id = s.user_id",
		columns: "s.token_hash, u.kind, s.user_id, s.expires_at, u.role, COALESCE(NULLIF(u.account_created_at, 0), u.created_at), " +
			"u.email_verified, NOT u.two_step, COALESCE(u.barred_sales, ''), " + sharesMailbox,
		fields: func(fields []any, r *row) []any {
			// The driver fills plain types several times faster than named ones.
			return append(fields, &r.hash, &r.kind, (*int64)(&r.UserID), (*int64)(&r.ExpiresAt), (*string)(&r.Role),
				(*int64)(&r.SignedUpAt), &r.EmailVerified, &r.PasswordOnly, (*string)(&r.BarredSales), &r.SharesMailbox)
		},
	}
	keys := make([]any, len(hashes))
	for i := range hashes {
		keys[i] = hashes[i][:]
	}
	rows, err := sessions.whereAny(r, "s.token_hash", keys, "")
	callers := make(map[domain.TokenHash]domain.Caller, len(rows))
	for _, row := range rows {
		kind := domain.UserKind(row.kind)
		row.PasswordOnly = row.PasswordOnly && kind == domain.Person
		row.Rehearsing, row.Test = kind == domain.RehearsalShopper, kind == domain.TestShopper
		callers[domain.TokenHash(row.hash)] = row.Caller
	}
	return callers, err
}

// InsertSessions adds sessions.
func (tx *Tx) InsertSessions(sessions ...*domain.Session) error {
	s := &script{tx: tx}
	s.insertSessions(sessions)
	return s.send()
}

func (s *script) insertSessions(sessions []*domain.Session) {
	insert(s, "sessions", "token_hash, id, agent, user_id, created_at, expires_at", sessions, func(args []any, s *domain.Session) []any {
		return append(args, s.TokenHash, int64(s.ID), s.Agent, int64(s.UserID), int64(s.CreatedAt), int64(s.ExpiresAt))
	}, "")
}

// DeleteSession removes a session, if it is there.
func (tx *Tx) DeleteSession(hash domain.TokenHash) error {
	return tx.db.Exec("DELETE FROM sessions WHERE token_hash = ?", hash[:]).Error
}

// Sessions returns a user's newest sessions that have not expired.
func (r Reader) Sessions(user domain.ID, now domain.Time, limit int) ([]*domain.Session, error) {
	return all[*domain.Session](newestFirst(r.db.Where("user_id = ? AND expires_at > ?", user, now), domain.Page{Limit: limit}))
}

// DeleteSessionByID removes one of a user's sessions, and reports whether it was there.
func (tx *Tx) DeleteSessionByID(user, id domain.ID) (bool, error) {
	result := tx.db.Exec("DELETE FROM sessions WHERE user_id = ? AND id = ?", user, id)
	return result.RowsAffected == 1, result.Error
}

// DeleteSessionsBut removes all of a user's sessions but one.
func (tx *Tx) DeleteSessionsBut(user domain.ID, keep domain.TokenHash) error {
	return tx.db.Exec("DELETE FROM sessions WHERE user_id = ? AND token_hash <> ?", user, keep[:]).Error
}

// EndSessionsBy makes all of a user's sessions expire by a time.
func (tx *Tx) EndSessionsBy(user domain.ID, end domain.Time) error {
	return tx.db.Exec("UPDATE sessions SET expires_at = ? WHERE user_id = ? AND expires_at > ?", end, user, end).Error
}
