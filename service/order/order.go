// Package order looks after an order from the moment that it is held.
package order

import (
	"context"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ledger"
)

// Service reads and changes orders.
type Service struct {
	store  *repository.Store
	ledger *ledger.Ledger
	shop   domain.Shop
}

// New returns the service.
func New(store *repository.Store, books *ledger.Ledger, shop domain.Shop) *Service {
	return &Service{store, books, shop}
}

// AnyShopper stands for the owner of an order where staff are asking.
const AnyShopper domain.ID = 0

// Filter narrows a list of orders.
type Filter = repository.OrderFilter

// List returns one page of orders.
func (s *Service) List(ctx context.Context, filter Filter, page domain.Page) ([]domain.OrderView, error) {
	read := s.store.Read(ctx)
	orders, err := read.Orders(filter, page)
	if err != nil {
		return nil, err
	}
	return read.OrderViews(s.shop, orders...)
}

// Get returns one of a shopper's orders.
func (s *Service) Get(ctx context.Context, owner domain.ID, id domain.OrderID) (*domain.OrderView, error) {
	read := s.store.Read(ctx)
	order, err := owned(read, owner, id)
	if err != nil {
		return nil, err
	}
	views, err := read.OrderViews(s.shop, order)
	if err != nil {
		return nil, err
	}
	return &views[0], nil
}

// Cancel gives a held order's units back. Cancelling again changes nothing.
func (s *Service) Cancel(ctx context.Context, owner domain.ID, id domain.OrderID) (*domain.OrderView, error) {
	return s.change(ctx, owner, id, func(tx *ledger.Tx, order *domain.Order) error {
		switch order.Status {
		case domain.OrderHeld:
			return tx.Release(domain.OrderCancelled, order)
		case domain.OrderCancelled:
			return nil
		}
		return domain.Refuse(domain.InvalidState, "This order is %s, so it cannot be cancelled.", order.Status)
	})
}

// change runs work on an order as it stands under its sale's lock.
func (s *Service) change(ctx context.Context, owner domain.ID, id domain.OrderID, work func(*ledger.Tx, *domain.Order) error) (*domain.OrderView, error) {
	// Asking for another's order must not queue on the sale's lock.
	if _, err := owned(s.store.Read(ctx), owner, id); err != nil {
		return nil, err
	}
	err := s.ledger.Write(ctx, id.Sale(), func(tx *ledger.Tx) error {
		order, err := tx.Order(id)
		if err != nil {
			return err
		}
		return work(tx, order)
	})
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, owner, id)
}

func owned(read repository.Reader, owner domain.ID, id domain.OrderID) (*domain.Order, error) {
	order, err := read.Order(id)
	if err == nil && owner != AnyShopper && order.UserID != owner {
		return nil, domain.Missing("order")
	}
	return order, err
}
