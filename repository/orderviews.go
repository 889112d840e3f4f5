package repository

import (
	"gorm.io/gorm"

	"seckill/domain"
)

// OrderViews adds to orders what a person needs in order to recognise them.
func (r Reader) OrderViews(shop domain.Shop, orders ...*domain.Order) ([]domain.OrderView, error) {
	type goods struct {
		ID          domain.ID
		Title, Name string
		Pictures    []string `gorm:"serializer:json"`
	}
	_, variants := index(orders, func(o *domain.Order) domain.ID { return o.VariantID })
	rows, err := allIn[goods](r, variants, func(some []domain.ID) *gorm.DB {
		return r.db.Table("variants v").Select("v.id, v.name, p.title, p.pictures").
			Joins("JOIN products p ON p.id = v.product_id").Where("v.id IN ?", some)
	})
	if err != nil {
		return nil, err
	}
	byVariant, _ := index(rows, func(g goods) domain.ID { return g.ID })

	views := make([]domain.OrderView, len(orders))
	for i, order := range orders {
		g := byVariant[order.VariantID]
		order.Currency = shop.Currency
		views[i] = domain.OrderView{Order: order, Title: g.Title, VariantName: g.Name}
		if len(g.Pictures) > 0 {
			views[i].Picture = g.Pictures[0]
		}
	}
	return views, nil
}
