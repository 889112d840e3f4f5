package ledger

import (
	"context"
	"errors"

	"seckill/domain"
	"seckill/repository"
)

// ErrOutdated means that a remembered sale cannot be relied on. Nothing was written.
var ErrOutdated = errors.New("the sale may have changed")

// PlaceAsRemembered commits orders that were decided on a copy of their sale, and
// returns the sale as they leave it, even if the commit goes unanswered. It reads
// nothing: its first write takes the lock, and fails unless the event counter is
// the copy's. stillRight is asked under that lock, since the wait may have been long.
func (l *Ledger) PlaceAsRemembered(ctx context.Context, remembered *domain.Sale, orders []*domain.Order, stillRight func() bool) (sale *domain.Sale, err error) {
	err = l.store.InTx(ctx, func(outer *repository.Tx) error {
		sale = remembered.Clone()
		tx := newTx(outer, sale)
		if err := tx.Place(orders...); err != nil {
			return err
		}
		if err := tx.flush(); err != nil {
			return err
		}
		if !stillRight() {
			return ErrOutdated
		}
		l.announce(tx)
		return nil
	})
	if errors.Is(err, repository.ErrCounterMoved) {
		return nil, ErrOutdated
	}
	return sale, err
}
