package repository

import (
	"seckill/domain"
)

// LatestAddress returns the address of a shopper's newest order that has one, or nil.
func (r Reader) LatestAddress(user domain.ID) (*domain.Address, error) {
	found, err := all[domain.Checkout](r.db.Table("checkouts c").Select("c.*").
		Joins("JOIN orders o ON o.id = c.order_id").Where("o.user_id = ?", user).Order("o.created_at DESC").Limit(1))
	if len(found) == 0 {
		return nil, err
	}
	return &found[0].Address, nil
}

// HasAddress reports whether an order has been through checkout.
func (r Reader) HasAddress(order domain.OrderID) (bool, error) {
	found, err := scan[int64](r, "SELECT order_id FROM checkouts WHERE order_id = ?", order)
	return len(found) > 0, err
}

// SaveCheckout sets or replaces an order's address.
func (tx *Tx) SaveCheckout(checkout *domain.Checkout) error {
	return tx.db.Clauses(replacing("order_id", "email", "name", "phone", "line1", "line2", "city", "region", "postcode", "country")).Create(checkout).Error
}

// SaveShipment records how an order went out, or corrects its tracking.
func (tx *Tx) SaveShipment(shipment *domain.Shipment) error {
	return tx.db.Clauses(replacing("order_id", "carrier", "tracking_number")).Create(shipment).Error
}

// Shipment returns how an order went out.
func (r Reader) Shipment(order domain.OrderID) (*domain.Shipment, error) {
	return one[domain.Shipment](r.db.Where("order_id = ?", order), "shipment")
}
