package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"time"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/cache"
)

const (
	sessionLife = 30 * 24 * time.Hour
	// An API token lasts until it is revoked.
	apiTokenLife = 100 * 365 * 24 * time.Hour
	// tokenLength is that of rand.Text, which holds 130 random bits.
	tokenLength = 26
	// testShopperBatch keeps each transaction short beside a running sale.
	testShopperBatch = 2000
)

func hashToken(token string) domain.TokenHash { return sha256.Sum256([]byte(token)) }

func newSession(user *domain.User) (token string, session *domain.Session) {
	life := sessionLife
	if user.Kind == domain.APIToken {
		life = apiTokenLife
	}
	token, now := rand.Text(), domain.Now()
	hash := hashToken(token)
	return token, &domain.Session{TokenHash: hash[:], UserID: user.ID, CreatedAt: now, ExpiresAt: now.Add(life)}
}

// startSession stores a session, in one transaction with what first does.
func (s *Service) startSession(ctx context.Context, user *domain.User, first func(*repository.Tx) error) (*SignedIn, error) {
	token, session := newSession(user)
	err := s.store.InTx(ctx, func(tx *repository.Tx) error {
		if err := first(tx); err != nil {
			return err
		}
		return tx.InsertSessions(session)
	})
	if err != nil {
		return nil, err
	}
	return &SignedIn{Token: token, ExpiresAt: session.ExpiresAt, User: user}, nil
}

// Caller tells who holds a token.
func (s *Service) Caller(token string) (domain.Caller, error) {
	if len(token) == tokenLength {
		caller, err := s.callers.get(hashToken(token))
		if err != nil || caller.ExpiresAt > domain.Now() {
			return caller, err
		}
	}
	return domain.Caller{}, domain.Refuse(domain.Unauthenticated, "Sign in first.")
}

// SignOut ends a session on every instance.
func (s *Service) SignOut(ctx context.Context, user domain.ID, token string) error {
	return s.store.InTx(ctx, func(tx *repository.Tx) error {
		s.changes.Note(tx, cache.User(user))
		return tx.DeleteSession(hashToken(token))
	})
}

// NewAPIToken makes a token that may do all that an owner may.
func (s *Service) NewAPIToken(ctx context.Context) (*SignedIn, error) {
	user := s.newUser(domain.APIToken, domain.Owner)
	return s.startSession(ctx, user, func(tx *repository.Tx) error { return tx.InsertUsers(user) })
}

// NewTestShoppers makes marked shoppers who are signed in, and hands over the
// tokens of each batch once it is stored.
func (s *Service) NewTestShoppers(ctx context.Context, count int, stored func(tokens []string) error) error {
	for ; count > 0; count -= testShopperBatch {
		size := min(count, testShopperBatch)
		users, sessions, tokens := make([]*domain.User, size), make([]*domain.Session, size), make([]string, size)
		for i := range size {
			users[i] = s.newUser(domain.TestShopper, domain.Shopper)
			tokens[i], sessions[i] = newSession(users[i])
		}
		err := s.store.InTx(ctx, func(tx *repository.Tx) error {
			if err := tx.InsertUsers(users...); err != nil {
				return err
			}
			return tx.InsertSessions(sessions...)
		})
		if err != nil {
			return err
		}
		if err := stored(tokens); err != nil {
			return err
		}
	}
	return nil
}
