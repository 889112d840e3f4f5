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
func (s *Service) CheckOut(ctx context.Context, owner domain.ID, id domain.OrderID, address domain.Address) (*domain.OrderView, error) {
	return s.change(ctx, owner, id, func(tx *ledger.Tx, order *domain.Order) error {
		addressed, err := tx.HasAddress(id)
		if err != nil {
			return err
		}
		// Staff may have marked an order paid before its checkout.
		if order.Status != domain.OrderHeld && (order.Status != domain.OrderPaid || addressed) {
			return order.Refuse("given an address")
		}
		if err := setAddress(tx, order, address, tx.Sale.ShipCountries); err != nil {
			return err
		}
		if order.Status == domain.OrderHeld && order.Total == 0 {
			return tx.Move(domain.OrderPaid, order, nil)
		}
		return nil
	})
}

// FixAddress lets staff replace an address, with one in any country.
func (s *Service) FixAddress(ctx context.Context, id domain.OrderID, address domain.Address) (*domain.OrderView, error) {
	return s.change(ctx, AnyShopper, id, func(tx *ledger.Tx, order *domain.Order) error {
		return setAddress(tx, order, address, nil)
	})
}

func setAddress(tx *ledger.Tx, order *domain.Order, address domain.Address, countries []string) error {
	user, err := tx.User(order.UserID)
	if err != nil {
		return err
	}
	address.Email = cmp.Or(strings.TrimSpace(address.Email), *cmp.Or(user.Email, new("")))
	if err := address.Check(); err != nil {
		return err
	}
	if len(countries) > 0 && !slices.Contains(countries, address.Country) {
		return domain.Invalid("country", "must be one that this sale ships to: %s", strings.Join(countries, ", "))
	}
	tx.Record(domain.EventOrderAddressed, order)
	return tx.SaveCheckout(&domain.Checkout{OrderID: order.ID, Address: address})
}
