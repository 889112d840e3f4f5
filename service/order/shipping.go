package order

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"seckill/domain"
	"seckill/service/ledger"
)

const (
	maxTrackingLength = 100
	maxParcels        = 500
)

// Tracking is what the shopper needs in order to follow a parcel.
type Tracking struct {
	Carrier        string `json:"carrier"`
	TrackingNumber string `json:"tracking_number"`
	// ShipAnyway ships an order whose money a lost dispute has taken back.
	ShipAnyway bool `json:"ship_anyway"`
	// Alone leaves the other orders of the parcel as they are.
	Alone bool `json:"alone"`
}

// Parcel is one row of a bulk shipment.
type Parcel struct {
	OrderID string `json:"order_id"`
	Tracking
}

// ParcelResult says how one row fared.
type ParcelResult struct {
	OrderID string         `json:"order_id"`
	Shipped bool           `json:"shipped"`
	Code    domain.Code    `json:"code,omitempty"`
	Reason  domain.Reason  `json:"reason,omitempty"`
	Detail  string         `json:"detail,omitempty"`
	Field   string         `json:"field,omitempty"`
	Params  map[string]any `json:"params,omitempty"`
}

// Ship marks a paid order shipped, or corrects the tracking of a shipped one, and does the same to the rest of its parcel.
func (s *Service) Ship(ctx context.Context, actor domain.Actor, id domain.OrderID, tracking Tracking) (*domain.OrderView, error) {
	return s.ledger.ChangeParcel(ctx, actor, id, func(tx *ledger.Tx, order *domain.OrderView) error {
		return tracking.shipParcel(tx, order, nil)
	})
}

// ShipAll ships each parcel by itself, so that one bad row holds up no other. An order that has a row of its own
// follows that row, and not the rest of its parcel.
func (s *Service) ShipAll(ctx context.Context, actor domain.Actor, parcels []Parcel) ([]ParcelResult, error) {
	if len(parcels) < 1 || len(parcels) > maxParcels {
		return nil, domain.Invalid("shipments", "wrong_number_of_shipments",
			"must list from 1 to {most} orders, not {given}", maxParcels, len(parcels))
	}
	rowsBySale := map[domain.ID][]int{}
	ids, refusals := make([]domain.OrderID, len(parcels)), make([]error, len(parcels))
	listed := map[domain.OrderID]bool{}
	for i, parcel := range parcels {
		ids[i] = domain.ParseOrderID(parcel.OrderID)
		listed[ids[i]] = true
		rowsBySale[ids[i].Sale()] = append(rowsBySale[ids[i].Sale()], i)
	}
	results, clashes := make([]ParcelResult, len(parcels)), findClashes(parcels)
	for sale, rows := range rowsBySale {
		command := ledger.Command{Needs: ledger.Needs{Siblings: true}, Apply: func(tx *ledger.Tx) error {
			for _, i := range rows {
				var order *domain.OrderView
				order, refusals[i] = tx.Order(actor, ids[i])
				refusals[i] = cmp.Or(refusals[i], clashes[ids[i]])
				if refusals[i] == nil {
					refusals[i] = parcels[i].keepingCarrier(order).shipParcel(tx, order, listed)
				}
			}
			return nil
		}}
		for _, i := range rows {
			command.Orders = append(command.Orders, ids[i])
		}
		saleErr := s.ledger.Do(ctx, sale, command)
		for _, i := range rows {
			err := cmp.Or(saleErr, refusals[i])
			results[i] = ParcelResult{OrderID: parcels[i].OrderID, Shipped: err == nil}
			if refusal, ours := errors.AsType[*domain.Error](err); ours {
				results[i].Code, results[i].Reason, results[i].Detail = refusal.Code, refusal.Reason, refusal.Message
				results[i].Field, results[i].Params = refusal.Field, refusal.Params
			} else if err != nil {
				return nil, err
			}
		}
	}
	return results, nil
}

// findClashes returns a refusal for each order that a list gives different tracking numbers or carriers.
func findClashes(parcels []Parcel) map[domain.OrderID]error {
	first, clashes := map[domain.OrderID]Tracking{}, map[domain.OrderID]error{}
	for _, parcel := range parcels {
		id := domain.ParseOrderID(parcel.OrderID)
		if earlier, listed := first[id]; !listed {
			first[id] = parcel.Tracking
		} else if earlier != parcel.Tracking {
			clashes[id] = domain.Refuse(domain.InvalidRequest, "order_listed_twice",
				"This order is listed more than once, with different tracking. Keep one row.")
		}
	}
	return clashes
}

// keepingCarrier fills in a blank carrier from the order, so that a list without carriers erases none.
func (t Tracking) keepingCarrier(order *domain.OrderView) Tracking {
	if order.Shipment != nil {
		t.Carrier = cmp.Or(strings.TrimSpace(t.Carrier), order.Shipment.Carrier)
	}
	return t
}

// check trims the tracking's texts in place, and refuses faulty ones.
func (t *Tracking) check() error {
	if err := domain.CheckLine("carrier", &t.Carrier, 0, maxTrackingLength); err != nil {
		return err
	}
	if err := domain.CheckLine("tracking_number", &t.TrackingNumber, 1, maxTrackingLength); err != nil {
		return err
	}
	return domain.CheckNotExponent("tracking_number", t.TrackingNumber)
}

// checkFor is check, and also refuses an order that cannot be shipped.
func (t *Tracking) checkFor(order *domain.OrderView) error {
	if err := t.check(); err != nil {
		return err
	}
	if _, err := order.CheckMove(domain.OrderShipped); err != nil {
		return err
	}
	if order.Address == nil && !order.ShipsElsewhere() {
		return domain.Refuse(domain.InvalidState, "no_address", "This order has no address to ship to.")
	}
	isLost := slices.ContainsFunc(order.Payments, func(p *domain.Payment) bool { return p.Applied && p.Dispute == domain.DisputeLost })
	if isLost && order.Status == domain.OrderPaid && !t.ShipAnyway {
		return domain.Refuse(domain.InvalidState, "dispute_lost",
			"This order's payment was lost in a dispute. To ship it all the same, send ship_anyway.")
	}
	return nil
}

// repeats reports whether an order has been shipped with this very tracking.
func (t Tracking) repeats(order *domain.OrderView) bool {
	return order.Shipment != nil && order.Shipment.Carrier == t.Carrier && order.Shipment.TrackingNumber == t.TrackingNumber
}

// takesAlong reports whether shipping an order also ships a sibling. One whose payment was lost in a dispute stays
// behind, since that takes a decision of its own.
func (t Tracking) takesAlong(order, sibling *domain.OrderView) bool {
	t.ShipAnyway = false
	return !t.Alone && order.TravelsWith(sibling) && t.checkFor(sibling) == nil
}

// shipParcel ships an order, and the rest of its parcel but for some orders.
func (t Tracking) shipParcel(tx *ledger.Tx, order *domain.OrderView, except map[domain.OrderID]bool) error {
	siblings := tx.Siblings(order)
	parcel := []*domain.OrderView{order}
	for _, sibling := range siblings {
		if !except[sibling.ID] && t.takesAlong(order, sibling) {
			parcel = append(parcel, sibling)
		}
	}
	for _, member := range parcel {
		if err := t.ship(tx, member); err != nil {
			return err
		}
	}
	order.SetParcel(siblings)
	return nil
}

// ship is the command that ships one order. It changes nothing if it refuses, so ShipAll can go on to the next.
// A repeat does not mail the shopper again.
func (t Tracking) ship(tx *ledger.Tx, order *domain.OrderView) error {
	if err := t.checkFor(order); err != nil || t.repeats(order) {
		return err
	}
	before := cmp.Or(order.Shipment, &domain.Shipment{ShippedAt: tx.Now})
	order.Shipment = &domain.Shipment{OrderID: order.ID, Carrier: t.Carrier, TrackingNumber: t.TrackingNumber, ShippedAt: before.ShippedAt}
	return tx.Move(order, domain.OrderShipped, &domain.Detail{Carrier: t.Carrier, TrackingNumber: t.TrackingNumber})
}
