package account

import (
	"context"
	"errors"
	"time"

	"seckill/domain"
	"seckill/repository"
)

// PasswordChange is a new password, with the current one and any code.
type PasswordChange struct {
	Factors
	NewPassword string `json:"new_password"`
}

// ChangePassword sets a new password, and ends every other session. It returns this browser's new device token.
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
		device = s.guesses.deviceToken(user)
		return err
	})
	return device, err
}

func (s *Service) setPassword(tx *repository.Tx, user *domain.User, hash, keepToken string) error {
	user.PasswordHash = hash
	if err := tx.DeleteSessionsBut(user.ID, hashToken(keepToken)); err != nil {
		return err
	}
	if err := voidLinks(tx, user); err != nil {
		return err
	}
	return s.mailAlert(tx, user, "password-changed")
}

// RequestReset mails a link if the email, or else its mailbox, has an account. It gives the same answer, in the
// same time, if it has none.
func (s *Service) RequestReset(ctx context.Context, typed string) error {
	email, err := domain.KnownEmail("email", typed)
	if err != nil {
		return err
	}
	if err := s.countMail(domain.ResetPassword, email); err != nil {
		return err
	}
	defer sleepUntil(time.Now().Add(uniformAnswerTime))
	users, err := s.Store.Read(ctx).UsersByEmail(typed)
	if err == nil && len(users) == 0 {
		var shopper *domain.User
		if shopper, err = shopperAt(s.Store.Read(ctx), email); shopper != nil {
			users = append(users, shopper)
		}
	}
	for _, user := range users {
		err = errors.Join(err, s.whileUnchanged(ctx, user, func(tx *repository.Tx) error {
			return s.mailLink(tx, user, &domain.Link{Purpose: domain.ResetPassword, Email: *user.Email})
		}))
	}
	return err
}

// Reset sets a new password by a mailed link, and ends every session. Two-step sign-in stays on, unless the email
// was never confirmed, as then somebody else may have turned it on. It returns a device token, with which this
// browser can sign in even while others are guessing at the account.
func (s *Service) Reset(ctx context.Context, token, password string, from Client) (device string, err error) {
	link, err := s.findLink(ctx, token, domain.ResetPassword)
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
		if err := useLink(tx, user, link); err != nil {
			return err
		}
		if *user.Email != link.Email {
			return deadLink()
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
	return s.guesses.deviceToken(user), nil
}
