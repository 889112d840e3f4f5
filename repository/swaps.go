package repository

import (
	"seckill/domain"
)

// swap holds the names of an order's new variant. Its title and picture stay those of what was first ordered.
type swap struct {
	OrderID   domain.OrderID
	Name, SKU string
}

var swapsTable = table[swap]{"swaps", "order_id, name, sku",
	func(fields []any, s *swap) []any {
		return append(fields, &s.OrderID, &s.Name, &s.SKU)
	}}

// addSwaps gives each swapped order the names that were stored with its swap.
func (r Reader) addSwaps(views []*domain.OrderView) error {
	byID, swapped := viewsWhere(views, func(v *domain.OrderView) bool { return v.SwappedFrom != 0 })
	swaps, err := whereIn(r, swapsTable, "order_id", swapped, "")
	for _, s := range swaps {
		view := byID[s.OrderID]
		view.VariantName, view.SKU = s.Name, s.SKU
	}
	return err
}

func (s *script) swapOrders(orders []*domain.OrderView) {
	for _, o := range orders {
		s.add("UPDATE orders SET variant_id = ?, swapped_from = ? WHERE id = ?", o.VariantID, o.SwappedFrom, int64(o.ID))
		swapsTable.upsert(s, []*swap{{o.ID, o.VariantName, o.SKU}}, "name sku")
	}
}
