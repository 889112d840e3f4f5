package repository

import "seckill/domain"

// WishesIn returns the wishes of everyone in a waiting room who has some. Counting them from this one scan is several
// times as quick as grouping by each column in the database.
func (r Reader) WishesIn(sale domain.ID) ([]*domain.Wishes, error) {
	return table[domain.Wishes]{"entries", wishColumns, wishFields}.where(r, "sale_id = ? AND wish1 <> 0", sale)
}

// MissTally counts those whose first wish was a variant, and who have never had an order of it, or any order in the sale.
type MissTally struct {
	VariantID          domain.ID
	Missed, GotNothing int64
}

// MissTallies looks up the orders of everyone who has a wish.
func (r Reader) MissTallies(sale domain.ID) ([]MissTally, error) {
	const own = "SELECT 1 FROM orders o WHERE o.user_id = e.user_id AND o.sale_id = e.sale_id"
	return scan[MissTally](r, `SELECT e.wish1 AS variant_id,
			SUM(NOT EXISTS (`+own+` AND o.variant_id = e.wish1)) AS missed, SUM(NOT EXISTS (`+own+`)) AS got_nothing
		FROM entries e WHERE e.sale_id = ? AND e.wish1 <> 0 GROUP BY e.wish1`, sale)
}
