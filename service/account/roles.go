package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"seckill/domain"
	"seckill/repository"
)

// setRole gives a locked user a role, and voids the invitations to them. It refuses to demote the last owner. Any
// other owner who is demoted loses the API tokens and open invitations that they have made.
func (s *Service) setRole(tx *repository.Tx, user *domain.User, role domain.Role) error {
	if err := voidInvitations(tx, *user.Email); err != nil {
		return err
	}
	if user.Role != domain.Owner || role == domain.Owner {
		user.Role = role
		return nil
	}
	owners, err := tx.LockOwners()
	if err != nil {
		return err
	}
	if slices.Equal(owners, []domain.ID{user.ID}) {
		return domain.Refuse(domain.InvalidState, "last_owner", "This is the shop's last owner. Make another first.")
	}
	user.Role = role
	return s.revokeGrants(tx, user.ID)
}

// block ends a locked user's sessions, and keeps them from starting another.
func block(tx *repository.Tx, user *domain.User) error {
	user.Blocked = true
	return tx.DeleteSessionsBut(user.ID, domain.TokenHash{})
}

// MakeOwner makes the account of an email an owner, and creates it if there is none. It sets a new password and
// turns two-step sign-in off, so it also rescues an owner who is locked out. It is for the operator, who has the
// database anyway and vouches for the email.
func (s *Service) MakeOwner(ctx context.Context, typed string) (password string, err error) {
	email, err := domain.KnownEmail("email", typed)
	if err != nil {
		return "", err
	}
	password = strings.ToLower(rand.Text()[:20])
	fresh, err := s.newPerson(email, NewAccount{Password: password}, Client{})
	if err != nil {
		return "", err
	}
	if fresh.PasswordHash, err = s.passwords.hash(ctx, password); err != nil {
		return "", err
	}
	known, err := s.Store.Read(ctx).UserByEmail(typed)
	if domain.CodeOf(err) == domain.NotFound {
		fresh.EmailVerified = true
		return password, s.Store.InTx(ctx, func(tx *repository.Tx) error {
			if err := s.setRole(tx, fresh, domain.Owner); err != nil {
				return err
			}
			return tx.InsertUsers(fresh)
		})
	} else if err != nil {
		return "", err
	}
	_, err = s.Change(ctx, known.ID, func(tx *repository.Tx, user *domain.User) error {
		user.Email, user.Blocked, user.EmailVerified = cmp.Or(user.Email, &email), false, true
		if err := s.setRole(tx, user, domain.Owner); err != nil {
			return err
		}
		if err := s.revokeGrants(tx, user.ID); err != nil {
			return err
		}
		if err := dropTwoStep(tx, user); err != nil {
			return err
		}
		return s.setPassword(tx, user, fresh.PasswordHash, "")
	})
	return password, err
}
