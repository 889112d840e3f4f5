package repository

import "seckill/domain"

const isNotHidden = "NOT archived AND NOT draft AND NOT rehearsal"

// SaleOutline is what it takes to place a sale in the public lists.
type SaleOutline struct {
	ID                         domain.ID
	StartsAt, EndsAt, ClosedAt domain.Time
	Products                   int
	// Selling is false for a sale that is paused or sold out.
	Selling bool
}

// SalesOnShow outlines the sales that are not hidden, and had neither ended nor closed by a time, newest first.
func (r Reader) SalesOnShow(endsAfter domain.Time) ([]SaleOutline, error) {
	return scan[SaleOutline](r, `SELECT id, starts_at, ends_at, closed_at,
			(SELECT COUNT(DISTINCT v.product_id) FROM `+itemsWithVariants+` WHERE i.sale_id = s.id) AS products,
			NOT paused AND EXISTS (SELECT 1 FROM items WHERE sale_id = s.id AND stock > 0) AS selling
		FROM sales s WHERE `+isNotHidden+` AND ends_at > ? AND (closed_at = 0 OR closed_at > ?) ORDER BY id DESC`, endsAfter, endsAfter)
}

// PublicSales returns those of some sales that are not hidden, newest first.
func (r Reader) PublicSales(ids []domain.ID) ([]*domain.Sale, error) {
	return r.sales(r.db.Where(isNotHidden+" AND id IN ?", ids).Order("id DESC"))
}
