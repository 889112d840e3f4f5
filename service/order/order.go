// Package order holds the commands on orders, from Buy to shipping, and reads them back.
package order

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ledger"
	"seckill/service/sale"
)

// Service reads and changes orders.
type Service struct {
	store     *repository.Store
	ledger    *ledger.Ledger
	shop      domain.Shop
	activity  *sale.Activity
	purchases *prometheus.CounterVec
}

// New returns the service.
func New(store *repository.Store, ledger *ledger.Ledger, shop domain.Shop, activity *sale.Activity, metrics prometheus.Registerer) *Service {
	purchases := promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "seckill_purchases_total",
		Help: "Answers to Buy: placed, replayed, or the code of the refusal.",
	}, []string{"outcome"})
	return &Service{store: store, ledger: ledger, shop: shop, activity: activity, purchases: purchases}
}

// Get returns an order. Staff also learn why its refunds failed.
func (s *Service) Get(ctx context.Context, actor domain.Actor, id domain.OrderID) (*domain.OrderView, error) {
	read := s.store.Read(ctx)
	order, err := read.OrderView(s.shop, actor, id)
	if err != nil {
		return nil, err
	}
	if _, err := read.AddParcels(s.shop, order); err != nil || actor != domain.AsShop() {
		return order, err
	}
	order.RefundErrors = map[string]string{}
	for _, refund := range order.Refunds {
		if refund.Failure != "" {
			order.RefundErrors[refund.ID.String()] = refund.Failure
		}
	}
	return order, nil
}

// Timeline returns all that has happened to an order, oldest first.
func (s *Service) Timeline(ctx context.Context, actor domain.Actor, id domain.OrderID) ([]domain.Event, error) {
	if _, err := s.Get(ctx, actor, id); err != nil {
		return nil, err
	}
	return s.store.Read(ctx).OrderEvents(id)
}

// Cancel gives a held order's units back. Cancelling again changes nothing.
func (s *Service) Cancel(ctx context.Context, actor domain.Actor, id domain.OrderID) (*domain.OrderView, error) {
	return s.CancelWithReason(ctx, actor, id, domain.Remark{})
}
