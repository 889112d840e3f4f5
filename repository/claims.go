package repository

import (
	"gorm.io/gorm"

	"seckill/domain"
)

func claimsTable(sale *domain.Sale) string {
	if sale.Mode == domain.Raffle {
		return "ranks"
	}
	return "waiters"
}

// InsertClaims adds claims on a sale's units.
func (tx *Tx) InsertClaims(sale *domain.Sale, claims []domain.Claim) error {
	return insertAll(tx, claimsTable(sale), "sale_id, variant_id, position, user_id", claims, func(args []any, c domain.Claim) []any {
		return append(args, int64(c.SaleID), int64(c.VariantID), c.Position, int64(c.UserID))
	})
}

// TakeClaims removes and returns the first claims on an item of a locked sale.
func (tx *Tx) TakeClaims(sale *domain.Sale, variant domain.ID, limit int) ([]domain.Claim, error) {
	onItem := func() *gorm.DB {
		return tx.db.Table(claimsTable(sale)).Where("sale_id = ? AND variant_id = ?", sale.ID, variant)
	}
	claims, err := all[domain.Claim](onItem().Order("position").Limit(limit))
	if len(claims) == 0 {
		return nil, err
	}
	return claims, onItem().Where("position <= ?", claims[len(claims)-1].Position).Delete(nil).Error
}

// WaitersOf returns these shoppers' places on a sale's waitlist.
func (r Reader) WaitersOf(sale domain.ID, users []domain.ID) ([]domain.Claim, error) {
	return allIn[domain.Claim](r, users, func(some []domain.ID) *gorm.DB {
		return r.db.Table("waiters").Where("user_id IN ? AND sale_id = ?", some, sale)
	})
}

// CountWaitersBefore counts those who are ahead of a place on a waitlist.
func (r Reader) CountWaitersBefore(place domain.Claim) (n int64, err error) {
	err = r.db.Table("waiters").Where("sale_id = ? AND variant_id = ? AND position < ?", place.SaleID, place.VariantID, place.Position).Count(&n).Error
	return n, err
}

// DeleteWaiter takes a shopper off a locked sale's waitlist.
func (tx *Tx) DeleteWaiter(sale, user domain.ID) error {
	return tx.db.Exec("DELETE FROM waiters WHERE user_id = ? AND sale_id = ?", user, sale).Error
}

// SalesWithUnitsToOffer lists the running sales in which free units are claimed.
func (r Reader) SalesWithUnitsToOffer(now domain.Time) ([]domain.ID, error) {
	return scan[domain.ID](r, `SELECT DISTINCT s.id FROM sales s JOIN items i ON i.sale_id = s.id
		WHERE s.closed_at = 0 AND NOT s.paused AND (s.mode = ? OR s.ends_at > ?) AND i.stock > 0 AND i.waiting > 0`, domain.Raffle, now)
}

// BlockedAmong returns those of the users who are blocked or deleted.
func (r Reader) BlockedAmong(users []domain.ID) ([]domain.ID, error) {
	return allIn[domain.ID](r, users, func(some []domain.ID) *gorm.DB {
		return r.db.Table("users").Select("id").Where("id IN ? AND blocked", some)
	})
}

// SalesWithWrongLines finds sales whose counts of entries or claims are not those stored.
func (r Reader) SalesWithWrongLines() ([]domain.ID, error) {
	const onItem = "c.sale_id = i.sale_id AND c.variant_id = i.variant_id"
	return scan[domain.ID](r, `SELECT s.id FROM sales s WHERE s.joined <> (SELECT COUNT(*) FROM entries e WHERE e.sale_id = s.id)
		OR EXISTS (SELECT 1 FROM items i WHERE i.sale_id = s.id AND i.waiting <>
			(SELECT COUNT(*) FROM waiters c WHERE `+onItem+`) + (SELECT COUNT(*) FROM ranks c WHERE `+onItem+` AND s.drawn_at <> 0))
		LIMIT ?`, maxBreaches)
}
