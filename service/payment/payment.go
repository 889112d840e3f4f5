package payment

import (
	"context"
	"slices"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ledger"
)

// Service keeps the money of orders.
type Service struct {
	store   *repository.Store
	ledger  *ledger.Ledger
	shop    domain.Shop
	offered []Provider
}

// New returns the service, which offers shoppers these providers.
func New(store *repository.Store, ledger *ledger.Ledger, shop domain.Shop, offered ...Provider) *Service {
	return &Service{store, ledger, shop, offered}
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

// change runs a command on an order's money, and then brings its status into line.
func (s *Service) change(ctx context.Context, actor domain.Actor, id domain.OrderID, apply func(money) error) (*domain.OrderView, error) {
	return s.ledger.ChangeOrder(ctx, actor, id, func(tx *ledger.Tx, order *domain.OrderView) error {
		m := money{tx, order}
		if err := apply(m); err != nil {
			return err
		}
		return m.settleStatus()
	})
}

// find returns the first row that fits, or nil.
func find[T any](rows []*T, fits func(*T) bool) *T {
	if i := slices.IndexFunc(rows, fits); i >= 0 {
		return rows[i]
	}
	return nil
}
