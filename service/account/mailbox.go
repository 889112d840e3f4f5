package account

import (
	"cmp"
	"slices"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/cache"
)

// rivalOf returns the account that keeps a user from taking an email, or nil. That is one with the same email in any
// spelling, or else a confirmed shopper at the same mailbox. Staff need no mailbox to themselves, and nor does a user
// who only changes to another address of the one that they have.
func rivalOf(read repository.Reader, email string, user *domain.User, isNew bool) (*domain.User, error) {
	users, err := read.UsersByEmail(email)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(users, func(other *domain.User) bool { return other.ID != user.ID }); i >= 0 {
		return users[i], nil
	}
	if user.Role != domain.Shopper || !isNew && domain.Mailbox(*user.Email) == domain.Mailbox(email) {
		return nil, nil
	}
	return shopperAt(read, email)
}

// shopperAt returns the confirmed local shopper who has an email's mailbox, or nil. A blocked one keeps it, so that a block
// cannot be escaped by a new spelling.
func shopperAt(read repository.Reader, email string) (*domain.User, error) {
	users, err := read.ConfirmedAt(email)
	if i := slices.IndexFunc(users, func(user *domain.User) bool { return user.Role == domain.Shopper && user.Kind != domain.External }); i >= 0 {
		return users[i], nil
	}
	return nil, err
}

// takeEmail gives ErrDuplicate if a user may not have an email, and otherwise ends the sign-up at its mailbox. That
// sign-up's lock makes racing takers of one mailbox go in turn, which the unique index does only for one spelling.
func takeEmail(tx *repository.Tx, email string, user *domain.User, isNew bool) error {
	if _, err := tx.LockSignUp(email); err != nil {
		return err
	}
	if rival, err := rivalOf(tx.Reader, email, user, isNew); err != nil {
		return err
	} else if rival != nil {
		return repository.ErrDuplicate
	}
	return tx.DeleteSignUp(email)
}

// save stores a locked user, of whom before is a copy from before the changes.
func (s *Service) save(tx *repository.Tx, before domain.User, user *domain.User) error {
	if err := tx.UpdateUser(user); err != nil {
		return err
	}
	isSameEmail := *cmp.Or(before.Email, new("")) == *cmp.Or(user.Email, new(""))
	if isSameEmail && before.EmailVerified == user.EmailVerified && before.Blocked == user.Blocked && before.Role == user.Role {
		return nil
	}
	return s.invalidateSharers(tx, &before, user)
}

// invalidateSharers invalidates the cached sessions of the others at these users' mailboxes, since each session says
// whether the mailbox counts for its holder.
func (s *Service) invalidateSharers(tx *repository.Tx, users ...*domain.User) error {
	var subjects []domain.Subject
	for _, user := range users {
		if user.Email == nil || !user.EmailVerified {
			continue
		}
		sharers, err := tx.ConfirmedAt(*user.Email)
		if err != nil {
			return err
		}
		for _, sharer := range sharers {
			if sharer.ID != user.ID {
				subjects = append(subjects, cache.User(sharer.ID))
			}
		}
	}
	s.Layers.Changes.Note(tx, subjects...)
	return nil
}
