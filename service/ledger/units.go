package ledger

import "seckill/domain"

// Allot moves units from a variant's stock into its item, or back with a negative delta. The whole transaction fails
// if the variant has too few, so call it only through Edit or Within.
func (tx *Tx) Allot(variant domain.ID, delta int64) error {
	item, err := tx.Sale.Item(variant)
	if err != nil {
		return err
	}
	if err := tx.Sale.CheckUnitsMayChange(); err != nil {
		return err
	}
	if item.Stock+delta < 0 {
		return domain.Refuse(domain.InsufficientStock, "item_stock_too_low",
			"Only {units} units of variant {variant_id} are left in this sale.", item.Stock, item.VariantID)
	}
	item.Stock += delta
	item.Allotted += delta
	tx.changes.VariantStock[item.VariantID] -= delta
	return nil
}

// Close ends the sale for good, and gives its unsold units back to the variants.
// Held orders keep theirs, and can still be paid. A sale that never opened keeps its planned times.
func (tx *Tx) Close() error {
	if tx.Sale.Closed() {
		return nil
	}
	tx.Sale.ClosedAt = tx.Now
	if !tx.Sale.Draft && tx.Sale.StartsAt < tx.Now {
		tx.Sale.EndsAt = min(tx.Sale.EndsAt, tx.Now)
	}
	for _, item := range tx.Sale.Items {
		tx.addStock(item, 0)
	}
	tx.Record(domain.EventSaleClosed, nil, nil)
	return nil
}

// addStock changes an item's stock. In a closed sale, all of the stock then goes back to the variant.
func (tx *Tx) addStock(item *domain.Item, units int64) {
	saveForUndo(tx, item)
	item.Stock += units
	switch {
	case tx.Sale.Closed():
		putWithUndo(tx, tx.changes.VariantStock, item.VariantID, tx.changes.VariantStock[item.VariantID]+item.Stock)
		item.GivenBack += item.Stock
		item.Stock = 0
	case item.Stock == 0 && tx.Sale.SoldOutAt == 0 && !tx.Sale.HasStock():
		tx.Sale.SoldOutAt = tx.Now
	}
}
