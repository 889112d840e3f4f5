package repository

import "seckill/domain"

// ProductsInSale returns the products of a sale's items, with all their variants.
func (r Reader) ProductsInSale(sale domain.ID) ([]*domain.Product, error) {
	const inSale = "id IN (SELECT v.product_id FROM items i JOIN variants v ON v.id = i.variant_id WHERE i.sale_id = ?)"
	return r.products(r.db.Where(inSale, sale).Order("id"))
}
