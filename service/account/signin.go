package account

import (
	"context"
	"errors"

	"seckill/domain"
	"seckill/repository"
)

// Factors are the password and the code with which somebody authenticates.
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

// Holder is the signed-in user of a request, with the session token that they sent.
type Holder struct {
	UserID domain.ID
	Token  string
}

// authentication is one try at a password and a code, with the refusals to give if either is wrong.
type authentication struct {
	Factors
	// guesser names the counter of the tries.
	guesser                  guesser
	wrongPassword, wrongCode *domain.Error
}

// SignIn authenticates a person and starts a session. An unknown email costs the same time and gets the same
// answer as a wrong password.
func (s *Service) SignIn(ctx context.Context, typed Credentials, from Client) (*SignedIn, error) {
	return s.signIn(ctx, typed, from, nil)
}

// signIn is SignIn with a hook: change, if set, edits the user in the transaction that starts the session.
func (s *Service) signIn(
	ctx context.Context, typed Credentials, from Client, change func(*repository.Tx, *domain.User) error,
) (signedIn *SignedIn, err error) {
	email, err := domain.KnownEmail("email", typed.Email)
	if err != nil {
		return nil, err
	}
	if s.passwords.slots.Full() {
		return nil, domain.Busy()
	}
	users, err := s.Store.Read(ctx).UsersByEmail(typed.Email)
	if err != nil {
		return nil, err
	}
	if len(users) == 0 {
		users = []*domain.User{{Email: &email}}
	}
	try := authentication{
		Factors:       typed.Factors,
		wrongPassword: domain.Refuse(domain.Unauthenticated, "wrong_credentials", "The email or the password is wrong."),
		wrongCode:     domain.Refuse(domain.SecondStepRequired, "wrong_code_at_sign_in", wrongCode).About("code"),
	}
	start := func(tx *repository.Tx, user *domain.User) (err error) {
		if err := checkNotBlocked(user); err != nil {
			return err
		}
		if change != nil {
			if err := change(tx, user); err != nil {
				return err
			}
		}
		signedIn, err = s.startSession(tx, user, from)
		return err
	}
	// Where stored emails look alike, the password says which account is meant.
	for _, user := range users {
		try.guesser = s.guesses.atSignIn(*user.Email, user, from)
		if err = s.authenticate(ctx, user, try, start); !errors.Is(err, try.wrongPassword) {
			break
		}
	}
	return signedIn, err
}

func checkNotBlocked(user *domain.User) error {
	if user.Blocked {
		return domain.Refuse(domain.Forbidden, "account_blocked", "The shop has blocked this account.")
	}
	return nil
}

const wrongCode = "The code is wrong, or has been used."

// reauthenticated runs work on the holder's locked account, once they have given their password and code again.
func (s *Service) reauthenticated(ctx context.Context, holder Holder, factors Factors, work func(*repository.Tx, *domain.User) error) error {
	user, err := s.User(ctx, holder.UserID)
	if err != nil {
		return err
	}
	if err := checkLocal(user); err != nil {
		return err
	}
	return s.authenticate(ctx, user, authentication{
		Factors:       factors,
		guesser:       inSession(holder),
		wrongPassword: domain.Refuse(domain.Forbidden, "wrong_password", "The password is wrong.").About("password"),
		wrongCode:     domain.Refuse(domain.Forbidden, "wrong_code", wrongCode).About("code"),
	}, func(tx *repository.Tx, user *domain.User) error {
		s.invalidateSessions(tx, user)
		return work(tx, user)
	})
}

// authenticate hashes the password before it takes any lock, since hashing is slow. It then locks the user, makes
// sure that the password has not changed meanwhile, spends the code and runs work.
func (s *Service) authenticate(ctx context.Context, user *domain.User, t authentication, work func(*repository.Tx, *domain.User) error) error {
	if t.Password == "" {
		return domain.Invalid("password", "required", "is required")
	}
	if err := s.guesses.countPassword(t.guesser); err != nil {
		return err
	}
	right, err := s.passwords.check(ctx, t.Password, user.PasswordHash)
	if err != nil {
		return err
	}
	if !right {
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
		before := *locked
		spent, err := s.spendCode(tx, locked, code)
		if err != nil {
			return err
		}
		if !spent {
			return t.wrongCode
		}
		if err := work(tx, locked); err != nil {
			return err
		}
		return s.save(tx, before, locked)
	})
	if err == nil {
		s.guesses.reset(t.guesser)
	}
	return err
}
