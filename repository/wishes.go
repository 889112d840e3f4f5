package repository

import (
	"fmt"
	"strings"

	"seckill/domain"
)

func (s *script) saveWishes(c *SaleChanges) {
	entriesTable.upsert(s, c.Wished, strings.ReplaceAll(wishColumns, ",", ""))
	if len(c.Places) == 0 {
		return
	}
	place := c.After.Room.Placed - int64(len(c.Places))
	if place == 0 { // A room whose start was put off has the places of its earlier shuffle.
		s.add("DELETE FROM places WHERE sale_id = ?", c.After.ID)
	}
	insert(s, "places", "sale_id, place, number", c.Places, func(args []any, number int64) []any {
		place++
		return append(args, int64(c.After.ID), place, number)
	}, "")
}

// Turns returns the wishes at the places after one and up to another, in order. Either all of those places are
// early or none is. It passes over shoppers who are blocked or deleted.
func (r Reader) Turns(sale *domain.Sale, after, through int64) ([]*domain.Turn, error) {
	from, position, offset := "entries e", "e.number", sale.RemovedEntries
	condition := "e.sale_id = ?"
	if after < sale.EarlyEntries() {
		from, position, offset = "places p CROSS JOIN entries e", "p.place", 0
		condition = "p.sale_id = ? AND e.sale_id = p.sale_id AND e.number = p.number"
	}
	turns := table[domain.Turn]{from + " CROSS JOIN users u", r.store.dialect.inThisOrder + "e.user_id, u.kind IN " + testKinds + ", " + wishColumns,
		func(fields []any, t *domain.Turn) []any {
			return wishFields(append(fields, &t.UserID, &t.Test), &t.Wishes)
		}}
	return turns.where(r, fmt.Sprintf("%s AND %[2]s > ? AND %[2]s <= ? AND e.wish1 <> 0 AND u.id = e.user_id AND NOT u.blocked ORDER BY %[2]s",
		condition, position), sale.ID, after+offset, through+offset)
}

// HasWisher reports whether anyone in a waiting room has a wish now. Sale.HasWishes stays set once somebody has had one.
func (r Reader) HasWisher(sale domain.ID) (bool, error) {
	found, err := table[domain.Wishes]{"entries", wishColumns, wishFields}.where(r, "sale_id = ? AND wish1 <> 0 LIMIT 1", sale)
	return len(found) > 0, err
}

// SaleIDsWithTurnsToCome lists the open waiting rooms that have wishes, and somebody whose turn is not over.
func (r Reader) SaleIDsWithTurnsToCome(now domain.Time) ([]domain.ID, error) {
	return ids(r.db.Table("sales").Where(
		"has_wishes AND served < joined AND closed_at = 0 AND NOT paused AND starts_at <= ? AND ends_at > ?", now, now))
}
