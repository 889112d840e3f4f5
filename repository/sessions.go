package repository

import (
	"gorm.io/gorm"

	"seckill/domain"
)

// Callers returns who holds each of these sessions. Unknown ones are left out.
func (r Reader) Callers(hashes []domain.TokenHash) (map[domain.TokenHash]domain.Caller, error) {
	type row struct {
		TokenHash []byte
		Caller    domain.Caller `gorm:"embedded"`
	}
	keys := make([]any, len(hashes))
	for i := range hashes {
		keys[i] = hashes[i][:]
	}
	rows, err := allIn[row](r, keys, func(some []any) *gorm.DB {
		return r.db.Table("sessions s").Select("s.token_hash, s.user_id, s.expires_at, u.role").
			Joins("JOIN users u ON u.id = s.user_id").Where("s.token_hash IN ?", some)
	})
	callers := make(map[domain.TokenHash]domain.Caller, len(rows))
	for _, row := range rows {
		callers[domain.TokenHash(row.TokenHash)] = row.Caller
	}
	return callers, err
}

// InsertSessions adds sessions.
func (tx *Tx) InsertSessions(sessions ...*domain.Session) error {
	return insertAll(tx, "sessions", "token_hash, user_id, created_at, expires_at", sessions, func(args []any, s *domain.Session) []any {
		return append(args, s.TokenHash, int64(s.UserID), int64(s.CreatedAt), int64(s.ExpiresAt))
	})
}

// DeleteSession removes a session, if it is there.
func (tx *Tx) DeleteSession(hash domain.TokenHash) error {
	return tx.db.Exec("DELETE FROM sessions WHERE token_hash = ?", hash[:]).Error
}
