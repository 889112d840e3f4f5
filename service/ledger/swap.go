package ledger

import (
	"seckill/domain"
)

// Swap moves an unsent order's units to another item of its sale, and gives it that item's names. In a closed sale
// the units come from the variant's stock, so call it only through Edit.
func (tx *Tx) Swap(order *domain.OrderView, variant domain.ID, name, sku string) error {
	if order.Status != domain.OrderHeld && order.Status != domain.OrderPaid {
		return order.Refuse("swapped")
	}
	from, err := tx.Sale.Item(order.VariantID)
	if err != nil {
		return err
	}
	to, err := tx.Sale.Item(variant)
	if err != nil || to == from {
		return err
	}
	units := order.Quantity - order.Returned
	switch {
	case to.ProductID != from.ProductID:
		return domain.Invalid("variant_id", "swap_other_product", "is of another product, so refund the order instead")
	case to.Price != order.UnitPrice && to.Price != from.Price:
		return domain.Invalid("variant_id", "swap_other_price", "has another price in this sale, so refund the order instead")
	case to.Waiting > 0 && tx.Sale.HonoursClaims(tx.Now):
		return domain.Refuse(domain.InvalidState, "swap_has_line", "Other shoppers are in line for that variant.").About("variant_id")
	case tx.Sale.Closed():
		saveForUndo(tx, to)
		if err := tx.Allot(variant, units); err != nil {
			return err
		}
	case to.Stock < units:
		return domain.Refuse(domain.InsufficientStock, "too_few_left", "Only {left} left.", to.Stock).About("variant_id")
	}
	tx.addStock(from, units)
	tx.addStock(to, -units)
	order.SwappedFrom = order.OrderedVariant()
	order.VariantID, order.VariantName, order.SKU = variant, name, sku
	tx.changes.Swapped = append(tx.changes.Swapped, order)
	tx.Record(domain.EventOrderSwapped, order.Order, &domain.Detail{VariantID: variant})
	return nil
}
