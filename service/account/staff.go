package account

import (
	"cmp"
	"context"

	"seckill/domain"
	"seckill/repository"
)

// Staff is the shop's view of its users: who works there, which programs
// may call it, who is blocked, and who changed what.
type Staff struct {
	store    *repository.Store
	accounts *Service
}

// NewStaff returns the service.
func NewStaff(store *repository.Store, accounts *Service) *Staff {
	return &Staff{store, accounts}
}

// Members returns one page of the people with a staff role.
func (s *Staff) Members(ctx context.Context, page domain.Page) ([]*domain.User, error) {
	return s.store.Read(ctx).Staff(domain.Person, page)
}

// Tokens returns one page of the API tokens that work.
func (s *Staff) Tokens(ctx context.Context, page domain.Page) ([]domain.Token, error) {
	users, err := s.store.Read(ctx).Staff(domain.APIToken, page)
	if err != nil {
		return nil, err
	}
	makerIDs := make([]domain.ID, len(users))
	for i, user := range users {
		makerIDs[i] = user.MakerID
	}
	makers, err := s.store.Read(ctx).Users(makerIDs)
	tokens := make([]domain.Token, len(users))
	for i, user := range users {
		tokens[i] = domain.Token{User: user, Maker: describeMaker(user, makers[user.MakerID])}
	}
	return tokens, err
}

func describeMaker(token, maker *domain.User) domain.Maker {
	switch {
	case maker == nil:
		return domain.Maker{Kind: "unknown"}
	case maker.ID == token.ID:
		return domain.Maker{Kind: "command_line"}
	case maker.Email != nil:
		return domain.Maker{Kind: string(maker.Kind), ID: maker.ID, Name: *maker.Email}
	}
	return domain.Maker{Kind: string(maker.Kind), ID: maker.ID, Name: maker.Name}
}

// SetRole changes the role of a member of staff. The role of shopper removes them from the staff.
func (s *Staff) SetRole(ctx context.Context, id domain.ID, role domain.Role) (*domain.User, error) {
	if err := domain.CheckOneOf("role", role, append(domain.StaffRoles(), domain.Shopper)...); err != nil {
		return nil, err
	}
	return s.accounts.Change(ctx, id, func(tx *repository.Tx, user *domain.User) error {
		if user.Kind != domain.Person || user.Role == domain.Shopper {
			return domain.Missing("member of staff")
		}
		return s.accounts.setRole(tx, user, role)
	})
}

// RevokeToken ends an API token, and those that it has made. Its user stays, so that the staff log keeps its name.
func (s *Staff) RevokeToken(ctx context.Context, id domain.ID) error {
	_, err := s.accounts.Change(ctx, id, func(tx *repository.Tx, user *domain.User) error {
		if user.Kind != domain.APIToken {
			return domain.Missing("token")
		}
		return s.accounts.revoke(tx, user)
	})
	return err
}

// Invitations returns one page of the open invitations.
func (s *Staff) Invitations(ctx context.Context, page domain.Page) ([]*domain.Link, error) {
	return s.store.Read(ctx).Invitations(s.store.Now(), page)
}

// Withdraw voids an invitation.
func (s *Staff) Withdraw(ctx context.Context, id domain.ID) error {
	return s.store.InTx(ctx, func(tx *repository.Tx) error {
		links, err := tx.DeleteInvitations(func(link *domain.Link) bool { return link.ID == id })
		if len(links) == 0 {
			return cmp.Or[error](err, domain.Missing("invitation"))
		}
		domain.NameSubject(ctx, links[0].Email)
		return err
	})
}

// Shoppers returns one page of the shoppers whose email begins with some text, or whose subject is that text.
func (s *Staff) Shoppers(ctx context.Context, text string, page domain.Page) ([]*domain.User, error) {
	return s.store.Read(ctx).Shoppers(text, page)
}

// SetBlocked blocks a shopper, or lets them back. Their orders stay as they are.
func (s *Staff) SetBlocked(ctx context.Context, id domain.ID, blocked bool) (*domain.User, error) {
	return s.accounts.Change(ctx, id, func(tx *repository.Tx, user *domain.User) error {
		if user.Role != domain.Shopper || user.Kind != domain.TestShopper && user.Email == nil && user.Subject == nil {
			return domain.Missing("shopper")
		}
		if blocked {
			return block(tx, user)
		}
		user.Blocked = false
		return nil
	})
}

// Actions returns one page of the staff log.
func (s *Staff) Actions(ctx context.Context, filter domain.ActionFilter, page domain.Page) ([]*domain.Action, error) {
	return s.store.Read(ctx).Actions(filter, page)
}
