package repository

import (
	"cmp"
	"math"
	"slices"

	"seckill/domain"
)

// goods are a variant's names and picture, as they were for the orders of one sale up to LastOrder. A purchase stores
// none of them. Instead, an edit first copies those that it replaces (copy on write).
type goods struct {
	LastOrder        domain.OrderID
	VariantID        domain.ID
	Title, Name, SKU string
	Pictures         []string `gorm:"serializer:json"`
	Picture          string
}

// picture is the variant's own, or else its product's main one.
func (g goods) picture() string { return cmp.Or(g.Picture, cmp.Or(g.Pictures...)) }

// RememberGoods keeps the present names and pictures of products for the orders
// that have been made so far. It must come before an edit of them or their variants.
func (tx *Tx) RememberGoods(products ...domain.ID) error {
	if len(products) == 0 {
		return nil
	}
	sales, err := ids(tx.salesOf(products...))
	if err != nil {
		return err
	}
	for _, sale := range sales {
		first, last := domain.NewOrderID(sale, 0), domain.NewOrderID(sale, domain.MaxEventNumber)
		rows, err := scan[goods](tx.Reader, `SELECT o.last_order, v.id AS variant_id, p.title, v.name, COALESCE(v.sku, '') AS sku, p.pictures, v.picture
			FROM (SELECT COALESCE(NULLIF(swapped_from, 0), variant_id) AS ordered, MAX(id) AS last_order FROM orders
				WHERE id > (SELECT COALESCE(MAX(last_order), ?) FROM past_goods WHERE last_order BETWEEN ? AND ?)
			AND id <= ? GROUP BY ordered) o
			JOIN variants v ON v.id = o.ordered JOIN products p ON p.id = v.product_id`, first, first, last, last)
		if err != nil {
			return err
		}
		err = insertAll(tx, "past_goods", "last_order, variant_id, title, name, sku, picture", rows, func(args []any, g goods) []any {
			return append(args, int64(g.LastOrder), int64(g.VariantID), g.Title, g.Name, g.SKU, g.picture())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// addGoods gives each order the names that its variant had when it was made.
func (r Reader) addGoods(views []*domain.OrderView) error {
	const present = math.MaxInt64
	_, variants := index(views, func(v *domain.OrderView) domain.ID { return v.OrderedVariant() })
	rows, err := scan[goods](r, `SELECT ? AS last_order, v.id AS variant_id, p.title, v.name,
			COALESCE(v.sku, '') AS sku, p.pictures, v.picture
		FROM variants v JOIN products p ON p.id = v.product_id WHERE v.id IN `+list(variants)+`
		UNION ALL SELECT last_order, variant_id, title, name, sku, '[]', picture
			FROM past_goods WHERE variant_id IN `+list(variants), present)
	if err != nil {
		return err
	}
	slices.SortFunc(rows, func(a, b goods) int { return cmp.Compare(a.LastOrder, b.LastOrder) })
	histories := group(rows, func(g goods) domain.ID { return g.VariantID })
	for _, view := range views {
		for _, g := range histories[view.OrderedVariant()] {
			if g.LastOrder == present || g.LastOrder >= view.ID && g.LastOrder.Sale() == view.SaleID {
				view.Title, view.VariantName, view.SKU, view.Picture = g.Title, g.Name, g.SKU, g.picture()
				break
			}
		}
	}
	return nil
}
