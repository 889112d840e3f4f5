package repository

import (
	"seckill/domain"
)

var checkoutsTable = table[domain.Checkout]{"checkouts",
	"order_id, shipping, email, name, phone, line1, line2, city, region, postcode, country",
	func(fields []any, c *domain.Checkout) []any {
		a := &c.Address
		return append(fields, &c.OrderID, &c.Shipping, &a.Email, &a.Name, &a.Phone, &a.Line1, &a.Line2, &a.City,
			&a.Region, &a.Postcode, &a.Country)
	}}

var shipmentsTable = table[domain.Shipment]{"shipments", "order_id, carrier, tracking_number, shipped_at",
	func(fields []any, s *domain.Shipment) []any {
		return append(fields, &s.OrderID, &s.Carrier, &s.TrackingNumber, &s.ShippedAt)
	}}

// LatestAddress returns the address of a shopper's newest order that has one, or nil.
func (r Reader) LatestAddress(user domain.ID) (*domain.Address, error) {
	found, err := all[domain.Checkout](r.db.Table("checkouts c").Select("c.*").
		Joins("JOIN orders o ON o.id = c.order_id").Where("o.user_id = ?", user).Order("o.created_at DESC").Limit(1))
	if len(found) == 0 {
		return nil, err
	}
	return &found[0].Address, r.confirmed(err, found[0].OrderID.Sale())
}
