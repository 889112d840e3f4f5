package account

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"seckill/domain"
	"seckill/repository"
)

// setRole gives a locked user a role. It refuses to demote the last owner. Any other owner who is demoted loses
// the API tokens and open invitations that they have made.
func (s *Service) setRole(tx *repository.Tx, user *domain.User, role domain.Role) error {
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

// Invite mails somebody the offer of a staff role.
func (s *Service) Invite(ctx context.Context, by Holder, typed string, role domain.Role) (*domain.Link, error) {
	email, err := domain.NormalEmail("email", typed)
	if err != nil {
		return nil, err
	}
	if err := domain.CheckOneOf("role", role, domain.StaffRoles()...); err != nil {
		return nil, err
	}
	if err := s.countMail(domain.Invitation, email); err != nil {
		return nil, err
	}
	link := &domain.Link{Purpose: domain.Invitation, Email: email, Role: role}
	return link, s.Store.InTx(ctx, func(tx *repository.Tx) error {
		sender, err := lockGranter(tx, by)
		if err != nil {
			return err
		}
		return s.mailLink(tx, sender, link)
	})
}

// Acceptance answers an invitation. If the invited address has an account, the password and code are that
// account's. Otherwise the password becomes the new account's.
type Acceptance struct {
	Token string `json:"token"`
	Factors
}

// Accept gives the invited address's account its role, and signs it in.
func (s *Service) Accept(ctx context.Context, typed Acceptance, from Client) (*SignedIn, error) {
	link, err := s.findLink(ctx, domain.Invitation, typed.Token)
	if err != nil {
		return nil, err
	}
	if _, err := s.Store.Read(ctx).UserByEmail(link.Email); domain.CodeOf(err) != domain.NotFound {
		return s.signIn(ctx, Credentials{link.Email, typed.Factors}, from, func(tx *repository.Tx, user *domain.User) error {
			user.EmailVerified = true
			if link.Role.Includes(user.Role) { // An invitation never lowers a role.
				user.Role = link.Role
			}
			s.invalidateSessions(tx, user)
			// The account's existing sessions now open the console too, so they get the shorter life of staff's.
			if err := tx.EndSessionsBy(user.ID, s.Store.Now().Add(staffBrowserLife)); err != nil {
				return err
			}
			return spendLink(tx, link)
		})
	}
	user, err := s.newPerson(NewAccount{Email: link.Email, Password: typed.Password}, from)
	if err != nil {
		return nil, err
	}
	if user.PasswordHash, err = s.passwords.hash(ctx, typed.Password); err != nil {
		return nil, err
	}
	user.Role, user.EmailVerified = link.Role, true
	return s.insert(ctx, user, from, func(tx *repository.Tx) error { return spendLink(tx, link) })
}

// MakeOwner makes the account of an email an owner, and creates it if there is none. It sets a new password and
// turns two-step sign-in off, so it also rescues an owner who is locked out. It is for the operator, who has the
// database anyway and vouches for the email.
func (s *Service) MakeOwner(ctx context.Context, email string) (password string, err error) {
	password = strings.ToLower(rand.Text()[:20])
	fresh, err := s.newPerson(NewAccount{Email: email, Password: password}, Client{})
	if err != nil {
		return "", err
	}
	if fresh.PasswordHash, err = s.passwords.hash(ctx, password); err != nil {
		return "", err
	}
	known, err := s.Store.Read(ctx).UserByEmail(*fresh.Email)
	if domain.CodeOf(err) == domain.NotFound {
		fresh.Role, fresh.EmailVerified = domain.Owner, true
		return password, s.Store.InTx(ctx, func(tx *repository.Tx) error { return tx.InsertUsers(fresh) })
	} else if err != nil {
		return "", err
	}
	_, err = s.Change(ctx, known.ID, func(tx *repository.Tx, user *domain.User) error {
		user.Role, user.Blocked, user.EmailVerified = domain.Owner, false, true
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
