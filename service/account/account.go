// Package account signs people up, in and out, and tells who holds a token.
package account

import (
	"context"
	"errors"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/cache"
)

// Service keeps users and their sessions.
type Service struct {
	store     *repository.Store
	changes   *cache.Changes
	callers   *callers
	passwords *passwords
}

// New returns the service.
func New(store *repository.Store, layers *cache.Layers) *Service {
	return &Service{store: store, changes: layers.Changes, callers: newCallers(store, layers), passwords: newPasswords()}
}

// Credentials are what a person types to sign up or in.
type Credentials struct {
	Email    string `json:"email"`
	Password string `json:"password"`
}

// SignedIn is a new session. Its token is shown this once.
type SignedIn struct {
	Token     string       `json:"token"`
	ExpiresAt domain.Time  `json:"expires_at"`
	User      *domain.User `json:"user"`
}

// SignUp makes a person's account with a role, and signs them in.
func (s *Service) SignUp(ctx context.Context, typed Credentials, role domain.Role) (*SignedIn, error) {
	email, err := domain.NormalEmail("email", typed.Email)
	if err != nil {
		return nil, err
	}
	user := s.newUser(domain.Person, role)
	user.Email = &email
	if user.PasswordHash, err = s.passwords.hash(ctx, "password", typed.Password); err != nil {
		return nil, err
	}
	signedIn, err := s.startSession(ctx, user, func(tx *repository.Tx) error { return tx.InsertUsers(user) })
	if errors.Is(err, repository.ErrDuplicate) {
		return nil, &domain.Error{Code: domain.EmailTaken, Field: "email", Message: "This email already has an account."}
	}
	return signedIn, err
}

// SignIn checks a person's password and starts a session. An unknown email
// costs the same time and gets the same answer as a wrong password.
func (s *Service) SignIn(ctx context.Context, typed Credentials) (*SignedIn, error) {
	email, err := domain.NormalEmail("email", typed.Email)
	if err != nil {
		return nil, err
	}
	if typed.Password == "" {
		return nil, domain.Invalid("password", "is required")
	}
	user, err := s.store.Read(ctx).UserByEmail(email)
	if domain.CodeOf(err) == domain.NotFound {
		user = &domain.User{}
	} else if err != nil {
		return nil, err
	}
	right, err := s.passwords.check(ctx, typed.Password, user.PasswordHash)
	if err != nil {
		return nil, err
	}
	if !right {
		return nil, domain.Refuse(domain.Unauthenticated, "The email or the password is wrong.")
	}
	return s.startSession(ctx, user, func(*repository.Tx) error { return nil })
}

// User returns a user by id.
func (s *Service) User(ctx context.Context, id domain.ID) (*domain.User, error) {
	return s.store.Read(ctx).User(id)
}

func (s *Service) newUser(kind domain.UserKind, role domain.Role) *domain.User {
	return &domain.User{ID: s.store.NewID(), Kind: kind, Role: role, CreatedAt: domain.Now()}
}
