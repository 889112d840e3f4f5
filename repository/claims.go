package repository

import (
	"seckill/domain"
)

func claimsTable(source domain.ClaimSource) table[domain.Claim] {
	name := "waiters"
	if source == domain.FromDraw {
		name = "ranks"
	}
	return table[domain.Claim]{name, "sale_id, variant_id, position, user_id", func(fields []any, c *domain.Claim) []any {
		return append(fields, &c.SaleID, &c.VariantID, &c.Position, &c.UserID)
	}}
}

func (s *script) saveClaims(c *SaleChanges) {
	claims, positions := claimsTable(c.After.Mode.ClaimSource()), map[domain.ID][]int64{}
	for _, claim := range c.DroppedClaims {
		positions[claim.VariantID] = append(positions[claim.VariantID], claim.Position)
	}
	for variant, some := range positions {
		s.add("DELETE FROM "+claims.name+" WHERE sale_id = ? AND variant_id = ? AND position IN "+list(some), c.After.ID, variant)
	}
	insert(s, claims.name, claims.columns, c.AddedClaims, claims.fields, "")
}

// FirstClaims returns the claims that are next on an item.
func (r Reader) FirstClaims(sale *domain.Sale, variant domain.ID, limit int64) ([]*domain.Claim, error) {
	return claimsTable(sale.Mode.ClaimSource()).
		where(r, "sale_id = ? AND variant_id = ? ORDER BY position LIMIT ?", sale.ID, variant, limit)
}

// WaitlistPlacesOf returns these shoppers' places on a sale's waitlist.
func (r Reader) WaitlistPlacesOf(sale domain.ID, users []domain.ID) ([]*domain.Claim, error) {
	claims, err := whereIn(r, claimsTable(domain.FromWaitlist), "user_id", users, " AND sale_id = ?", sale)
	return claims, r.confirmed(err, sale)
}

// SalesWithClaimedUnits lists the sales that have units, and somebody in line for them.
func (r Reader) SalesWithClaimedUnits() ([]domain.ID, error) {
	return scan[domain.ID](r, "SELECT DISTINCT sale_id FROM items WHERE stock > 0 AND waiting > 0")
}

// CountAheadOf counts those who are ahead of a place on a waitlist.
func (r Reader) CountAheadOf(place *domain.Claim) (n int64, err error) {
	err = r.db.Table("waiters").Where("sale_id = ? AND variant_id = ? AND position < ?",
		place.SaleID, place.VariantID, place.Position).Count(&n).Error
	return n, err
}

// Claimant is a shopper who may be offered a unit.
type Claimant struct {
	ID   domain.ID
	Test bool
}

// ClaimantsAmong returns those of the users who are not blocked, deleted or removed.
func (r Reader) ClaimantsAmong(users []domain.ID) (map[domain.ID]*Claimant, error) {
	claimants := table[Claimant]{"users", "id, kind IN " + testKinds, func(fields []any, c *Claimant) []any {
		return append(fields, &c.ID, &c.Test)
	}}
	rows, err := whereIn(r, claimants, "id", users, " AND NOT blocked")
	byID, _ := index(rows, func(c *Claimant) domain.ID { return c.ID })
	return byID, err
}

// SalesWithWrongLines finds sales whose counts of entries or claims are not those stored.
func (r Reader) SalesWithWrongLines() ([]domain.ID, error) {
	const onItem = "c.sale_id = i.sale_id AND c.variant_id = i.variant_id"
	return scan[domain.ID](r, `SELECT s.id FROM sales s WHERE s.joined <> (SELECT COUNT(*) FROM entries e WHERE e.sale_id = s.id)
		OR EXISTS (SELECT 1 FROM items i WHERE i.sale_id = s.id AND i.waiting <>
			(SELECT COUNT(*) FROM waiters c WHERE `+onItem+`) + (SELECT COUNT(*) FROM ranks c WHERE `+onItem+` AND s.drawn_at <> 0))
		LIMIT ?`, maxBreaches)
}

// UntoldWaitlists lists the waitlists of closed sales on which somebody has not been told of the end. Each comes as
// the last place that has been told.
func (r Reader) UntoldWaitlists() ([]domain.Claim, error) {
	return scan[domain.Claim](r, `SELECT i.sale_id, i.variant_id, i.told_through AS position FROM items i JOIN sales s ON s.id = i.sale_id
		WHERE i.waiting > 0 AND s.closed_at <> 0 AND NOT s.rehearsal AND EXISTS
			(SELECT 1 FROM waiters w WHERE w.sale_id = i.sale_id AND w.variant_id = i.variant_id AND w.position > i.told_through)`)
}

// TakeUntoldWaiters marks up to limit places behind the last told one as told, unless another process has. It returns
// those of their shoppers who have an email, are not blocked, and have no order that stands in for the one that they waited for.
func (tx *Tx) TakeUntoldWaiters(told domain.Claim, product domain.ID, limit int) ([]*domain.User, error) {
	claims, err := claimsTable(domain.FromWaitlist).where(tx.Reader,
		"sale_id = ? AND variant_id = ? AND position > ? ORDER BY position LIMIT ?", told.SaleID, told.VariantID, told.Position, limit)
	if err != nil || len(claims) == 0 {
		return nil, err
	}
	marked := tx.db.Exec("UPDATE items SET told_through = ? WHERE sale_id = ? AND variant_id = ? AND told_through = ?",
		claims[len(claims)-1].Position, told.SaleID, told.VariantID, told.Position)
	if marked.RowsAffected == 0 {
		return nil, marked.Error
	}
	_, users := index(claims, func(claim *domain.Claim) domain.ID { return claim.UserID })
	return all[*domain.User](tx.db.Where(`id IN ? AND email IS NOT NULL AND NOT blocked
		AND NOT EXISTS (SELECT 1 FROM orders o WHERE o.user_id = users.id AND o.sale_id = ? AND o.goods IN (0, ?) AND o.live = 1)`,
		users, told.SaleID, product))
}
