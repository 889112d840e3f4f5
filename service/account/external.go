package account

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"strings"
	"time"

	"seckill/domain"
	"seckill/repository"
	"seckill/repository/kv"
)

// A merchant's server may exchange tokens for its whole crowd, and a campus shares one address. So only refused
// tokens count by address, and a good token works whatever that count is.
const (
	maxExchangesAMinute = 120
	maxRefusalsAMinute  = 300
)

// Exchange signs in the shopper whom a token from the merchant's own site names, and makes their account on first sight.
func (s *Service) Exchange(token string, from Client) (*SignedIn, error) {
	signedIn, err := s.exchangeOne(token, from)
	if code := domain.CodeOf(err); code == domain.Unauthenticated || code == domain.Forbidden {
		if limit := s.countExchange("refused tokens", from.Address, maxRefusalsAMinute); limit != nil {
			return nil, limit
		}
	}
	return signedIn, err
}

func (s *Service) exchangeOne(token string, from Client) (*SignedIn, error) {
	assertion, err := s.verify(token)
	if err != nil {
		return nil, err
	}
	e := &exchange{Assertion: assertion, from: from}
	if err := s.exchanges.Do(e); err != nil {
		return nil, err
	}
	return e.signedIn, e.refusal
}

// countExchange counts in this process alone, so that a batch may call it within its transaction.
func (s *Service) countExchange(name, who string, most int64) error {
	tally := s.Layers.Redis.Count(kv.Meter{Name: name, Window: time.Minute, Allowed: most, Local: true}, digest(who))
	if tally.Count > most {
		return domain.TooManyRequests(tally.Left)
	}
	return nil
}

func (s *Service) verify(token string) (*domain.Assertion, error) {
	if s.Issuer == nil {
		return nil, domain.Refuse(domain.NotFound, "no_issuer", "This shop takes no sign-ins from another site.")
	}
	return s.Issuer.Verify(strings.TrimSpace(token))
}

func tokenUsed() error {
	return domain.Refuse(domain.Unauthenticated, "token_used", "The token's jti has been used. Each token works once.")
}

// buyerID is a keyed hash by which the shop knows an erased account's subject again, without storing it.
func (s *Service) buyerID(user *domain.User) []byte {
	mac := hmac.New(sha256.New, s.Key)
	mac.Write([]byte("erased buyer\x00" + user.Issuer + "\x00" + *user.Subject))
	return mac.Sum(nil)[:16]
}

// checkLocal refuses what only an account with a password can do.
func checkLocal(user *domain.User) error {
	if user.Kind == domain.External {
		return domain.Refuse(domain.Forbidden, "external_account",
			"This account signs in at another site, which keeps its email and its password.")
	}
	return nil
}

// vouchedFor runs work on a locked external account, and spends the fresh token with which its holder proves who they
// are. A refused token is forbidden and not unauthenticated, since the session is still good.
func (s *Service) vouchedFor(ctx context.Context, id domain.ID, token string, work func(*repository.Tx, *domain.User) error) error {
	if token == "" {
		return domain.Invalid("token", "required", "is required")
	}
	assertion, err := s.verify(token)
	if err == nil {
		_, err = s.Change(ctx, id, func(tx *repository.Tx, user *domain.User) error {
			if user.IsErased() || *user.Subject != assertion.Subject || user.Issuer != assertion.Issuer {
				return domain.Refuse(domain.Forbidden, "token_of_another", "The token is for another account.").About("token")
			}
			if err := tx.SaveExchanges([]*domain.Assertion{assertion}, nil, nil); errors.Is(err, repository.ErrDuplicate) {
				return tokenUsed()
			} else if err != nil {
				return err
			}
			return work(tx, user)
		})
	}
	if domain.CodeOf(err) == domain.Unauthenticated {
		return domain.Refuse(domain.Forbidden, "token_not_proof", "This needs a fresh token. {cause}", err).About("token")
	}
	return err
}
