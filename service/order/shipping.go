package order

import (
	"cmp"
	"context"
	"errors"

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
}

// Parcel is one row of a bulk shipment.
type Parcel struct {
	OrderID string `json:"order_id"`
	Tracking
}

// ParcelResult says how one row fared.
type ParcelResult struct {
	OrderID string      `json:"order_id"`
	Shipped bool        `json:"shipped"`
	Code    domain.Code `json:"code,omitempty"`
	Detail  string      `json:"detail,omitempty"`
}

// Ship marks a paid order shipped, or corrects the tracking of a shipped one.
func (s *Service) Ship(ctx context.Context, id domain.OrderID, tracking Tracking) (*domain.OrderView, error) {
	return s.change(ctx, AnyShopper, id, tracking.ship)
}

// ShipAll ships each parcel by itself, so that one bad row holds up no other.
func (s *Service) ShipAll(ctx context.Context, parcels []Parcel) ([]ParcelResult, error) {
	if len(parcels) < 1 || len(parcels) > maxParcels {
		return nil, domain.Invalid("shipments", "must list from 1 to %d orders, not %d", maxParcels, len(parcels))
	}
	results := make([]ParcelResult, len(parcels))
	for i, parcel := range parcels {
		id := domain.ParseOrderID(parcel.OrderID)
		_, err := s.store.Read(ctx).Order(id)
		if err == nil {
			err = s.ledger.WriteOrder(ctx, id, parcel.ship)
		}
		results[i] = ParcelResult{OrderID: parcel.OrderID, Shipped: err == nil}
		if refusal, ours := errors.AsType[*domain.Error](err); ours {
			results[i].Code, results[i].Detail = refusal.Code, refusal.Message
		} else if err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (t Tracking) ship(tx *ledger.Tx, order *domain.Order) error {
	if err := cmp.Or(
		domain.CheckLine("carrier", &t.Carrier, 0, maxTrackingLength),
		domain.CheckLine("tracking_number", &t.TrackingNumber, 1, maxTrackingLength),
	); err != nil {
		return err
	}
	if order.Status != domain.OrderPaid && order.Status != domain.OrderShipped {
		return order.Refuse("shipped")
	}
	if addressed, err := tx.HasAddress(order.ID); err != nil || !addressed {
		return cmp.Or[error](err, domain.Refuse(domain.InvalidState, "This order has no address to ship to."))
	}
	shipment := &domain.Shipment{OrderID: order.ID, Carrier: t.Carrier, TrackingNumber: t.TrackingNumber, ShippedAt: tx.Now}
	before, err := tx.Shipment(order.ID)
	if err == nil && before.Carrier == t.Carrier && before.TrackingNumber == t.TrackingNumber {
		return nil // A repeat must not mail the shopper again.
	}
	if err != nil && domain.CodeOf(err) != domain.NotFound {
		return err
	}
	if err := tx.SaveShipment(shipment); err != nil {
		return err
	}
	return tx.Move(domain.OrderShipped, order, &domain.Detail{Carrier: t.Carrier, TrackingNumber: t.TrackingNumber})
}
