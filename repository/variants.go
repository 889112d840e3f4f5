package repository

import (
	"seckill/domain"
)

// Variant returns a variant by id.
func (r Reader) Variant(id domain.ID) (*domain.Variant, error) {
	return one[domain.Variant](r.db.Where("id = ?", id), "variant")
}

// InsertVariants adds variants. A SKU in use gives ErrDuplicate.
func (tx *Tx) InsertVariants(variants ...*domain.Variant) error {
	return insertAll(tx, "variants", "id, product_id, sku, name, price, stock, archived, options, picture", variants,
		func(args []any, v *domain.Variant) []any {
			return append(args, int64(v.ID), int64(v.ProductID), v.SKU, v.Name, v.Price, v.Stock, v.Archived, v.Options.Stored(), v.Picture)
		})
}

// UpdateVariantTexts saves the SKUs, names, prices, options and pictures of stored variants.
func (tx *Tx) UpdateVariantTexts(variants []*domain.Variant) error {
	return tx.db.Clauses(replacing("id", "sku", "name", "price", "options", "picture")).CreateInBatches(variants, tx.wideRowsAtOnce()).Error
}

// UpdateVariant saves all but the stock, which changes only by differences.
// A SKU in use gives ErrDuplicate.
func (tx *Tx) UpdateVariant(variant *domain.Variant) error {
	return tx.db.Select("*").Omit("id", "stock").Updates(variant).Error
}

// AddVariantStock adds units to a variant, or takes them if it has enough.
func (tx *Tx) AddVariantStock(id domain.ID, delta int64) error {
	result := tx.db.Exec("UPDATE variants SET stock = stock + ? WHERE id = ? AND stock >= ?", delta, id, -delta)
	if result.Error == nil && result.RowsAffected == 0 {
		return domain.Refuse(domain.InsufficientStock, "variant_stock_too_low",
			"Variant {variant_id} has fewer than {units} units in stock.", id, -delta)
	}
	return result.Error
}

// StockAdjustment returns the adjustment made under an idempotency key.
func (r Reader) StockAdjustment(sale domain.ID, key []byte) (*domain.StockAdjustment, error) {
	return one[domain.StockAdjustment](r.db.Where("sale_id = ? AND idempotency_key = ?", sale, key), "adjustment")
}

// InsertStockAdjustment records an adjustment. A key in use gives ErrDuplicate.
func (tx *Tx) InsertStockAdjustment(adjustment *domain.StockAdjustment) error {
	return tx.db.Create(adjustment).Error
}
