package account

import (
	"context"

	"seckill/domain"
	"seckill/repository"
)

// Factors is what shows that somebody owns an account.
type Factors struct {
	Password string `json:"password"`
	// Code is a TOTP or recovery code, for an account with two-step sign-in.
	Code string `json:"code"`
}

// Credentials are what a person types to sign in.
type Credentials struct {
	Email string `json:"email"`
	Factors
}

// Holder is a signed-in caller.
type Holder struct {
	UserID domain.ID
	Token  string
}

// trial is one check of a factors, and how to refuse it.
type trial struct {
	Factors
	// guesser names the counter of the tries.
	guesser                  guesser
	wrongPassword, wrongCode *domain.Error
}

// SignIn checks a person's factors and starts a session. An unknown email costs
// the same time and gets the same answer as a wrong password.
func (s *Service) SignIn(ctx context.Context, typed Credentials, from Client) (*SignedIn, error) {
	return s.signIn(ctx, typed, from, nil)
}

// signIn also lets first change the user, in the transaction that starts the session.
func (s *Service) signIn(ctx context.Context, typed Credentials, from Client, first func(*repository.Tx, *domain.User) error) (signedIn *SignedIn, err error) {
	email, err := domain.NormalEmail("email", typed.Email)
	if err != nil {
		return nil, err
	}
	if s.passwords.slots.Full() {
		return nil, domain.Busy()
	}
	user, err := s.Store.Read(ctx).UserByEmail(email)
	if domain.CodeOf(err) == domain.NotFound {
		user = &domain.User{}
	} else if err != nil {
		return nil, err
	}
	err = s.prove(ctx, user, trial{
		Factors: typed.Factors, guesser: s.guesses.stranger(email, user, from),
		wrongPassword: domain.Refuse(domain.Unauthenticated, "wrong_credentials", "The email or the password is wrong."),
		wrongCode:     domain.Refuse(domain.SecondStepRequired, "wrong_code_at_sign_in", wrongCode).About("code"),
	}, func(tx *repository.Tx, user *domain.User) (err error) {
		if user.Blocked {
			return domain.Refuse(domain.Forbidden, "account_blocked", "The shop has blocked this account.")
		}
		if first != nil {
			if err := first(tx, user); err != nil {
				return err
			}
		}
		signedIn, err = s.startSession(tx, user, from)
		return err
	})
	return signedIn, err
}

const wrongCode = "The code is wrong, or has been used."

// reauthenticated changes the holder's account, once they have proved again that it is theirs.
func (s *Service) reauthenticated(ctx context.Context, holder Holder, factors Factors, work func(*repository.Tx, *domain.User) error) error {
	user, err := s.User(ctx, holder.UserID)
	if err != nil {
		return err
	}
	return s.prove(ctx, user, trial{
		Factors: factors, guesser: insider(holder),
		wrongPassword: domain.Refuse(domain.Forbidden, "wrong_password", "The password is wrong.").About("password"),
		wrongCode:     domain.Refuse(domain.Forbidden, "wrong_code", wrongCode).About("code"),
	}, func(tx *repository.Tx, user *domain.User) error {
		s.outdate(tx, user)
		return work(tx, user)
	})
}

// prove does the slow hashing first. It then spends the code and runs work under
// the user's lock, provided that the password is still the one that was checked.
func (s *Service) prove(ctx context.Context, user *domain.User, t trial, work func(*repository.Tx, *domain.User) error) error {
	if t.Password == "" {
		return domain.Invalid("password", "required", "is required")
	}
	if err := s.guesses.takePassword(t.guesser); err != nil {
		return err
	}
	if right, err := s.passwords.check(ctx, t.Password, user.PasswordHash); err != nil {
		return err
	} else if !right {
		return t.wrongPassword
	}
	code, err := s.readCode(ctx, user, t)
	if err != nil {
		return err
	}

	err = s.Store.InTx(ctx, func(tx *repository.Tx) error {
		locked, err := tx.LockUser(user.ID)
		if err != nil {
			return err
		}
		if locked.PasswordHash != user.PasswordHash {
			return t.wrongPassword
		}
		if spent, err := s.spendCode(tx, locked, code); err != nil {
			return err
		} else if !spent {
			return t.wrongCode
		}
		if err := work(tx, locked); err != nil {
			return err
		}
		return tx.UpdateUser(locked)
	})
	if err == nil {
		s.guesses.forgive(t.guesser)
	}
	return err
}
