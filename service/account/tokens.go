package account

import (
	"context"

	"seckill/domain"
	"seckill/repository"
)

const maxTokenName = 100

// NewAPIToken makes an API token: a user for a program, with one session that lasts as long as its maker is an
// owner.
func (s *Service) NewAPIToken(ctx context.Context, maker Holder, name string, role domain.Role) (*SignedIn, error) {
	token, err := s.newToken(name, role)
	if err != nil {
		return nil, err
	}
	token.MakerID = maker.UserID
	domain.NameSubject(ctx, token.Name)
	return s.insert(ctx, token, Client{}, func(tx *repository.Tx) error {
		_, err := lockGranter(tx, maker)
		return err
	})
}

// NewOperatorsToken is NewAPIToken for the command line, so the token depends on nobody's role.
func (s *Service) NewOperatorsToken(ctx context.Context, name string, role domain.Role) (*SignedIn, error) {
	token, err := s.newToken(name, role)
	if err != nil {
		return nil, err
	}
	token.MakerID = token.ID
	return s.insert(ctx, token, Client{}, nil)
}

func (s *Service) newToken(name string, role domain.Role) (*domain.User, error) {
	token := s.newUser(domain.APIToken, role)
	token.Name = domain.Plain(name)
	if err := domain.CheckLine("name", &token.Name, 1, maxTokenName); err != nil {
		return nil, err
	}
	return token, domain.CheckOneOf("role", role, domain.TokenRoles()...)
}

// lockGranter locks the owner who is making a token or an invitation, and reads their session from the database.
// The cached session may have outlived a demotion or a sign-out by a moment.
func lockGranter(tx *repository.Tx, by Holder) (*domain.User, error) {
	user, err := tx.LockUser(by.UserID)
	if err != nil {
		return nil, err
	}
	hash := hashToken(by.Token)
	callers, err := tx.Callers([]domain.TokenHash{hash})
	if err == nil && callers[hash].Role != domain.Owner {
		err = domain.Refuse(domain.Forbidden, "owner_no_longer", "This session is no longer an owner's.")
	}
	return user, err
}

// revokeGrants ends the open invitations and the API tokens that a locked user has made.
func (s *Service) revokeGrants(tx *repository.Tx, maker domain.ID) error {
	if err := tx.DeleteLinksOf(maker, domain.Invitation); err != nil {
		return err
	}
	made, err := tx.TokensMadeBy(maker)
	if err != nil {
		return err
	}
	for _, id := range made {
		token, err := tx.LockUser(id)
		if err != nil {
			return err
		}
		if err := s.revoke(tx, token); err != nil {
			return err
		}
		s.invalidateSessions(tx, token)
		if err := tx.UpdateUser(token); err != nil {
			return err
		}
	}
	return nil
}

// revoke ends a locked token, and all that it has made in turn.
func (s *Service) revoke(tx *repository.Tx, token *domain.User) error {
	token.Role = domain.Shopper
	if err := block(tx, token); err != nil {
		return err
	}
	return s.revokeGrants(tx, token.ID)
}
