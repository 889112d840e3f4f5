package admission

import (
	"context"
	"errors"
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

// WaitingRooms is the gate that lines a sale's crowd up, and lets it in at a rate. Those who
// join before the start are shuffled, and later ones follow in order.
//
// The entries and the count of admissions are in the database. Each process keeps a copy
// of the line, from which it tells people their places.
type WaitingRooms struct {
	store  *repository.Store
	ledger *ledger.Ledger
	key    []byte
	lines  memo.Cache[domain.ID, *line]
}

// newWaitingRooms returns the service, which shuffles with a key from the shop's secret.
func newWaitingRooms(store *repository.Store, ledger *ledger.Ledger, secret []byte) *WaitingRooms {
	lines := memo.New(&otter.Options[domain.ID, *line]{
		MaximumSize:      maxLines,
		ExpiryCalculator: otter.ExpiryAccessing[domain.ID, *line](lineIdleLife),
	})
	return &WaitingRooms{store: store, ledger: ledger, key: seal.Key(secret, "waiting room"), lines: lines}
}

// Standing is where somebody is in a line. Before the start, they have no place yet.
type Standing struct {
	Place  *int64 `json:"place"`
	Ahead  *int64 `json:"ahead"`
	Joined int64  `json:"joined"`
	// WaitSeconds is the wait at the present rate, and nil while nobody is let in.
	WaitSeconds *int64 `json:"wait_seconds"`
	// Stock is "available", "gone", or "held" when units can only come back from unpaid orders.
	Stock string `json:"stock"`
	// Wished is set in the answer to joining, once they are admitted, and on request.
	*Wished
	// SignedPass is set once they are admitted.
	*SignedPass

	admitted, hasWishes bool
}

// Check requires that the shopper was admitted, in a sale that has a waiting room. The room admits nobody before the
// start, so a presale bypasses it.
func (s *WaitingRooms) Check(v *Visit) error {
	inPresale := v.Pass.OpensAt != 0 && v.Pass.OpensAt <= v.Now && v.Now < v.Sale.StartsAt
	if v.Sale.Mode != domain.ModeQueue || inPresale {
		return nil
	}
	return v.need(domain.GateQueue)
}

// Meet reads nothing from the request. It adds the gate if the shopper's turn has come.
func (s *WaitingRooms) Meet(_ context.Context, v *Visit, _ PassRequest) error {
	// An error only means that this gate is not met, and must not cost the shopper a solved captcha.
	if standing, err := s.standing(v.Sale, v.Shopper.UserID); err == nil {
		standing.admit(v)
	}
	return nil
}

// admit adds the gate to a visit's pass if the shopper's turn has come, and reports whether it has. The line's copy
// may not know of a postponement yet, so the visit's sale must have started too.
func (s Standing) admit(v *Visit) bool {
	if !s.admitted || v.Now < v.Sale.StartsAt {
		return false
	}
	v.Pass.meet(domain.GateQueue)
	if s.Wished != nil && len(s.Wishes) > 0 { // The other gates were met with the wishes, and none can be added since.
		for _, gate := range v.Sale.Gates() {
			v.Pass.meet(gate)
		}
		v.Pass.ExpiresAt = v.Now.Add(passLife)
	}
	// A pass with a presale's captcha then runs from the start, or its turn would look like one from before a postponement.
	v.Pass.ExpiresAt = max(v.Pass.ExpiresAt, v.Sale.StartsAt.Add(passLife))
	return true
}

// join gives a shopper a place, unless they have one, and stores their wishes. It returns their entry, or nil if it
// had no need to read that.
func (s *WaitingRooms) join(ctx context.Context, sale *domain.Sale, request wishing) (entry *domain.Entry, err error) {
	l, err := s.line(sale)
	if err != nil || request.wishes == nil && l.has(request.user) {
		return nil, err
	}
	var after *domain.Sale
	command := ledger.Command{Needs: ledger.Needs{EntryOf: request.user}, Apply: func(tx *ledger.Tx) (err error) {
		after = tx.Sale
		entry, err = request.apply(tx)
		return err
	}}
	err = s.ledger.Do(ctx, sale.ID, command)
	if errors.Is(err, errPlaceNeeded) {
		if standing, _ := s.standing(sale, request.user); standing.Place != nil {
			request.place = *standing.Place
			err = s.ledger.Do(ctx, sale.ID, command)
		}
	}
	if err != nil {
		return nil, err
	}
	l.addEntry(after, *entry)
	return entry, nil
}

// addWished reads a shopper's wishes into their standing.
func (s *WaitingRooms) addWished(standing *Standing, sale *domain.Sale, user domain.ID) error {
	l, err := s.line(sale)
	if err != nil {
		return err
	}
	one := &lookup{user: user, isServed: standing.admitted}
	standing.Wished = &one.Wished
	return l.lookups.Do(one)
}

// standing tells a shopper their place. For one who is in line it asks no database.
func (s *WaitingRooms) standing(sale *domain.Sale, user domain.ID) (Standing, error) {
	l, err := s.line(sale)
	if err != nil {
		return Standing{}, err
	}
	if err := l.freshen(user); err != nil {
		return Standing{}, err
	}
	return l.standing(user, s.store.Now())
}

func (s *WaitingRooms) line(sale *domain.Sale) (*line, error) {
	if sale.Mode != domain.ModeQueue {
		return nil, domain.Refuse(domain.InvalidState, "no_waiting_room", "This sale has no waiting room.")
	}
	l, _ := s.lines.ComputeIfAbsent(sale.ID, func() (*line, bool) { return newLine(s, sale.ID), false })
	return l, nil
}
