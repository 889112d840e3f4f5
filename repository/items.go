package repository

import (
	"gorm.io/gorm"

	"seckill/domain"
)

const (
	itemsWithVariants       = "items i JOIN variants v ON v.id = i.variant_id"
	beforeAnyVersion  int64 = -1
)

var itemsTable = table[domain.Item]{itemsWithVariants,
	"i.sale_id, i.variant_id, v.product_id, i.price, i.stock, i.allotted, i.given_back, i.waiting",
	func(fields []any, i *domain.Item) []any {
		return append(fields, &i.SaleID, &i.VariantID, &i.ProductID, &i.Price, &i.Stock, &i.Allotted, &i.GivenBack, &i.Waiting)
	}}

// addItems gives a sale those of its items that have changed since one of its versions.
func (r Reader) addItems(sale *domain.Sale, since int64) error {
	items, err := itemsTable.where(r, "i.sale_id = ? AND i.version > ? ORDER BY i.variant_id", sale.ID, since)
	for _, item := range items {
		sale.PutItem(item)
	}
	return err
}

// shownItems returns the items of some sales, with what is shown of their variants.
func (r Reader) shownItems(sales []domain.ID) ([]*domain.Item, error) {
	return allIn[*domain.Item](r, sales, func(some []domain.ID) *gorm.DB {
		return r.db.Table(itemsWithVariants).Select("i.*, v.product_id, v.sku, v.name, v.options, v.picture, v.price AS list_price").
			Where("i.sale_id IN ?", some).Order("i.variant_id")
	})
}

// InsertItems adds items to a new or locked sale. The transaction must go on to save a sale that had been committed.
func (tx *Tx) InsertItems(sale *domain.Sale, items ...*domain.Item) error {
	return insertAll(tx, "items", "sale_id, variant_id, price, stock, allotted, given_back, waiting, version", items,
		func(args []any, i *domain.Item) []any {
			return append(args, int64(sale.ID), int64(i.VariantID), i.Price, i.Stock, i.Allotted, 0, 0, sale.Version+1)
		})
}
