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
	if err := domain.CheckOneOf("status", filter.Status, domain.OrderStatuses()...); err != nil && filter.Status != "" {
		return nil, err
	}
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
	if err := checkOwner(read, owner, id); err != nil {
		return nil, err
	}
	return read.OrderView(s.shop, id)
}

// Timeline returns all that has happened to an order, oldest first.
func (s *Service) Timeline(ctx context.Context, id domain.OrderID) ([]domain.Event, error) {
	read := s.store.Read(ctx)
	if _, err := read.Order(id); err != nil {
		return nil, err
	}
	return read.OrderEvents(id)
}

// Cancel gives a held order's units back. Cancelling again changes nothing.
func (s *Service) Cancel(ctx context.Context, owner domain.ID, id domain.OrderID) (*domain.OrderView, error) {
	return s.change(ctx, owner, id, func(tx *ledger.Tx, order *domain.Order) error {
		switch order.Status {
		case domain.OrderHeld:
			return endHolds(tx, domain.OrderCancelled, order)
		case domain.OrderCancelled:
			return nil
		default:
			return order.Refuse("cancelled")
		}
	})
}

// change runs work on an order as it stands under its sale's lock.
func (s *Service) change(ctx context.Context, owner domain.ID, id domain.OrderID, work func(*ledger.Tx, *domain.Order) error) (*domain.OrderView, error) {
	// Asking for another's order must not queue on the sale's lock.
	if err := checkOwner(s.store.Read(ctx), owner, id); err != nil {
		return nil, err
	}
	if err := s.ledger.WriteOrder(ctx, id, work); err != nil {
		return nil, err
	}
	return s.store.Read(ctx).OrderView(s.shop, id)
}

func checkOwner(read repository.Reader, owner domain.ID, id domain.OrderID) (err error) {
	if owner == AnyShopper {
		_, err = read.Order(id)
	} else {
		_, err = read.OwnOrder(owner, id)
	}
	return err
}
