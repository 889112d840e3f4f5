package order

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"seckill/domain"
	"seckill/service/ledger"
)

// CheckOut gives a shopper's order its address, and works out its shipping. A free order is then paid.
func (s *Service) CheckOut(ctx context.Context, actor domain.Actor, id domain.OrderID, address domain.Address) (*domain.OrderView, error) {
	stored, err := s.storedFor(ctx, actor, id, address)
	if err != nil {
		return nil, err
	}
	return s.ledger.ChangeAddress(ctx, actor, id, address, func(tx *ledger.Tx, order *domain.OrderView) error {
		// Staff may have marked an order paid before its checkout.
		if order.Status != domain.OrderHeld && (order.Status != domain.OrderPaid || order.Address != nil || order.ShipsElsewhere()) {
			return order.Refuse("given an address")
		}
		from := order.Address
		isNew, err := setAddress(order, address, tx.Sale.ShipCountries, stored...)
		if err != nil {
			return err
		}
		if err := tx.CheckHousehold(order, from); err != nil {
			return err
		}
		total, siblings := order.Total, tx.Siblings(order)
		if isNew || order.JoinedTo == 0 { // The same address again can gain a waiver, but a retry never loses one.
			order.Reprice(siblings, s.shop, &tx.Sale.Rules)
		}
		if isNew || order.Total != total {
			tx.Record(domain.EventOrderAddressed, order.Order, nil)
		}
		order.SetParcel(siblings)
		if order.Status == domain.OrderHeld && order.Total == 0 {
			return tx.Move(order, domain.OrderPaid, nil)
		}
		return nil
	})
}

// FixAddress lets staff replace an address, with one in any country and any household. It reprices nothing.
func (s *Service) FixAddress(ctx context.Context, actor domain.Actor, id domain.OrderID, address domain.Address) (*domain.OrderView, error) {
	return s.ledger.ChangeOrder(ctx, actor, id, func(tx *ledger.Tx, order *domain.OrderView) error {
		isNew, err := setAddress(order, address, nil)
		if isNew {
			tx.Record(domain.EventOrderAddressed, order.Order, nil)
		}
		return err
	})
}

// LetThrough exempts an order from its sale's OnePerAddress. A repeat changes nothing.
func (s *Service) LetThrough(ctx context.Context, actor domain.Actor, id domain.OrderID) (*domain.OrderView, error) {
	return s.ledger.ChangeOrder(ctx, actor, id, func(tx *ledger.Tx, order *domain.OrderView) error {
		if !order.LetThrough {
			order.LetThrough = true
			tx.Record(domain.EventOrderLetThrough, order.Order, nil)
		}
		return nil
	})
}

// setAddress checks and sets an order's address, and reports whether it differs from the old one.
func setAddress(order *domain.OrderView, address domain.Address, countries []string, stored ...*domain.Address) (isNew bool, err error) {
	address.Email = cmp.Or(strings.TrimSpace(address.Email), order.Email)
	if err := address.CheckUnlessStored(append(stored, order.Address)...); err != nil {
		return false, err
	}
	if len(countries) > 0 && !slices.Contains(countries, address.Country) {
		return false, domain.Invalid("country", "country_not_served", "must be one that this sale ships to: {countries}", countries)
	}
	isNew = order.Address == nil || *order.Address != address
	order.Address = &address
	return isNew, nil
}
