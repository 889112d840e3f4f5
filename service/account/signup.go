package account

import (
	"context"
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"time"

	"seckill/domain"
	"seckill/internal/seal"
	"seckill/repository"
	"seckill/repository/kv"
)

const (
	// A mailbox has one sign-up at a time. Its counts of mails and guesses start again only signUpLife after its last
	// mail, so asking for another mail neither voids the code nor earns more guesses.
	signUpLife       = time.Hour
	maxSignUpMails   = 5
	maxSignUpGuesses = 10
	// One IP address cannot use up all of an email's guesses.
	maxSignUpTriesFromOneAddress = maxSignUpGuesses / 2
	// Codes take at most half of a process's rate of mail, so that a flood of sign-ups delays no reset or offer.
	signUpsPerSecond = 25
	signUpBurst      = 10 * signUpsPerSecond
)

// NewAccount is what a person types to sign up.
type NewAccount struct {
	Email    string          `json:"email"`
	Password string          `json:"password"`
	Language domain.Language `json:"language"`
	// Code is the one that was mailed to the email.
	Code string `json:"code"`
}

// SignUp makes a shopper's account and signs them in. If the shop has a mail server, that takes two requests: the
// first has no code, has one mailed and returns no session, and the second brings the code.
func (s *Service) SignUp(ctx context.Context, typed NewAccount, from Client) (*SignedIn, error) {
	if !s.Shop().SignUp {
		return nil, domain.Refuse(domain.Forbidden, "sign_up_closed", "This shop takes no sign-ups.")
	}
	email, err := domain.NormalEmail("email", typed.Email)
	if err != nil {
		return nil, err
	}
	user, err := s.newPerson(email, typed, from)
	if err != nil {
		return nil, err
	}
	if s.Mail.HasServer() {
		code := domain.TidyCode(typed.Code)
		if code == "" {
			return nil, s.mailCode(ctx, user)
		}
		if err := s.tryCode(ctx, *user.Email, code, from); err != nil {
			return nil, err
		}
		user.EmailVerified = true
	}
	if user.PasswordHash, err = s.passwords.hash(ctx, typed.Password); err != nil {
		return nil, err
	}
	return s.insert(ctx, user, from, func(tx *repository.Tx) error {
		if user.EmailVerified {
			return nil
		}
		return s.mailLink(tx, user, &domain.Link{Purpose: domain.ConfirmEmail, Email: *user.Email})
	})
}

// mailCode mails the code or, if the mailbox has an account already, a mail that names it. Both cases write the same
// rows, so that neither timing nor a limit reveals which emails have accounts.
func (s *Service) mailCode(ctx context.Context, wanted *domain.User) error {
	if !s.signUpPace.Allow() {
		return domain.Busy()
	}
	shop, err := s.Store.Read(ctx).Identity()
	if err != nil {
		return err
	}
	if shop.HeldSince != 0 {
		return domain.ShopOnHold() // No mail goes out meanwhile.
	}
	defer sleepUntil(time.Now().Add(uniformAnswerTime))
	email := *wanted.Email
	return s.Store.InTx(ctx, func(tx *repository.Tx) error {
		signUp, err := tx.LockSignUp(email)
		if err != nil {
			return err
		}
		switch now := s.Store.Now(); {
		case signUp.ExpiresAt <= now:
			signUp = &domain.SignUp{Email: signUp.Email, ID: s.Store.NewID()}
		case signUp.Guesses >= maxSignUpGuesses:
			return tooManyCodes(signUp.ExpiresAt.Sub(now))
		case signUp.Mails >= maxSignUpMails:
			return domain.Refuse(domain.RateLimited, "too_many_mails", tooManyMails).About("email").After(signUp.ExpiresAt.Sub(now))
		}
		signUp.Mails++
		signUp.ExpiresAt = s.Store.Now().Add(signUpLife)
		if err := tx.UpdateSignUp(signUp); err != nil {
			return err
		}

		validity := domain.Validity{ExpiresAt: signUp.ExpiresAt}
		rival, err := rivalOf(tx.Reader, email, wanted, true)
		if err != nil {
			return err
		}
		if rival != nil {
			return s.Mail.Queue(tx, "account-exists", rival, email, struct{ Account string }{*rival.Email}, validity)
		}
		data := struct {
			Code      string
			ExpiresAt domain.Time
		}{s.codeOf(signUp, email), signUp.ExpiresAt}
		return s.Mail.Queue(tx, "sign-up-code", &domain.User{Language: wanted.Language}, email, data, validity)
	})
}

// codeOf derives a sign-up's six digits from the key, so that the code need not be stored. Each address of
// the mailbox has its own.
func (s *Service) codeOf(signUp *domain.SignUp, email string) string {
	random := seal.Key(s.Key, "sign-up "+signUp.ID.String()+" "+email)
	return fmt.Sprintf("%06d", binary.BigEndian.Uint64(random)%1_000_000)
}

// tryCode compares under the sign-up's lock, so that racing guesses are all counted.
func (s *Service) tryCode(ctx context.Context, email, code string, from Client) error {
	wrong := domain.Invalid("code", "wrong_sign_up_code", "is not the one that was mailed to this email, or has expired")
	seen, err := s.Store.Read(ctx).SignUp(email, s.Store.Now())
	if domain.CodeOf(err) == domain.NotFound {
		return wrong
	} else if err != nil {
		return err
	}
	// The window outlasts any code.
	tries := kv.Meter{Name: "sign-up codes", Window: maxSignUpMails * signUpLife}
	who := seen.ID.String() + ":" + from.Address
	tally := s.Layers.Redis.Count(tries, who)
	if tally.Count > maxSignUpTriesFromOneAddress {
		return tooManyCodes(seen.ExpiresAt.Sub(s.Store.Now()))
	}

	isRight := false
	err = s.Store.InTx(ctx, func(tx *repository.Tx) error {
		signUp, err := tx.LockSignUp(email)
		switch {
		case err != nil:
			return err
		case signUp.ID != seen.ID:
			return wrong
		case signUp.Guesses >= maxSignUpGuesses:
			return tooManyCodes(signUp.ExpiresAt.Sub(s.Store.Now()))
		}
		isRight = subtle.ConstantTimeCompare([]byte(code), []byte(s.codeOf(signUp, email))) == 1
		if isRight {
			return nil
		}
		signUp.Guesses++
		return tx.UpdateSignUp(signUp)
	})
	if err != nil {
		return err
	}
	if !isRight {
		return wrong
	}
	s.Layers.Redis.Forget(tries, who) // The right code must not count, since a shopper repeats it when the shop is busy.
	return nil
}

func tooManyCodes(wait time.Duration) error {
	return domain.Refuse(domain.RateLimited, "too_many_sign_up_codes",
		"Too many wrong codes were tried for this email. Wait, and ask for a new one.").After(wait)
}
