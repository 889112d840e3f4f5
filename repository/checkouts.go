package repository

import (
	"strings"

	"seckill/domain"
)

const addressColumns = "email name phone line1 line2 district city region postcode country"

func addressFields(fields []any, a *domain.Address) []any {
	return append(fields, &a.Email, &a.Name, &a.Phone, &a.Line1, &a.Line2, &a.District, &a.City, &a.Region, &a.Postcode, &a.Country)
}

var checkoutsTable = table[domain.Checkout]{"checkouts", "order_id, shipping, " + strings.ReplaceAll(addressColumns, " ", ", "),
	func(fields []any, c *domain.Checkout) []any {
		return addressFields(append(fields, &c.OrderID, &c.Shipping), &c.Address)
	}}

type savedAddress struct {
	user    domain.ID
	address domain.Address
}

var savedAddressesTable = table[savedAddress]{"saved_addresses", "user_id, " + strings.ReplaceAll(addressColumns, " ", ", "),
	func(fields []any, s *savedAddress) []any { return addressFields(append(fields, &s.user), &s.address) }}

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

// SavedAddress returns the address that a shopper has saved, or nil.
func (r Reader) SavedAddress(user domain.ID) (*domain.Address, error) {
	found, err := savedAddressesTable.where(r, "user_id = ?", user)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0].address, nil
}

// SaveAddress replaces a shopper's saved address.
func (tx *Tx) SaveAddress(user domain.ID, address domain.Address) error {
	s := &script{tx: tx}
	savedAddressesTable.upsert(s, []*savedAddress{{user, address}}, addressColumns)
	return s.send()
}

// DeleteSavedAddress forgets a shopper's saved address, if they have one.
func (tx *Tx) DeleteSavedAddress(user domain.ID) error {
	return tx.db.Exec("DELETE FROM saved_addresses WHERE user_id = ?", user).Error
}
