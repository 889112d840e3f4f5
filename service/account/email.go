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
	if err := checkLocal(user); err != nil {
		return err
	}
	if user.Email == nil || user.EmailVerified {
		return domain.Refuse(domain.InvalidState, "no_email", "This account has no email to confirm.")
	}
	if err := s.countMail(domain.ConfirmEmail, *user.Email); err != nil {
		return err
	}
	return s.whileUnchanged(ctx, user, func(tx *repository.Tx) error {
		return s.mailLink(tx, user, &domain.Link{Purpose: domain.ConfirmEmail, Email: *user.Email})
	})
}

// whileUnchanged runs work under a user's lock. It does nothing if their email or password has changed since they
// were read, as that change would have voided a link made just before it.
func (s *Service) whileUnchanged(ctx context.Context, read *domain.User, work func(*repository.Tx) error) error {
	return s.Store.InTx(ctx, func(tx *repository.Tx) error {
		user, err := tx.LockUser(read.ID)
		if err != nil || user.Email == nil || *user.Email != *read.Email || user.PasswordHash != read.PasswordHash {
			return err
		}
		return work(tx)
	})
}

// ChangeEmail mails a confirmation link to the new address. The account keeps its old one until the link is
// followed. An address that has another account gets a note in place of the link, so only its mailbox learns that.
func (s *Service) ChangeEmail(ctx context.Context, holder Holder, typed Credentials) error {
	email, err := domain.NormalEmail("email", typed.Email)
	if err != nil {
		return err
	}
	var user *domain.User
	err = s.reauthenticated(ctx, holder, typed.Factors, func(_ *repository.Tx, proven *domain.User) error {
		user = proven
		return nil
	})
	if err != nil {
		return err
	}
	if err := s.countMail(domain.ConfirmEmail, email); err != nil {
		return err
	}
	return s.whileUnchanged(ctx, user, func(tx *repository.Tx) error {
		link := &domain.Link{Purpose: domain.ConfirmEmail, Email: email}
		rival, err := rivalOf(tx.Reader, email, user, false)
		if err != nil {
			return err
		}
		if rival == nil {
			return s.mailLink(tx, user, link)
		}
		if _, err := s.storeLink(tx, user, link); err != nil {
			return err
		}
		// The note names the rival, so it is the rival's: erasing that account deletes it, and the asker's download lacks it.
		return s.Mail.Queue(tx, "email-taken", rival, email, struct{ Account string }{*rival.Email}, link.Validity())
	})
}

// EmailChange is a change of email that waits for its link to be followed.
type EmailChange struct {
	// Pending is the new address, or nil if no change waits.
	Pending *string `json:"pending"`
}

// EmailChange returns the change that a user has asked for.
func (s *Service) EmailChange(ctx context.Context, id domain.ID) (change EmailChange, err error) {
	user, err := s.User(ctx, id)
	if err != nil {
		return change, err
	}
	links, err := s.Store.Read(ctx).LinksOf(id, domain.ConfirmEmail, s.Store.Now())
	if len(links) > 0 && user.Email != nil && links[0].Email != *user.Email {
		change.Pending = &links[0].Email
	}
	return change, err
}

// CancelEmailChange voids a user's confirmation link.
func (s *Service) CancelEmailChange(ctx context.Context, id domain.ID) error {
	return s.Store.InTx(ctx, func(tx *repository.Tx) error { return tx.DeleteLinksOf(id, domain.ConfirmEmail) })
}

// ConfirmEmail makes a link's address the account's verified email.
func (s *Service) ConfirmEmail(ctx context.Context, token string) error {
	link, err := s.findLink(ctx, token, domain.ConfirmEmail)
	if err != nil {
		return err
	}
	_, err = s.Change(ctx, link.UserID, func(tx *repository.Tx, user *domain.User) error {
		if err := useLink(tx, user, link); err != nil {
			return err
		}
		if *user.Email != link.Email {
			if err := s.leaveEmail(tx, user, link.Email); err != nil {
				return err
			}
		}
		user.Email, user.EmailVerified = &link.Email, true
		used := *link
		used.Purpose = domain.Confirmed
		return tx.InsertLink(&used)
	})
	return err
}

// leaveEmail takes from a user's present address all that it could do or would get, and alerts it.
func (s *Service) leaveEmail(tx *repository.Tx, user *domain.User, next string) error {
	if err := takeEmail(tx, next, user, false); err != nil {
		return err
	}
	if err := voidLinks(tx, user); err != nil {
		return err
	}
	if err := voidInvitations(tx, *user.Email); err != nil {
		return err
	}
	if err := tx.MoveEmail(user.ID, *user.Email, next); err != nil {
		return err
	}
	return s.mailAlert(tx, user, "email-changed")
}
