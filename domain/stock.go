package domain

import (
	"reflect"
	"slices"
)

// Stock is the small part of a sale that a crowd watches: its state, units and
// rules, without its product.
type Stock struct {
	ID          ID          `json:"id"`
	State       SaleState   `json:"state"`
	StartsAt    Time        `json:"starts_at"`
	EndsAt      Time        `json:"ends_at"`
	Gates       []Gate      `json:"gates"`
	MaxQuantity int64       `json:"max_quantity"`
	MaxOrders   int64       `json:"max_orders"`
	Notice      string      `json:"notice"`
	HoldSeconds int64       `json:"hold_seconds"`
	ShippingFee int64       `json:"shipping_fee"`
	Waitlist    bool        `json:"waitlist"`
	DrawnAt     Time        `json:"drawn_at"`
	Paused      bool        `json:"paused"`
	ClosedAt    Time        `json:"closed_at"`
	Items       []ItemStock `json:"items"`
	// Partial says that Items has only those that have changed since the stream's last message.
	Partial bool `json:"partial,omitempty"`
}

// ItemStock is one item's price and units.
type ItemStock struct {
	VariantID ID    `json:"variant_id"`
	Price     int64 `json:"price"`
	Stock     int64 `json:"stock"`
	Allotted  int64 `json:"allotted"`
	Waiting   int64 `json:"waiting"`
}

// Stock shows a sale at an instant.
func (s *Sale) Stock(now Time) Stock {
	items := make([]ItemStock, len(s.Items))
	for i, item := range s.Items {
		items[i] = ItemStock{
			VariantID: item.VariantID,
			Price:     item.Price,
			Stock:     item.Stock,
			Allotted:  item.Allotted,
			Waiting:   item.Waiting,
		}
	}
	return Stock{
		ID:          s.ID,
		State:       s.State(now),
		StartsAt:    s.StartsAt,
		EndsAt:      s.EndsAt,
		Gates:       s.Gates(),
		MaxQuantity: s.MaxQuantity,
		MaxOrders:   s.MaxOrders,
		Notice:      s.Notice,
		HoldSeconds: s.HoldSeconds,
		ShippingFee: s.ShippingFee,
		Waitlist:    s.Waitlist,
		DrawnAt:     s.DrawnAt,
		Paused:      s.Paused,
		ClosedAt:    s.ClosedAt,
		Items:       items,
	}
}

// IsNewsAfter reports whether the stock differs from an earlier one by more than its counts. A count that has reached
// or left zero is news too.
func (s Stock) IsNewsAfter(earlier Stock) bool {
	return !reflect.DeepEqual(s.outline(), earlier.outline())
}

// outline reduces each count to whether it is zero.
func (s Stock) outline() Stock {
	s.Items = slices.Clone(s.Items)
	for i, item := range s.Items {
		s.Items[i].Stock, s.Items[i].Waiting = min(item.Stock, 1), min(item.Waiting, 1)
	}
	return s
}

// UnitsLeft sums the stock of the sale's items.
func (s *Sale) UnitsLeft() (units int64) {
	for _, item := range s.Items {
		units += item.Stock
	}
	return units
}
