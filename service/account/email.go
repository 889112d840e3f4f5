package account

import (
	"context"

	"seckill/domain"
	"seckill/repository"
)

// SendConfirmation mails the link that confirms the user's email, again.
func (s *Service) SendConfirmation(ctx context.Context, id domain.ID) error {
	user, err := s.User(ctx, id)
	if err != nil {
		return err
	}
	if user.Email == nil || user.EmailVerified {
		return domain.Refuse(domain.InvalidState, "no_email", "This account has no email to confirm.")
	}
	if err := s.countMail(domain.ConfirmEmail, *user.Email); err != nil {
		return err
	}
	return s.Store.InTx(ctx, func(tx *repository.Tx) error {
		return s.mailLink(tx, user, &domain.Link{Purpose: domain.ConfirmEmail, Email: *user.Email})
	})
}

// ChangeEmail mails a confirmation link to the new address. The account keeps its old one until the link is
// followed.
func (s *Service) ChangeEmail(ctx context.Context, holder Holder, typed Credentials) error {
	email, err := domain.NormalEmail("email", typed.Email)
	if err != nil {
		return err
	}
	if err := s.countMail(domain.ConfirmEmail, email); err != nil {
		return err
	}
	return s.reauthenticated(ctx, holder, typed.Factors, func(tx *repository.Tx, user *domain.User) error {
		return s.mailLink(tx, user, &domain.Link{Purpose: domain.ConfirmEmail, Email: email})
	})
}

// ConfirmEmail makes a link's address the account's verified email. If that replaces another, the old one is
// alerted.
func (s *Service) ConfirmEmail(ctx context.Context, token string) error {
	link, err := s.findLink(ctx, domain.ConfirmEmail, token)
	if err != nil {
		return err
	}
	_, err = s.Change(ctx, link.UserID, func(tx *repository.Tx, user *domain.User) error {
		if err := spendLink(tx, link); err != nil {
			return err
		}
		before := *user
		user.Email, user.EmailVerified = &link.Email, true
		if *before.Email == link.Email {
			return nil
		}
		if err := voidLinks(tx, user); err != nil {
			return err
		}
		return s.mailAlert(tx, &before, "email-changed")
	})
	return err
}
