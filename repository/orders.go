package repository

import (
	"encoding/hex"
	"fmt"
	"strconv"

	"seckill/domain"
)

// An order's row does not say whether it is a test. These expressions work that out for an order o. They use scalar
// subqueries, so that the planner always goes by an index.
const (
	testKinds     = "('" + string(domain.TestShopper) + "', '" + string(domain.RehearsalShopper) + "')"
	byTestShopper = "(COALESCE((SELECT kind FROM users WHERE id = o.user_id), '') IN " + testKinds + ")"
	isTestOrder   = "(" + byTestShopper +
		" OR o.status <> 'held' AND (SELECT COUNT(*) FROM payments WHERE order_id = o.id AND applied AND test) > 0)"
)

const orderColumns = "o.id, o.sale_id, o.user_id, o.variant_id, o.quantity, o.unit_price, o.subtotal, o.total, " +
	"o.status, o.live IS NOT NULL, o.idempotency_key, o.created_at, o.expires_at, o.swapped_from, o.has_notes, " + isTestOrder

func orderFields(fields []any, o *domain.Order) []any {
	return append(fields, &o.ID, &o.SaleID, &o.UserID, &o.VariantID, &o.Quantity, &o.UnitPrice, &o.Subtotal, &o.Total,
		&o.Status, &o.Live, &o.IdempotencyKey, &o.CreatedAt, &o.ExpiresAt, &o.SwappedFrom, &o.HasNotes, &o.Test)
}

// DueOrderIDs lists the held orders whose holds ended first, by a time.
// It passes over those that wait for a provider, until that wait ends too.
func (r Reader) DueOrderIDs(now domain.Time, limit int) ([]domain.OrderID, error) {
	return scan[domain.OrderID](r,
		"SELECT id FROM orders WHERE status = ? AND expires_at <= ? AND confirm_by <= ? ORDER BY expires_at LIMIT ?",
		domain.OrderHeld, now, now, limit)
}

// ordersByShopper names the table as o, with the index that finds a shopper's rows. A sale fills the table faster than
// its statistics follow, and the planner would then scan all of it.
func (r Reader) ordersByShopper() string {
	return "orders o " + fmt.Sprintf(r.store.dialect.byIndex, "orders_one_live")
}

// OrdersOf returns these shoppers' orders in a sale, live or not.
func (r Reader) OrdersOf(sale domain.ID, users []domain.ID) ([]*domain.Order, error) {
	orders, err := whereIn(r, table[domain.Order]{r.ordersByShopper(), orderColumns, orderFields}, "user_id", users, " AND sale_id = ?", sale)
	return orders, r.confirmed(err, sale)
}

// Buyers lists who ordered which variant in a sale, and under which key, after an event's number and oldest first.
func (r Reader) Buyers(sale domain.ID, page domain.Page) ([]*domain.Order, error) {
	buyers := table[domain.Order]{"orders", "id, user_id, variant_id, idempotency_key", func(fields []any, o *domain.Order) []any {
		return append(fields, &o.ID, &o.UserID, &o.VariantID, &o.IdempotencyKey)
	}}
	return buyers.where(r, "id > ? AND id <= ? ORDER BY id LIMIT ?",
		domain.NewOrderID(sale, page.After), domain.NewOrderID(sale, domain.MaxEventNumber), page.Limit)
}

// insertOrders adds new orders. The unique index gives ErrDuplicate for a shopper's second live one.
// Every purchase runs this statement, so its values are formatted into the text, which is faster than
// binding them. They are all integers or hexadecimal.
func (s *script) insertOrders(orders []*domain.Order) {
	if len(orders) == 0 {
		return
	}
	text := append(make([]byte, 0, 256*len(orders)),
		"INSERT INTO orders (id, sale_id, user_id, variant_id, quantity, unit_price, subtotal, total, "+
			"created_at, expires_at, goods, status, live, idempotency_key) VALUES "...)
	for _, o := range orders {
		text = append(text, '(')
		numbers := [...]int64{
			int64(o.ID), int64(o.SaleID), int64(o.UserID), int64(o.VariantID),
			o.Quantity, o.UnitPrice, o.Subtotal, o.Total, int64(o.CreatedAt), int64(o.ExpiresAt), int64(o.Goods),
		}
		for _, n := range numbers {
			text = append(strconv.AppendInt(text, n, 10), ',')
		}
		text = append(hex.AppendEncode(append(text, "'held',1,x'"...), o.IdempotencyKey), "'),"...)
	}
	s.add(string(text[:len(text)-1]))
}

// moveOrders saves new statuses, with one statement for all that share a status and liveness.
func (s *script) moveOrders(orders []*domain.Order) {
	for _, live := range []bool{false, true} {
		alike := map[domain.OrderStatus][]domain.OrderID{}
		for _, order := range orders {
			if order.Live == live {
				alike[order.Status] = append(alike[order.Status], order.ID)
			}
		}
		for status, ids := range alike {
			s.add("UPDATE orders SET status = ?, live = NULLIF(?, 0) WHERE id IN "+list(ids), status, live)
		}
	}
}

// HasOrders reports whether a sale has any order.
func (r Reader) HasOrders(sale domain.ID) (bool, error) {
	orders, err := r.OrderIDs(OrderFilter{SaleID: sale}, domain.Page{Limit: 1})
	return len(orders) > 0, err
}

// HasHeldOrders reports whether any order of a sale is waiting to be paid.
func (r Reader) HasHeldOrders(sale domain.ID) (bool, error) {
	orders, err := r.OrderIDs(OrderFilter{SaleID: sale, Status: domain.OrderHeld}, domain.Page{Limit: 1})
	return len(orders) > 0, err
}
