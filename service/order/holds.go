package order

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/ledger"
)

const (
	expireEvery = 500 * time.Millisecond
	// holdsAtOnce is as much work as a batch of purchases, so buyers do not wait behind it.
	holdsAtOnce = 200
	dueAtOnce   = 10 * holdsAtOnce
)

// ExpiryJob puts the units of lapsed holds back on sale.
func (s *Service) ExpiryJob() job.Job {
	return job.Job{Name: "expire holds", Every: expireEvery, Run: s.expireHolds}
}

// expireHolds finds the lapsed holds, and checks each again on its lane, because a payment, an extension or another
// process may have come first.
func (s *Service) expireHolds(ctx context.Context) error {
	for {
		due, err := s.store.Read(ctx).DueOrderIDs(s.store.Now(), dueAtOnce)
		if err != nil {
			return err
		}
		err = s.changeEach(ctx, domain.AsShop(), due, (*ledger.Tx).Expire)
		if err != nil || len(due) < dueAtOnce {
			return err
		}
	}
}

// changeEach runs apply on each of many orders, with one command for up to holdsAtOnce orders of a sale.
func (s *Service) changeEach(
	ctx context.Context, actor domain.Actor, ids []domain.OrderID, apply func(*ledger.Tx, *domain.OrderView) error,
) error {
	bySale := map[domain.ID][]domain.OrderID{}
	for _, id := range ids {
		bySale[id.Sale()] = append(bySale[id.Sale()], id)
	}
	return job.Each(slices.Collect(maps.Keys(bySale)), func(sale domain.ID) error {
		for some := range slices.Chunk(bySale[sale], holdsAtOnce) {
			err := s.ledger.Do(ctx, sale, ledger.Command{Needs: ledger.Needs{Orders: some}, Apply: func(tx *ledger.Tx) error {
				for _, id := range some {
					order, err := tx.Order(actor, id)
					if err != nil {
						continue // It was a test order, and has been removed.
					}
					if err := apply(tx, order); err != nil {
						return err
					}
				}
				return nil
			}})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Extend gives one held order more time.
func (s *Service) Extend(ctx context.Context, actor domain.Actor, id domain.OrderID, seconds int64) (*domain.OrderView, error) {
	if err := domain.CheckRange("seconds", seconds, 1, domain.MaxHoldSeconds); err != nil {
		return nil, err
	}
	return s.ledger.ChangeOrder(ctx, actor, id, func(tx *ledger.Tx, order *domain.OrderView) error {
		return tx.SetHold(order, order.ExpiresAt.Add(time.Duration(seconds)*time.Second))
	})
}

// ExtendAll gives more time to every order that is held in a sale, as when a
// payment provider is down, and returns how many there were.
func (s *Service) ExtendAll(ctx context.Context, actor domain.Actor, sale domain.ID, seconds int64) (int, error) {
	if err := domain.CheckRange("seconds", seconds, 1, domain.MaxHoldSeconds); err != nil {
		return 0, err
	}
	read := s.store.Read(ctx)
	if _, err := read.Counters(sale); err != nil {
		return 0, err
	}
	held, err := read.OrderIDs(repository.OrderFilter{SaleID: sale, Status: domain.OrderHeld}, domain.Page{Limit: math.MaxInt32})
	if err != nil {
		return 0, err
	}
	extended := map[domain.OrderID]bool{}
	// Stopping half-way would leave staff unable to tell who got the time.
	err = s.changeEach(context.WithoutCancel(ctx), actor, held, func(tx *ledger.Tx, order *domain.OrderView) error {
		delete(extended, order.ID) // A command may run more than once.
		until := order.ExpiresAt.Add(time.Duration(seconds) * time.Second)
		if err := tx.SetHold(order, until); err == nil {
			extended[order.ID] = true
		}
		return nil
	})
	return len(extended), err
}
