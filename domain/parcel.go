package domain

import (
	"cmp"
	"slices"
	"strings"
)

// A parcel is not stored. It follows from the statuses, addresses and tracking of one shopper's orders in one sale,
// which are each other's siblings.

// ParcelMate is another order in an order's parcel.
type ParcelMate struct {
	ID          OrderID     `json:"id"`
	Status      OrderStatus `json:"status"`
	Title       string      `json:"title"`
	VariantName string      `json:"variant_name"`
	SKU         string      `json:"sku"`
	// Quantity leaves out the units that were returned.
	Quantity int64 `json:"quantity"`
}

// IsSamePlace reports whether two addresses name the same recipient and door. Letter case, runs of spaces, the email
// and the phone do not matter, nor whether a region has its code or its name.
func (a *Address) IsSamePlace(b *Address) bool {
	parts := func(a *Address) []string {
		return []string{a.Name, a.Line1, a.Line2, a.District, a.City, AddressFormatOf(a.Country).regionKey(a.Region), TidyCode(a.Postcode), a.Country}
	}
	return a != nil && b != nil && slices.EqualFunc(parts(a), parts(b), func(x, y string) bool {
		return slices.EqualFunc(strings.Fields(x), strings.Fields(y), strings.EqualFold)
	})
}

// TravelsWith reports whether a sibling is in the order's parcel. Before shipping, that takes the same address, and
// one of the two paid while the other is paid or held. Afterwards it takes the same tracking.
func (v *OrderView) TravelsWith(sibling *OrderView) bool {
	switch [2]OrderStatus{v.Status, sibling.Status} {
	case [2]OrderStatus{OrderPaid, OrderPaid}, [2]OrderStatus{OrderPaid, OrderHeld}, [2]OrderStatus{OrderHeld, OrderPaid}:
		return v.Address.IsSamePlace(sibling.Address)
	case [2]OrderStatus{OrderShipped, OrderShipped}:
		a, b := v.Shipment, sibling.Shipment
		return a != nil && b != nil && a.Carrier == b.Carrier && a.TrackingNumber == b.TrackingNumber
	}
	return false
}

// SetParcel fills in Parcel and JoinedOrders, oldest first. The siblings may include the order itself.
func (v *OrderView) SetParcel(siblings []*OrderView) {
	v.Parcel, v.JoinedOrders = nil, nil
	for _, o := range siblings {
		if o.ID != v.ID && v.TravelsWith(o) {
			v.Parcel = append(v.Parcel, ParcelMate{o.ID, o.Status, o.Title, o.VariantName, o.SKU, o.Quantity - o.Returned})
		}
		if o.JoinedTo == v.ID && (o.Status == OrderHeld || o.Status == OrderPaid || o.Status == OrderShipped) {
			v.JoinedOrders = append(v.JoinedOrders, o.ID)
		}
	}
	slices.SortFunc(v.Parcel, func(a, b ParcelMate) int { return cmp.Compare(a.ID, b.ID) })
	slices.Sort(v.JoinedOrders)
}

// ParcelID names the parcel of a paid or shipped order by its oldest such order. It is 0 for any other.
func (v *OrderView) ParcelID() OrderID {
	if v.Status != OrderPaid && v.Status != OrderShipped {
		return 0
	}
	first := v.ID
	for _, mate := range v.Parcel {
		if mate.Status == v.Status {
			first = min(first, mate.ID)
		}
	}
	return first
}

// Reprice works out a held order's shipping for its address. The fee is waived only against a sibling that is paid,
// since a shopper could otherwise pay for this order and let that one lapse. Once a payment has started, the total is fixed.
func (v *OrderView) Reprice(siblings []*OrderView, shop Shop, rules *Rules) {
	if v.Status != OrderHeld || len(v.Payments) > 0 {
		return
	}
	full := v.Total + v.ShippingWaived
	v.Total, v.JoinedTo = full, 0
	if i := slices.IndexFunc(siblings, v.TravelsWith); i >= 0 {
		v.Total = shop.leastPayable(rules, v.Subtotal, full)
		if v.Total < full {
			v.JoinedTo = cmp.Or(siblings[i].JoinedTo, siblings[i].ID)
		}
	}
	v.Shipping, v.ShippingWaived = v.Total-v.Subtotal, full-v.Total
}

// leastPayable returns the subtotal, unless none of the sale's methods would take so little. It then keeps as much of
// the fee as one of them needs.
func (s Shop) leastPayable(rules *Rules, subtotal, full int64) int64 {
	methods := s.MethodsFor(rules)
	if subtotal == 0 || len(methods) == 0 {
		return subtotal
	}
	least := full
	for _, terms := range methods {
		if total := max(subtotal, terms.Minimum); terms.CheckTotal(s, total) == nil {
			least = min(least, total)
		}
	}
	return least
}
