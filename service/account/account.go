// Package account manages accounts from sign-up to deletion, and authenticates session tokens.
package account

import (
	"context"
	"errors"
	"log/slog"

	"golang.org/x/time/rate"

	"seckill/domain"
	"seckill/internal/batch"
	"seckill/internal/seal"
	"seckill/internal/slots"
	"seckill/repository"
	"seckill/service/cache"
	"seckill/service/issuer"
	"seckill/service/ledger"
	"seckill/service/notify"
	"seckill/web/assets/words"
)

// Parts are the dependencies of the service.
type Parts struct {
	Store  *repository.Store
	Layers *cache.Layers
	Ledger *ledger.Ledger
	Log    *slog.Logger
	Mail   *notify.Mail
	Pools  *cache.Pools
	Rush   *slots.Rush
	Shop   func() domain.Shop
	// Key encrypts TOTP secrets and device tokens, and sign-up codes are derived from it.
	Key []byte
	// Issuer is nil unless shoppers sign in at the merchant's own site.
	Issuer *issuer.Issuer
}

// Service keeps users and their sessions.
type Service struct {
	Parts
	callers      *sessionCache
	passwords    *passwords
	guesses      guessLimiter
	totpSecrets  *seal.Sealer
	recoverySets *cache.Pool
	signUpPace   *rate.Limiter
	exchanges    *batch.Batcher[*exchange]
}

// New returns the service.
func New(parts Parts) *Service {
	s := &Service{
		Parts:        parts,
		callers:      newSessionCache(parts.Store, parts.Layers),
		passwords:    newPasswords(parts.Rush),
		guesses:      guessLimiter{kv: parts.Layers.Redis, devices: seal.New(parts.Key, "device")},
		totpSecrets:  seal.New(parts.Key, domain.SealsTOTP),
		recoverySets: parts.Pools.Pool("recovery_codes"),
		signUpPace:   rate.NewLimiter(signUpsPerSecond, signUpBurst),
	}
	s.exchanges = batch.New(exchangeBatch, exchangeDepth, domain.Busy(), s.exchangeAll)
	return s
}

// Client is where a request comes from.
type Client struct {
	Address, Agent string
	// Device is the device token that an earlier sign-in left in the browser, if any.
	Device string
	// IsBrowser is true for a person at one of the shop's pages, and false for a program.
	IsBrowser bool
}

func (s *Service) newUser(kind domain.UserKind, role domain.Role) *domain.User {
	return &domain.User{ID: s.Store.NewID(), Kind: kind, Role: role, Language: domain.English, CreatedAt: s.Store.Now()}
}

// newPerson checks what was typed, and returns a shopper with a normalised email and no password yet.
func (s *Service) newPerson(email string, typed NewAccount, from Client) (_ *domain.User, err error) {
	user := s.newUser(domain.Person, domain.Shopper)
	if user.Language, err = words.Check(typed.Language); err != nil {
		return nil, err
	}
	user.Email = &email
	return user, s.passwords.checkNew("password", typed.Password, from)
}

// insert stores a new user and their first session. It runs also, if that is set, in the same transaction.
func (s *Service) insert(ctx context.Context, user *domain.User, from Client, also func(*repository.Tx) error) (*SignedIn, error) {
	var signedIn *SignedIn
	err := s.Store.InTx(ctx, func(tx *repository.Tx) (err error) {
		if user.Email != nil {
			if err := takeEmail(tx, *user.Email, user, true); err != nil {
				return err
			}
		}
		if err := tx.InsertUsers(user); err != nil {
			return err
		}
		if signedIn, err = s.startSession(tx, user, from); err != nil {
			return err
		}
		if also != nil {
			if err := also(tx); err != nil {
				return err
			}
		}
		return s.invalidateSharers(tx, user)
	})
	return signedIn, explainDuplicate(err)
}

func explainDuplicate(err error) error {
	if errors.Is(err, repository.ErrDuplicate) {
		return domain.Refuse(domain.EmailTaken, "email_taken", "This email, or another address of its mailbox, already has an account.").About("email")
	}
	return err
}

// User returns a user by id.
func (s *Service) User(ctx context.Context, id domain.ID) (*domain.User, error) {
	return s.Store.Read(ctx).User(id)
}

// Change runs work on a locked user, saves the user and invalidates their cached sessions.
func (s *Service) Change(ctx context.Context, id domain.ID, work func(*repository.Tx, *domain.User) error) (user *domain.User, err error) {
	err = s.Store.InTx(ctx, func(tx *repository.Tx) error {
		if user, err = tx.LockUser(id); err != nil {
			return err
		}
		before := *user
		if err := work(tx, user); err != nil {
			return err
		}
		s.invalidateSessions(tx, user)
		return s.save(tx, before, user)
	})
	return user, explainDuplicate(err)
}

func (s *Service) invalidateSessions(tx *repository.Tx, user *domain.User) {
	s.Layers.Changes.Note(tx, cache.User(user.ID))
}

// SetLanguage chooses the language of a user's mail.
func (s *Service) SetLanguage(ctx context.Context, id domain.ID, language domain.Language) (*domain.User, error) {
	return s.Change(ctx, id, func(_ *repository.Tx, user *domain.User) (err error) {
		user.Language, err = words.Check(language)
		return err
	})
}
