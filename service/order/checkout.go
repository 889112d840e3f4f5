package order

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"seckill/domain"
	"seckill/service/ledger"
)

// LatestAddress returns where the shopper last had an order sent, or nil.
func (s *Service) LatestAddress(ctx context.Context, user domain.ID) (*domain.Address, error) {
	return s.store.Read(ctx).LatestAddress(user)
}

// CheckOut gives a shopper's order its address. A free order is then paid.
func (s *Service) CheckOut(ctx context.Context, actor domain.Actor, id domain.OrderID, address domain.Address) (*domain.OrderView, error) {
	return s.ledger.ChangeOrder(ctx, actor, id, func(tx *ledger.Tx, order *domain.OrderView) error {
		// Staff may have marked an order paid before its checkout.
		if order.Status != domain.OrderHeld && (order.Status != domain.OrderPaid || order.Address != nil) {
			return order.Refuse("given an address")
		}
		if err := setAddress(tx, order, address, tx.Sale.ShipCountries); err != nil {
			return err
		}
		if order.Status == domain.OrderHeld && order.Total == 0 {
			return tx.Move(order, domain.OrderPaid, nil)
		}
		return nil
	})
}

// FixAddress lets staff replace an address, with one in any country.
func (s *Service) FixAddress(ctx context.Context, actor domain.Actor, id domain.OrderID, address domain.Address) (*domain.OrderView, error) {
	return s.ledger.ChangeOrder(ctx, actor, id, func(tx *ledger.Tx, order *domain.OrderView) error {
		return setAddress(tx, order, address, nil)
	})
}

// setAddress checks and sets an order's address. The same address again records no event.
func setAddress(tx *ledger.Tx, order *domain.OrderView, address domain.Address, countries []string) error {
	address.Email = cmp.Or(strings.TrimSpace(address.Email), order.Email)
	if err := address.Check(); err != nil {
		return err
	}
	if len(countries) > 0 && !slices.Contains(countries, address.Country) {
		return domain.Invalid("country", "country_not_served", "must be one that this sale ships to: {countries}", countries)
	}
	if order.Address == nil || *order.Address != address {
		order.Address = &address
		tx.Record(domain.EventOrderAddressed, order.Order, nil)
	}
	return nil
}
