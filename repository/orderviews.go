package repository

import (
	"errors"

	"gorm.io/gorm"

	"seckill/domain"
)

// OrderView returns one order with all that belongs to it.
func (r Reader) OrderView(shop domain.Shop, id domain.OrderID) (*domain.OrderView, error) {
	order, err := r.Order(id)
	if err != nil {
		return nil, err
	}
	views, err := r.OrderViews(shop, order)
	if err != nil {
		return nil, err
	}
	return &views[0], nil
}

// OrderViews adds to orders all that belongs to them, in a fixed number of queries.
func (r Reader) OrderViews(shop domain.Shop, orders ...*domain.Order) ([]domain.OrderView, error) {
	views := make([]domain.OrderView, len(orders))
	byID, ids := make(map[domain.OrderID]*domain.OrderView, len(orders)), make([]domain.OrderID, len(orders))
	for i, order := range orders {
		order.Currency = shop.Currency
		views[i] = domain.OrderView{Order: order, HasUnits: order.Live, Payments: []*domain.Payment{}, Refunds: []*domain.Refund{}}
		byID[order.ID], ids[i] = &views[i], order.ID
	}
	if err := r.addGoods(byID, ids); err != nil {
		return nil, err
	}

	checkouts, checkoutsErr := ofOrders[*domain.Checkout](r, ids, "order_id")
	for _, checkout := range checkouts {
		byID[checkout.OrderID].Address = &checkout.Address
	}
	shipments, shipmentsErr := ofOrders[*domain.Shipment](r, ids, "order_id")
	for _, shipment := range shipments {
		byID[shipment.OrderID].Shipment = shipment
	}
	payments, paymentsErr := ofOrders[*domain.Payment](r, ids, "id")
	for _, payment := range payments {
		byID[payment.OrderID].Payments = append(byID[payment.OrderID].Payments, payment)
	}
	refunds, refundsErr := ofOrders[*domain.Refund](r, ids, "id")
	for _, refund := range refunds {
		byID[refund.OrderID].Refunds = append(byID[refund.OrderID].Refunds, refund)
	}
	return views, errors.Join(checkoutsErr, shipmentsErr, paymentsErr, refundsErr)
}

func ofOrders[T any](r Reader, ids []domain.OrderID, sortBy string) ([]T, error) {
	return allIn[T](r, ids, func(some []domain.OrderID) *gorm.DB { return r.db.Where("order_id IN ?", some).Order(sortBy) })
}

func (r Reader) addGoods(byID map[domain.OrderID]*domain.OrderView, ids []domain.OrderID) error {
	type goods struct {
		ID                      domain.OrderID
		Title, Name, SKU, Email string
		Language                domain.Language
		Pictures                []string `gorm:"serializer:json"`
	}
	rows, err := allIn[goods](r, ids, func(some []domain.OrderID) *gorm.DB {
		return r.db.Table("orders o").Select("o.id, v.name, v.sku, p.title, p.pictures, u.email, u.language").
			Joins("JOIN variants v ON v.id = o.variant_id JOIN products p ON p.id = v.product_id JOIN users u ON u.id = o.user_id").
			Where("o.id IN ?", some)
	})
	for _, row := range rows {
		view := byID[row.ID]
		view.Title, view.VariantName, view.SKU, view.Email, view.Language = row.Title, row.Name, row.SKU, row.Email, row.Language
		if len(row.Pictures) > 0 {
			view.Picture = row.Pictures[0]
		}
	}
	return err
}
