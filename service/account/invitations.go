package account

import (
	"context"
	"net/http"

	"seckill/domain"
	"seckill/repository"
)

// Invite mails somebody the offer of a staff role, and voids the earlier offers to them.
func (s *Service) Invite(ctx context.Context, by Holder, typed string, role domain.Role) (*domain.Link, error) {
	email, err := domain.NormalEmail("email", typed)
	if err != nil {
		return nil, err
	}
	if err := domain.CheckOneOf("role", role, domain.StaffRoles()...); err != nil {
		return nil, err
	}
	invitee, err := s.Store.Read(ctx).UserByEmail(email)
	switch {
	case domain.CodeOf(err) == domain.NotFound:
		invitee = &domain.User{Language: domain.English}
	case err != nil:
		return nil, err
	case invitee.Blocked:
		return nil, domain.Refuse(domain.InvalidState, "invitee_blocked", "This email's account is blocked. Unblock it first.").About("email")
	case invitee.Role.Includes(role):
		return nil, domain.Refuse(domain.InvalidState, "already_staff",
			"They are on the staff already, with this role or a higher one. Change their role instead.").About("email")
	}
	if err := s.countMail(domain.Invitation, email); err != nil {
		return nil, err
	}
	domain.NameSubject(ctx, email)
	link := &domain.Link{Purpose: domain.Invitation, Email: email, Role: role}
	return link, s.Store.InTx(ctx, func(tx *repository.Tx) error {
		sender, err := lockGranter(tx, by)
		if err != nil {
			return err
		}
		// The link is its sender's, and the mail is in its reader's language.
		return s.mailLink(tx, &domain.User{ID: sender.ID, Language: invitee.Language}, link)
	})
}

// Acceptance answers an invitation. If the invited address has an account, the password and code are that
// account's. Otherwise the password becomes the new account's.
type Acceptance struct {
	Token string `json:"token"`
	Factors
}

// Accept gives the invited address's account its role, signs it in, and tells the staff log.
func (s *Service) Accept(ctx context.Context, typed Acceptance, from Client) (*SignedIn, error) {
	link, err := s.findLink(ctx, typed.Token, domain.Invitation)
	if err != nil {
		return nil, err
	}
	action := &domain.Action{Method: http.MethodPost, Path: "/api/v1/invitations/accept", Body: `{"role":"` + string(link.Role) + `"}`}
	ctx = domain.WithAction(ctx, action)
	join := func(tx *repository.Tx, user *domain.User) error {
		action.UserID = user.ID
		if err := spendLink(tx, link); err != nil {
			return err
		}
		return voidInvitations(tx, link.Email)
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
			return join(tx, user)
		})
	}
	user, err := s.newPerson(domain.FoldEmail(link.Email), NewAccount{Password: typed.Password}, from)
	if err != nil {
		return nil, err
	}
	if user.PasswordHash, err = s.passwords.hash(ctx, typed.Password); err != nil {
		return nil, err
	}
	user.Role, user.EmailVerified = link.Role, true
	return s.insert(ctx, user, from, func(tx *repository.Tx) error { return join(tx, user) })
}
