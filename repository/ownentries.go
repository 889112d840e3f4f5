package repository

import (
	"cmp"
	"math"

	"seckill/domain"
)

// OwnEntries lists the sales on show in which a user has an entry or a place, newest first. A place on the waitlist
// stands in for the place in the waiting room that led to it.
func (r Reader) OwnEntries(user domain.ID, page domain.Page) ([]*domain.OwnEntry, error) {
	entries, err := scan[*domain.OwnEntry](r, `SELECT s.id AS sale_id, COALESCE(NULLIF(s.title, ''), p.title) AS title,
			s.mode, s.starts_at, s.ends_at, s.entries_closed, s.drawn_at, s.closed_at, s.version, w.position,
			COALESCE(chosen.pictures, p.pictures) AS pictures, COALESCE(chosen.title, '') AS product_title,
			COALESCE(v.id, 0) AS variant_id, COALESCE(v.name, '') AS variant_name,
			(SELECT COALESCE(MAX(o.id), 0) FROM orders o WHERE o.user_id = @user AND o.sale_id = s.id) AS order_id
		FROM (SELECT sale_id FROM entries WHERE user_id = @user UNION SELECT sale_id FROM waiters WHERE user_id = @user) own
		JOIN sales s ON s.id = own.sale_id
		JOIN products p ON p.id = s.product_id
		LEFT JOIN entries e ON e.user_id = @user AND e.sale_id = s.id
		LEFT JOIN waiters w ON w.user_id = @user AND w.sale_id = s.id
		LEFT JOIN variants v ON v.id = COALESCE(w.variant_id, e.variant_id)
		LEFT JOIN products chosen ON chosen.id = v.product_id
		WHERE NOT s.archived AND NOT s.draft AND s.id < @after ORDER BY s.id DESC LIMIT @limit`,
		map[string]any{"user": user, "after": cmp.Or(page.After, math.MaxInt64), "limit": page.Limit})
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if err := r.Confirm(entry.SaleID, entry.Version); err != nil {
			return nil, err
		}
	}
	return entries, nil
}
