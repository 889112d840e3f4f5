package repository

import (
	"cmp"
	"slices"

	"gorm.io/gorm"

	"seckill/domain"
)

// User returns a user by id.
func (r Reader) User(id domain.ID) (*domain.User, error) {
	return one[domain.User](r.db.Where("id = ?", id), "user")
}

// LockUser is User, and keeps other writers of the user waiting.
func (tx *Tx) LockUser(id domain.ID) (*domain.User, error) {
	return one[domain.User](tx.locking().Where("id = ?", id), "user")
}

// Shoppers lists the shoppers who have an account, by the start of their email or by their whole subject. It makes two
// queries, so that each can follow one index.
func (r Reader) Shoppers(text string, page domain.Page) ([]*domain.User, error) {
	first := r.db.Where("role = ? AND kind = ? AND email IS NOT NULL", domain.Shopper, domain.Person)
	second := r.db.Where("role = ? AND kind = ? AND subject IS NOT NULL", domain.Shopper, domain.External)
	if prefix := domain.FoldEmail(text); prefix != "" {
		// Choosing the ids first reads only the index of emails, and not each row that matches.
		staff := r.db.Table("users").Select("id").Where("role IN ?", domain.StaffRoles())
		matches := r.db.Table("users").Select("id").Where("email >= ? AND email < ? AND id NOT IN (?)", prefix, prefix+"\U0010FFFF", staff)
		first = r.db.Where("id IN (SELECT id FROM (?) AS found)", newestFirst(matches, page))
		second = r.db.Where("subject = ?", text)
	}
	var users []*domain.User
	for _, query := range []*gorm.DB{first, second} {
		found, err := all[*domain.User](newestFirst(query, page))
		if err != nil {
			return nil, err
		}
		users = append(found, users...)
	}
	slices.SortFunc(users, func(a, b *domain.User) int { return cmp.Compare(b.ID, a.ID) })
	users = slices.CompactFunc(users, func(a, b *domain.User) bool { return a.ID == b.ID })
	return users[:min(len(users), page.Limit)], nil
}

// Staff lists the people, or the API tokens, that have a staff role.
func (r Reader) Staff(kind domain.UserKind, page domain.Page) ([]*domain.User, error) {
	return all[*domain.User](newestFirst(r.db.Where("role IN ? AND kind = ?", domain.TokenRoles(), kind), page))
}

// Users returns those of the users that exist.
func (r Reader) Users(ids []domain.ID) (map[domain.ID]*domain.User, error) {
	users, err := allIn[*domain.User](r, ids, func(some []domain.ID) *gorm.DB { return r.db.Where("id IN ?", some) })
	byID, _ := index(users, func(user *domain.User) domain.ID { return user.ID })
	return byID, err
}

// TokensMadeBy lists the API tokens that a user has made, and that still work.
func (r Reader) TokensMadeBy(maker domain.ID) ([]domain.ID, error) {
	return ids(r.db.Table("users").
		Where("role IN ? AND kind = ? AND maker_id = ? AND id <> maker_id", domain.TokenRoles(), domain.APIToken, maker))
}

// LockOwners returns the ids of the people who are owners, and keeps them so.
func (tx *Tx) LockOwners() ([]domain.ID, error) {
	return ids(tx.locking().Table("users").Where("role = ? AND kind = ?", domain.Owner, domain.Person))
}

// InsertUsers adds users. An email in use gives ErrDuplicate.
func (tx *Tx) InsertUsers(users ...*domain.User) error {
	s := &script{tx: tx}
	s.insertUsers(users)
	return s.send()
}

func (s *script) insertUsers(users []*domain.User) {
	const columns = "id, email, password_hash, role, kind, created_at, name, language, email_verified, maker_id, mailbox, " +
		"issuer, subject, account_created_at, email_scope, barred_sales"
	insert(s, "users", columns, users, func(args []any, u *domain.User) []any {
		var emailScope domain.ID
		if u.Kind == domain.External {
			emailScope = u.ID
		}
		return append(args, int64(u.ID), u.Email, u.PasswordHash, string(u.Role), string(u.Kind), int64(u.CreatedAt),
			u.Name, string(u.Language), u.EmailVerified, int64(u.MakerID), domain.MailboxKey(u.Email),
			u.Issuer, u.Subject, int64(u.AccountCreatedAt), int64(emailScope), string(u.BarredSales))
	}, "")
}

// UpdateUser saves a locked user. An email in use gives ErrDuplicate.
func (tx *Tx) UpdateUser(user *domain.User) error {
	user.Mailbox = domain.MailboxKey(user.Email)
	return tx.db.Select("*").Omit("id").Updates(user).Error
}

// ReplaceRecoveryCodes gives a locked user these codes and no others.
func (tx *Tx) ReplaceRecoveryCodes(user domain.ID, hashes [][]byte) error {
	if err := tx.db.Exec("DELETE FROM recovery_codes WHERE user_id = ?", user).Error; err != nil {
		return err
	}
	return insertAll(tx, "recovery_codes", "user_id, hash", hashes, func(args []any, hash []byte) []any { return append(args, user, hash) })
}

// SpendRecoveryCode deletes a code, and reports whether it was there.
func (tx *Tx) SpendRecoveryCode(user domain.ID, hash []byte) (bool, error) {
	result := tx.db.Exec("DELETE FROM recovery_codes WHERE user_id = ? AND hash = ?", user, hash)
	return result.RowsAffected == 1, result.Error
}
