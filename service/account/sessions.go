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
	// staffBrowserLife ends a forgotten sign-in to the console by the next day.
	staffBrowserLife = 12 * time.Hour
	// externalLife is short, since the shop does not hear of a sign-out at the merchant's site.
	externalLife  = 24 * time.Hour
	testTokenLife = 24 * time.Hour
	// An API token lasts until it is revoked.
	apiTokenLife = 100 * 365 * 24 * time.Hour
	// tokenLength is that of rand.Text, which holds 130 random bits.
	tokenLength    = 26
	maxAgentLength = 200
	// testShopperBatch keeps each transaction short beside a running sale.
	testShopperBatch = 2000
)

func hashToken(token string) domain.TokenHash { return sha256.Sum256([]byte(token)) }

// SignedIn is a new session. Its token is shown this once.
type SignedIn struct {
	Token     string       `json:"token"`
	ExpiresAt domain.Time  `json:"expires_at"`
	User      *domain.User `json:"user"`
	// Device is the device token to leave in a person's browser.
	Device string `json:"-"`
}

func (s *Service) newSession(user *domain.User, from Client) (token string, session *domain.Session) {
	life := sessionLife
	switch {
	case user.Kind == domain.APIToken:
		life = apiTokenLife
	case user.Kind == domain.External:
		life = externalLife
	case user.Kind != domain.Person:
		life = testTokenLife
	case user.Role != domain.Shopper && from.IsBrowser:
		life = staffBrowserLife
	}
	token, now := rand.Text(), s.Store.Now()
	hash := hashToken(token)
	agent := []rune(from.Agent)
	return token, &domain.Session{
		ID: s.Store.NewID(), TokenHash: hash[:], UserID: user.ID, CreatedAt: now, ExpiresAt: now.Add(life),
		Agent: string(agent[:min(len(agent), maxAgentLength)]),
	}
}

func (s *Service) startSession(tx *repository.Tx, user *domain.User, from Client) (*SignedIn, error) {
	token, session := s.newSession(user, from)
	signedIn := &SignedIn{Token: token, ExpiresAt: session.ExpiresAt, User: user}
	if user.Email != nil {
		signedIn.Device = s.guesses.deviceToken(user)
	}
	return signedIn, tx.InsertSessions(session)
}

// Caller authenticates a session token.
func (s *Service) Caller(token string) (domain.Caller, error) {
	if len(token) == tokenLength {
		caller, err := s.callers.get(hashToken(token))
		if err != nil || caller.ExpiresAt > s.Store.Now() {
			return caller, err
		}
	}
	return domain.Caller{}, domain.Refuse(domain.Unauthenticated, "not_signed_in", "Sign in first.")
}

// SignOut ends a session on every instance.
func (s *Service) SignOut(ctx context.Context, holder Holder) error {
	return s.Store.InTx(ctx, func(tx *repository.Tx) error {
		s.Layers.Changes.Note(tx, cache.User(holder.UserID))
		return tx.DeleteSession(hashToken(holder.Token))
	})
}

// Sessions lists where the holder is signed in.
func (s *Service) Sessions(ctx context.Context, holder Holder) ([]*domain.Session, error) {
	sessions, err := s.Store.Read(ctx).Sessions(holder.UserID, s.Store.Now(), domain.MaxPageLimit)
	for _, session := range sessions {
		session.Current = domain.TokenHash(session.TokenHash) == hashToken(holder.Token)
	}
	return sessions, err
}

// Revoke ends one of a user's sessions on every instance.
func (s *Service) Revoke(ctx context.Context, user, session domain.ID) error {
	return s.Store.InTx(ctx, func(tx *repository.Tx) error {
		s.Layers.Changes.Note(tx, cache.User(user))
		if deleted, err := tx.DeleteSessionByID(user, session); err != nil || deleted {
			return err
		}
		return domain.Missing("session")
	})
}

// TestShopper is a shopper who was made for a load test or a rehearsal.
type TestShopper struct {
	UserID    domain.ID
	Token     string
	ExpiresAt domain.Time
}

// NewTestShoppers makes signed-in users of a test kind, and passes each batch to stored once it has committed.
func (s *Service) NewTestShoppers(ctx context.Context, kind domain.UserKind, count int, stored func([]TestShopper) error) error {
	for ; count > 0; count -= testShopperBatch {
		size := min(count, testShopperBatch)
		users, sessions, shoppers := make([]*domain.User, size), make([]*domain.Session, size), make([]TestShopper, size)
		for i := range size {
			users[i] = s.newUser(kind, domain.Shopper)
			token, session := s.newSession(users[i], Client{})
			sessions[i], shoppers[i] = session, TestShopper{session.UserID, token, session.ExpiresAt}
		}
		err := s.Store.InTx(ctx, func(tx *repository.Tx) error {
			if err := tx.InsertUsers(users...); err != nil {
				return err
			}
			return tx.InsertSessions(sessions...)
		})
		if err != nil {
			return err
		}
		if err := stored(shoppers); err != nil {
			return err
		}
	}
	return nil
}
