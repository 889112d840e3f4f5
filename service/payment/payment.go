package payment

import (
	"context"
	"slices"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/ledger"
)

// Service keeps the money of orders.
type Service struct {
	store   *repository.Store
	ledger  *ledger.Ledger
	shop    domain.Shop
	offered []Provider
	bell    job.Bell
}

// New returns the service, which offers shoppers these providers.
func New(store *repository.Store, books *ledger.Ledger, shop domain.Shop, offered ...Provider) *Service {
	return &Service{store, books, shop, offered, job.NewBell()}
}

// Methods lists the ways to pay.
func (s *Service) Methods() []Terms {
	terms := []Terms{}
	for _, provider := range s.offered {
		terms = append(terms, provider.Terms())
	}
	return terms
}

// provider returns nil for a method that is not offered.
func (s *Service) provider(method domain.PaymentMethod) Provider {
	if i := slices.IndexFunc(s.offered, func(p Provider) bool { return p.Terms().Method == method }); i >= 0 {
		return s.offered[i]
	}
	return nil
}

// change runs work on an order's money under its sale's lock, and then brings
// the order's status into line.
func (s *Service) change(ctx context.Context, id domain.OrderID, work func(*money) error) error {
	return s.ledger.WriteOrder(ctx, id, func(tx *ledger.Tx, order *domain.Order) (err error) {
		m := &money{Tx: tx, service: s, order: order}
		if m.payments, err = tx.Payments(id); err != nil {
			return err
		}
		if m.refunds, err = tx.Refunds(id); err != nil {
			return err
		}
		if err := work(m); err != nil {
			return err
		}
		return m.settleStatus()
	})
}

// changeAndShow is change for staff, who get the order back.
func (s *Service) changeAndShow(ctx context.Context, id domain.OrderID, work func(*money) error) (*domain.OrderView, error) {
	if _, err := s.store.Read(ctx).Order(id); err != nil {
		return nil, err
	}
	if err := s.change(ctx, id, work); err != nil {
		return nil, err
	}
	return s.store.Read(ctx).OrderView(s.shop, id)
}

// find returns the first row that fits, or nil.
func find[T any](rows []*T, fits func(*T) bool) *T {
	if i := slices.IndexFunc(rows, fits); i >= 0 {
		return rows[i]
	}
	return nil
}
