package order

import (
	"context"
	"errors"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/service/ledger"
)

const (
	expireEvery = 500 * time.Millisecond
	// holdBatch keeps the sale's lock for about as long as a batch of purchases
	// does, so the two take turns.
	holdBatch = 1000
)

// ExpiryJob puts the units of lapsed holds back on sale.
func (s *Service) ExpiryJob() job.Job {
	return job.Job{Name: "expire holds", Every: expireEvery, Run: func(ctx context.Context) error {
		return s.ExpireHolds(ctx, domain.Now())
	}}
}

// ExpireHolds expires every hold that was due by a time. Each is read again under
// its sale's lock, so a payment, an extension or another process may come first.
func (s *Service) ExpireHolds(ctx context.Context, now domain.Time) error {
	for {
		due, err := s.store.Read(ctx).DueOrderIDs(now, holdBatch)
		bySale := map[domain.ID][]domain.OrderID{}
		for _, id := range due {
			bySale[id.Sale()] = append(bySale[id.Sale()], id)
		}
		for sale, ids := range bySale {
			err = errors.Join(err, s.ledger.Write(ctx, sale, func(tx *ledger.Tx) error {
				orders, err := tx.OrdersByID(ids)
				if err != nil {
					return err
				}
				return endHolds(tx, domain.OrderExpired, slices.DeleteFunc(orders, func(o *domain.Order) bool {
					return o.Status != domain.OrderHeld || o.ExpiresAt > now
				})...)
			}))
		}
		if err != nil || len(due) < holdBatch {
			return err
		}
	}
}

// endHolds releases held orders, and has their open payments closed at the
// provider. The units never wait for that: a late payment is dealt with when it comes.
func endHolds(tx *ledger.Tx, status domain.OrderStatus, orders ...*domain.Order) error {
	if err := tx.Release(status, orders...); err != nil {
		return err
	}
	return tx.ScheduleOpenChecks(domain.OrderIDs(orders), tx.Now)
}

// Extend gives one held order more time.
func (s *Service) Extend(ctx context.Context, id domain.OrderID, seconds int64) (*domain.OrderView, error) {
	if err := domain.CheckRange("seconds", seconds, 1, domain.MaxHoldSeconds); err != nil {
		return nil, err
	}
	return s.change(ctx, AnyShopper, id, func(tx *ledger.Tx, order *domain.Order) error {
		if order.Status != domain.OrderHeld {
			return order.Refuse("extended")
		}
		return tx.ShiftHolds(seconds*1000, order)
	})
}

// ExtendAll gives more time to every order that is held in a sale, as when a
// payment provider is down, and returns how many there were.
func (s *Service) ExtendAll(ctx context.Context, sale domain.ID, seconds int64) (extended int, err error) {
	if err := domain.CheckRange("seconds", seconds, 1, domain.MaxHoldSeconds); err != nil {
		return 0, err
	}
	// Stopping half-way would leave staff unable to tell who got the time.
	ctx = context.WithoutCancel(ctx)
	for page := (domain.Page{Limit: holdBatch}); ; {
		var orders []*domain.Order
		err := s.ledger.Write(ctx, sale, func(tx *ledger.Tx) (err error) {
			if orders, err = tx.Orders(Filter{SaleID: sale, Status: domain.OrderHeld}, page); err != nil {
				return err
			}
			return tx.ShiftHolds(seconds*1000, orders...)
		})
		if extended += len(orders); err != nil || len(orders) < holdBatch {
			return extended, err
		}
		page.After = int64(orders[len(orders)-1].ID)
	}
}
