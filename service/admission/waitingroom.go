package admission

import (
	"cmp"
	"context"
	"time"

	"github.com/maypok86/otter/v2"

	"seckill/domain"
	"seckill/internal/memo"
	"seckill/internal/seal"
	"seckill/repository"
	"seckill/service/ledger"
)

const (
	maxLines     = 256
	lineIdleLife = 10 * time.Minute
)

// WaitingRooms lines a sale's crowd up, and lets it in at a rate. Those who
// join before the start are shuffled, and later ones follow in order.
//
// Entries and the admission mark are in the database. Each process keeps a copy
// of the line, from which it tells people their places.
type WaitingRooms struct {
	store  *repository.Store
	ledger *ledger.Ledger
	key    []byte
	lines  memo.Cache[domain.ID, *line]
}

// NewWaitingRooms returns the service, which shuffles with a key from the shop's secret.
func NewWaitingRooms(store *repository.Store, ledger *ledger.Ledger, secret []byte) *WaitingRooms {
	return &WaitingRooms{store, ledger, seal.Key(secret, "waiting room"), memo.New(&otter.Options[domain.ID, *line]{
		MaximumSize: maxLines, ExpiryCalculator: otter.ExpiryAccessing[domain.ID, *line](lineIdleLife),
	})}
}

// Standing is where somebody is in a line. Before the start, they have no place yet.
type Standing struct {
	Place  *int64 `json:"place"`
	Ahead  *int64 `json:"ahead"`
	Joined int64  `json:"joined"`
	// WaitSeconds is the wait at the present rate, and nil while nobody is let in.
	WaitSeconds *int64 `json:"wait_seconds"`
	// Stock is available; held, when only unpaid orders could bring units back; or gone.
	Stock    string `json:"stock"`
	Admitted bool   `json:"-"`
}

// Join gives a shopper their one place, or tells them the one they have.
func (s *WaitingRooms) Join(ctx context.Context, sale *domain.Sale, caller domain.Caller) (Standing, error) {
	if err := cmp.Or(checkMode(sale), sale.CheckEligible(caller)); err != nil {
		return Standing{}, err
	}
	l := s.line(sale.ID)
	if !l.has(caller.UserID) {
		var entry *domain.Entry
		var after *domain.Sale
		if err := s.ledger.Do(ctx, sale.ID, ledger.Command{Needs: ledger.Needs{EntryOf: caller.UserID}, Apply: func(tx *ledger.Tx) (err error) {
			if tx.Sale.State(tx.Now) == domain.SaleEnded {
				return tx.Sale.CheckOpen(tx.Now)
			}
			after = tx.Sale
			entry, err = tx.Enter(caller.UserID, 0)
			return err
		}}); err != nil {
			return Standing{}, err
		}
		l.take(after, *entry)
	}
	return s.Standing(sale, caller.UserID)
}

// Standing tells a shopper their place. For one who is in line it asks no database.
func (s *WaitingRooms) Standing(sale *domain.Sale, user domain.ID) (Standing, error) {
	if err := checkMode(sale); err != nil {
		return Standing{}, err
	}
	l := s.line(sale.ID)
	if err := l.freshen(user); err != nil {
		return Standing{}, err
	}
	return l.standing(user, s.store.Now())
}

func (s *WaitingRooms) line(sale domain.ID) *line {
	l, _ := s.lines.ComputeIfAbsent(sale, func() (*line, bool) { return newLine(s, sale), false })
	return l
}

func checkMode(sale *domain.Sale) error {
	switch {
	case sale.Hidden():
		return domain.Missing("sale")
	case sale.Mode != domain.ModeQueue:
		return domain.Refuse(domain.InvalidState, "This sale has no waiting room.")
	}
	return nil
}
