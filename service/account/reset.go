package account

import (
	"context"
	"time"

	"seckill/domain"
	"seckill/repository"
)

// PasswordChange is a new password, with the factors that the account is the asker's.
type PasswordChange struct {
	Factors
	NewPassword string `json:"new_password"`
}

// ChangePassword sets a new password, and ends every other session. It returns this browser's new mark.
func (s *Service) ChangePassword(ctx context.Context, holder Holder, change PasswordChange, from Client) (device string, err error) {
	if err := s.passwords.checkNew("new_password", change.NewPassword, from); err != nil {
		return "", err
	}
	hash, err := s.passwords.hash(ctx, change.NewPassword)
	if err != nil {
		return "", err
	}
	err = s.reauthenticated(ctx, holder, change.Factors, func(tx *repository.Tx, user *domain.User) error {
		err := s.setPassword(tx, user, hash, holder.Token)
		device = s.guesses.mark(user)
		return err
	})
	return device, err
}

func (s *Service) setPassword(tx *repository.Tx, user *domain.User, hash, keepToken string) error {
	user.PasswordHash = hash
	if err := tx.DeleteSessionsBut(user.ID, hashToken(keepToken)); err != nil {
		return err
	}
	if err := endLinks(tx, user); err != nil {
		return err
	}
	return s.tell(tx, user, "password-changed")
}

// RequestReset mails a link if the email has an account, and answers alike if not.
func (s *Service) RequestReset(ctx context.Context, typed string) error {
	email, err := domain.NormalEmail("email", typed)
	if err != nil {
		return err
	}
	if err := s.mayMail(domain.ResetPassword, email); err != nil {
		return err
	}
	defer sleepUntil(time.Now().Add(discreetAnswerTakes))
	user, err := s.Store.Read(ctx).UserByEmail(email)
	if domain.CodeOf(err) == domain.NotFound {
		return nil
	} else if err != nil {
		return err
	}
	return s.Store.InTx(ctx, func(tx *repository.Tx) error {
		return s.mailLink(tx, user, &domain.Link{Purpose: domain.ResetPassword, Email: email})
	})
}

// Reset sets a new password by a link, and ends every session. Two-step sign-in stays on,
// unless the email was never confirmed, as then somebody else may have turned it on. It
// returns the mark by which this browser can sign in whatever others have been guessing.
func (s *Service) Reset(ctx context.Context, token, password string, from Client) (device string, err error) {
	link, err := s.findLink(ctx, domain.ResetPassword, token)
	if err != nil {
		return "", err
	}
	if err := s.passwords.checkNew("password", password, from); err != nil {
		return "", err
	}
	hash, err := s.passwords.hash(ctx, password)
	if err != nil {
		return "", err
	}
	user, err := s.Change(ctx, link.UserID, func(tx *repository.Tx, user *domain.User) error {
		if user.Email == nil || *user.Email != link.Email {
			return deadLink()
		}
		if err := spendLink(tx, link); err != nil {
			return err
		}
		if !user.EmailVerified {
			if err := s.turnTwoStepOff(tx, user); err != nil {
				return err
			}
		}
		user.EmailVerified = true
		return s.setPassword(tx, user, hash, "")
	})
	if err != nil {
		return "", err
	}
	return s.guesses.mark(user), nil
}
