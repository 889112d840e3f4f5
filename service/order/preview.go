package order

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"seckill/domain"
)

// ParcelOutcome says what shipping one row of a list would do.
type ParcelOutcome string

// A row ships a paid order, corrects a shipped one, changes nothing, has no tracking number, or is refused.
const (
	ParcelShips     ParcelOutcome = "ships"
	ParcelCorrects  ParcelOutcome = "corrects"
	ParcelUnchanged ParcelOutcome = "unchanged"
	ParcelNoNumber  ParcelOutcome = "no_number"
	ParcelRefused   ParcelOutcome = "refused"
)

// ParcelRow is a row of a table of parcels, and what would become of it.
type ParcelRow struct {
	Row int `json:"row"`
	Parcel
	Outcome ParcelOutcome `json:"outcome"`
	// Name is whom the order goes to, and Shipment how it went if it has been shipped.
	Name     string           `json:"name,omitempty"`
	Shipment *domain.Shipment `json:"shipment,omitempty"`
	// With is the listed order whose parcel this one is in, if the table gives it no tracking number of its own.
	With   domain.OrderID `json:"with,omitempty"`
	Reason domain.Reason  `json:"reason,omitempty"`
	Detail string         `json:"detail,omitempty"`
	Field  string         `json:"field,omitempty"`
	Params map[string]any `json:"params,omitempty"`
}

// Refuse marks the row as refused, for a cause that is a *domain.Error.
func (r *ParcelRow) Refuse(cause error) {
	r.Outcome = ParcelRefused
	if refusal, ours := errors.AsType[*domain.Error](cause); ours {
		r.Reason, r.Detail, r.Field, r.Params = refusal.Reason, refusal.Message, refusal.Field, refusal.Params
	}
}

// PreviewParcels gives an outcome to each row that has none yet, by the rules of ShipAll, and changes no order.
// The carrier is for the rows that name none. An order that would ship with its parcel gets a row too, at the end.
func (s *Service) PreviewParcels(ctx context.Context, rows []*ParcelRow, carrier string) ([]*ParcelRow, error) {
	if err := domain.CheckLine("carrier", &carrier, 0, maxTrackingLength); err != nil {
		return nil, err
	}
	var numbered []*ParcelRow
	var parcels []Parcel
	for _, row := range rows {
		row.Carrier = cmp.Or(row.Carrier, carrier)
		if row.TrackingNumber == "" {
			row.Outcome = cmp.Or(row.Outcome, ParcelNoNumber)
		} else if row.Outcome == "" {
			numbered, parcels = append(numbered, row), append(parcels, row.Parcel)
		}
	}
	clashes, seen := findClashes(parcels), map[domain.OrderID]bool{}
	var mates []*ParcelRow
	for some := range slices.Chunk(numbered, maxParcels) {
		orders, err := s.ordersOfRows(ctx, some)
		if err != nil {
			return nil, err
		}
		for _, row := range some {
			id := domain.ParseOrderID(row.OrderID)
			row.preview(orders[id], clashes[id], seen[id])
			seen[id] = true
			mates = append(mates, row.mates(orders)...)
		}
	}
	return withMates(rows, mates, seen), nil
}

// mates returns a row for each other order that this row would ship or correct.
func (r *ParcelRow) mates(orders map[domain.OrderID]*domain.OrderView) (rows []*ParcelRow) {
	if r.Outcome != ParcelShips && r.Outcome != ParcelCorrects {
		return nil
	}
	order := orders[domain.ParseOrderID(r.OrderID)]
	for _, mate := range order.Parcel {
		if r.takesAlong(order, orders[mate.ID]) {
			row := *r
			row.OrderID, row.With = mate.ID.String(), order.ID
			rows = append(rows, &row)
		}
	}
	return rows
}

// withMates adds each mate that is not listed with a tracking number, in place of any row that lists it without one.
func withMates(rows, mates []*ParcelRow, listed map[domain.OrderID]bool) []*ParcelRow {
	added := map[domain.OrderID]bool{}
	for _, mate := range mates {
		if id := domain.ParseOrderID(mate.OrderID); !listed[id] && !added[id] {
			rows, added[id] = append(rows, mate), true
		}
	}
	return slices.DeleteFunc(rows, func(row *ParcelRow) bool {
		return row.Outcome == ParcelNoNumber && added[domain.ParseOrderID(row.OrderID)]
	})
}

// ordersOfRows reads the rows' orders and their siblings.
func (s *Service) ordersOfRows(ctx context.Context, rows []*ParcelRow) (map[domain.OrderID]*domain.OrderView, error) {
	ids := make([]domain.OrderID, len(rows))
	for i, row := range rows {
		ids[i] = domain.ParseOrderID(row.OrderID)
	}
	read := s.store.Read(ctx)
	views, err := read.OrderViews(s.shop, ids)
	if err != nil {
		return nil, err
	}
	siblings, err := read.AddParcels(s.shop, views...)
	orders := map[domain.OrderID]*domain.OrderView{}
	for _, view := range slices.Concat(views, siblings) {
		orders[view.ID] = view
	}
	return orders, err
}

func (r *ParcelRow) preview(order *domain.OrderView, clash error, isListedAbove bool) {
	if order == nil {
		r.Refuse(domain.Missing("order"))
		return
	}
	r.OrderID, r.Tracking, r.Shipment = order.ID.String(), r.keepingCarrier(order), order.Shipment
	if order.Address != nil {
		r.Name = order.Address.Name
	}
	err := r.checkFor(order)
	switch {
	case err != nil || clash != nil:
		r.Refuse(cmp.Or(err, clash))
	case isListedAbove || r.repeats(order):
		r.Outcome = ParcelUnchanged
	case order.Shipment != nil:
		r.Outcome = ParcelCorrects
	default:
		r.Outcome = ParcelShips
	}
}
