package repository

import (
	"slices"

	"seckill/domain"
)

// Siblings returns the live orders that the shoppers of some orders have in the same sales, apart from those orders
// themselves. An order in a sale that allows only one costs no query.
func (r Reader) Siblings(shop domain.Shop, views []*domain.OrderView) ([]*domain.OrderView, error) {
	views = slices.DeleteFunc(slices.Clone(views), func(v *domain.OrderView) bool { return v.Goods == 0 })
	known, _ := index(views, func(v *domain.OrderView) domain.OrderID { return v.ID })
	var others []domain.OrderID
	for sale, some := range group(views, func(v *domain.OrderView) domain.ID { return v.SaleID }) {
		_, users := index(some, func(v *domain.OrderView) domain.ID { return v.UserID })
		orders, err := r.OrdersOf(sale, users)
		if err != nil {
			return nil, err
		}
		for _, order := range orders {
			if order.Live && known[order.ID] == nil {
				others = append(others, order.ID)
			}
		}
	}
	return r.OrderViews(shop, others)
}

// AddParcels tells each order which others travel with it, and returns the siblings that it had to read.
func (r Reader) AddParcels(shop domain.Shop, views ...*domain.OrderView) ([]*domain.OrderView, error) {
	others, err := r.Siblings(shop, views)
	siblings := map[[2]domain.ID][]*domain.OrderView{}
	for _, view := range slices.Concat(views, others) {
		key := [2]domain.ID{view.SaleID, view.UserID}
		siblings[key] = append(siblings[key], view)
	}
	for _, view := range views {
		view.SetParcel(siblings[[2]domain.ID{view.SaleID, view.UserID}])
	}
	return others, err
}

// repriceOrders saves orders' new totals.
func (s *script) repriceOrders(orders []*domain.OrderView) {
	totals, waived, joined := map[domain.OrderID]int64{}, map[domain.OrderID]int64{}, map[domain.OrderID]domain.OrderID{}
	for _, order := range orders {
		totals[order.ID], waived[order.ID], joined[order.ID] = order.Total, order.ShippingWaived, order.JoinedTo
	}
	setEach(s, "orders", "total", totals)
	setEach(s, "orders", "shipping_waived", waived)
	setEach(s, "orders", "joined_to", joined)
}
