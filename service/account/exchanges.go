package account

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/cache"
)

const (
	exchangeBatch = 512
	exchangeDepth = 8
	// maxExchangeAttempts bounds how often a batch starts again because another process has stored one of its tokens
	// or subjects first.
	maxExchangeAttempts = 16
)

// exchange is one verified token in a batch, and what comes of it.
type exchange struct {
	*domain.Assertion
	from Client
	// isCounted keeps a batch that starts again from counting the exchange twice.
	isCounted bool
	exchanged
}

// exchanged is a session or a refusal.
type exchanged struct {
	signedIn *SignedIn
	hash     domain.TokenHash
	// isNew says that this exchange made the account.
	isNew   bool
	refusal error
}

// exchangeAll takes a batch through one transaction (group commit), and then caches its sessions.
func (s *Service) exchangeAll(batch []*exchange) error {
	stamp := s.Layers.Changes.Stamp()
	for range maxExchangeAttempts {
		err := s.Store.InTx(context.Background(), func(tx *repository.Tx) error { return s.storeExchanges(tx, batch) })
		if err == nil {
			s.cacheExchanges(batch, stamp)
		}
		if !errors.Is(err, repository.ErrDuplicate) {
			return err
		}
	}
	return domain.Busy()
}

func (s *Service) storeExchanges(tx *repository.Tx, batch []*exchange) error {
	tokens := make([]*domain.Assertion, len(batch))
	for i, e := range batch {
		tokens[i] = e.Assertion
	}
	users, err := tx.LockSubjects(tokens)
	if err != nil {
		return err
	}
	isSpent, err := tx.SpentTokens(tokens)
	if err != nil {
		return err
	}
	var spent []*domain.Assertion
	made := map[string]*domain.User{}
	var sessions []*domain.Session
	// before holds the accounts that the batch has changed, as they were.
	before := map[*domain.User]domain.User{}
	for _, e := range batch {
		user := users[e.Subject]
		e.exchanged = exchanged{isNew: user == nil}
		if e.isNew {
			user = s.newExternal(e.Assertion)
		}
		e.refusal = s.admit(e, user, isSpent[e.ID])
		if e.refusal != nil {
			continue
		}
		if e.isNew {
			users[e.Subject], made[string(s.buyerID(user))] = user, user
		}
		was := *user
		changed := e.Update(user)
		if _, isNoted := before[user]; changed && !isNoted {
			before[user] = was
		}
		token, session := s.newSession(user, e.from)
		e.signedIn, e.hash = &SignedIn{Token: token, ExpiresAt: session.ExpiresAt, User: user}, domain.TokenHash(session.TokenHash)
		isSpent[e.ID], spent, sessions = true, append(spent, e.Assertion), append(sessions, session)
	}
	if err := tx.BarErasedBuyers(made); err != nil {
		return err
	}
	if err := tx.SaveExchanges(spent, slices.Collect(maps.Values(made)), sessions); err != nil {
		return err
	}
	return s.saveUpdated(tx, before)
}

// admit returns the refusal of an exchange, if any. The account's limit comes last, so that whoever finds a used token
// cannot exhaust it.
func (s *Service) admit(e *exchange, user *domain.User, isSpent bool) error {
	if isSpent {
		return tokenUsed()
	}
	if err := checkNotBlocked(user); err != nil || e.isCounted {
		return err
	}
	err := s.countExchange("exchanges", e.Subject, maxExchangesAMinute)
	e.isCounted = err == nil
	return err
}

func (s *Service) newExternal(token *domain.Assertion) *domain.User {
	user := s.newUser(domain.External, domain.Shopper)
	user.Issuer, user.Subject, user.Language = token.Issuer, &token.Subject, token.Language
	token.Update(user)
	return user
}

// saveUpdated stores the accounts whose email or age a later token has changed.
func (s *Service) saveUpdated(tx *repository.Tx, before map[*domain.User]domain.User) error {
	var subjects []domain.Subject
	for user, was := range before {
		if was.Email != nil && user.Email != nil && *was.Email != *user.Email {
			if err := tx.MoveEmail(user.ID, *was.Email, *user.Email); err != nil {
				return err
			}
		}
		if err := s.save(tx, was, user); err != nil {
			return err
		}
		subjects = append(subjects, cache.User(user.ID))
	}
	s.Layers.Changes.Note(tx, subjects...)
	return nil
}

// cacheExchanges spares the new sessions their first look-up. One at a shared mailbox is left for the database to rank.
func (s *Service) cacheExchanges(batch []*exchange, stamp int64) {
	batch = slices.DeleteFunc(slices.Clone(batch), func(e *exchange) bool { return e.refusal != nil })
	sharing, err := s.findSharers(batch)
	if err != nil {
		s.Log.Warn("new sessions were not checked for shared mailboxes, and are not cached", "error", err)
		return
	}
	callers := make([]*lookup, 0, len(batch))
	for _, e := range batch {
		if user := e.signedIn.User; !sharing[user.ID] {
			callers = append(callers, &lookup{e.hash, cachedCaller{stamp: stamp, Caller: domain.Caller{
				UserID: user.ID, Role: user.Role, ExpiresAt: e.signedIn.ExpiresAt,
				SignedUpAt: cmp.Or(user.AccountCreatedAt, user.CreatedAt), EmailVerified: user.EmailVerified, BarredSales: user.BarredSales,
			}}})
		}
	}
	s.callers.put(callers)
}

// findSharers returns which of a batch's accounts share a confirmed mailbox, and invalidates the sessions of those whom
// a new account outranks there. It reads after the commit, so that of two processes that race, at least one sees both accounts.
func (s *Service) findSharers(batch []*exchange) (map[domain.ID]bool, error) {
	var confirmed []*exchange
	var mailboxes []string
	for _, e := range batch {
		if user := e.signedIn.User; user.EmailVerified {
			confirmed, mailboxes = append(confirmed, e), append(mailboxes, domain.Mailbox(*user.Email))
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), lookupTimeout)
	defer cancel()
	byMailbox, err := s.Store.Read(ctx).ConfirmedAtEach(mailboxes)
	if err != nil {
		return nil, err
	}
	sharing := map[domain.ID]bool{}
	var outranked []domain.Subject
	for i, e := range confirmed {
		user := e.signedIn.User
		for _, other := range byMailbox[mailboxes[i]] {
			if other.ID == user.ID {
				continue
			}
			sharing[user.ID] = true
			if e.isNew && (other.Role != domain.Shopper || other.CreatedAt >= user.CreatedAt) {
				outranked = append(outranked, cache.User(other.ID))
			}
		}
	}
	if len(outranked) == 0 {
		return sharing, nil
	}
	slices.SortFunc(outranked, func(a, b domain.Subject) int { return cmp.Compare(a.ID, b.ID) })
	return sharing, s.Store.InTx(ctx, func(tx *repository.Tx) error {
		s.Layers.Changes.Note(tx, slices.Compact(slices.Clone(outranked))...)
		return nil
	})
}
