package main

import (
	"context"
	"strconv"
	"time"
)

const (
	pastSaleCount = 100
	// Past shoppers have the ids that follow this one, which is an owner's.
	pastUsers = 1 << 32
	// Of the past orders, one in so many has each status. The rest have expired.
	paidEvery, cancelledEvery = 10, 10_000
)

// pastOrders is the size of the history: 1,000,000 by default.
func (o options) pastOrders() int { return pastSaleCount * max(1, 5*o.shoppers/pastSaleCount) }

func (s *shop) purchasesAfterHistory(ctx context.Context, label string) (sample, error) {
	if err := s.seedHistory(ctx); err != nil {
		return sample{}, err
	}
	return s.warmPurchases(ctx, label)
}

// seedHistory writes ended sales, and for each of their orders an address and a signed-in
// shopper. The audit that ends the next run checks the rows.
func (s *shop) seedHistory(ctx context.Context) (err error) {
	count, now := s.rig.pastOrders(), time.Now().UnixMilli()
	each := count / pastSaleCount
	s.pastSales, err = s.openSales(ctx, pastSaleCount, each)
	if err != nil {
		return err
	}
	statements := []statement{
		// Hashes scatter the emails and the tokens over their indexes, as real ones are.
		{`INSERT INTO users (id, email, password_hash, role, kind, created_at)
			SELECT ? + n, CONCAT(LEFT(SHA2(n, 256), 16), '@example.com'), '', 'shopper', 'person', ? FROM ` + numbers,
			[]any{pastUsers, now, count}},
		{`INSERT INTO users (id, email, password_hash, role, kind, created_at) VALUES (?, 'owner@example.com', '', 'owner', 'person', ?)`,
			[]any{pastUsers, now}},
		{`INSERT INTO sessions (token_hash, id, user_id, agent, created_at, expires_at)
			SELECT UNHEX(SHA2(id, 256)), id, id, '', created_at, created_at + ? FROM users WHERE id BETWEEN ? AND ?`,
			[]any{saleLength.Milliseconds(), pastUsers + 1, pastUsers + count}},
	}
	for i, saleID := range s.pastSales {
		statements = append(statements, pastSale(saleID, i*each, each, now)...)
	}
	// Without this, the shop would set about mailing them all.
	if err := s.seed(ctx, append(statements, statement{text: skipEvents})); err != nil {
		return err
	}
	for _, saleID := range s.pastSales {
		if err := s.endSale(ctx, saleID); err != nil {
			return err
		}
	}
	if err := s.awaitIndex(ctx); err != nil {
		return err
	}
	// The planner of a shop that grew over months knows the size of its tables.
	if _, err := s.db.ExecContext(ctx, "ANALYZE TABLE users, sessions, orders, events, payments, checkouts, search_blocks"); err != nil {
		return err
	}
	return expectRows(ctx, s.db, "orders WHERE sale_id BETWEEN "+s.pastSales[0]+" AND "+s.pastSales[pastSaleCount-1], count)
}

// pastSale gives a sale an order from each of count past shoppers, after skipping some.
func pastSale(saleID string, skip, count int, now int64) []statement {
	inSale := "id BETWEEN " + saleID + " << 32 AND (" + saleID + " + 1) << 32"
	first := pastUsers + skip + 1
	return []statement{
		{`INSERT INTO orders (id, sale_id, user_id, variant_id, quantity, unit_price, subtotal, total, status, live,
			idempotency_key, created_at, expires_at)
			SELECT (s.id << 32) + s.last_event + u.n, s.id, u.id, i.variant_id, 1, i.price, i.price, i.price,
				u.status, IF(u.status = 'paid', 1, NULL), u.id, ?, ?
			FROM sales s JOIN items i ON i.sale_id = s.id JOIN (
				SELECT id, id - ? + 1 AS n,
			CASE WHEN (id - ?) % ? = 1 THEN 'cancelled' WHEN id % ? = 0 THEN 'paid' ELSE 'expired' END AS status
				FROM users WHERE id >= ? AND id < ?) AS u
			WHERE s.id = ?`, []any{now, now, first, pastUsers, cancelledEvery, paidEvery, first, first + count, saleID}},
		{text: `INSERT INTO events (sale_id, number, type, order_id, user_id, at)
			SELECT sale_id, id - (sale_id << 32), 'order.held', id, user_id, created_at FROM orders WHERE ` + inSale},
		{text: `INSERT INTO checkouts (order_id, shipping, email, name, phone, line1, line2, city, region, postcode, country)
			SELECT id, 0, CONCAT(LEFT(hash, 16), '@example.com'), CONCAT('Alex ', MID(hash, 17, 7)), CONCAT('+49 30 ', 1000000 + user_id % 9000000),
				CONCAT(1 + user_id % 200, ' ', MID(hash, 25, 6), ' Street'), '', 'Berlin', '', 10000 + user_id % 90000, 'DE'
			FROM (SELECT id, user_id, SHA2(user_id - ` + strconv.Itoa(pastUsers) + `, 256) AS hash FROM orders WHERE ` + inSale + `) AS o`},
		{text: `REPLACE INTO search_blocks (block, revision, words) SELECT DISTINCT id >> 7, 1, '' FROM orders WHERE ` + inSale},
		{text: `INSERT INTO payments (id, order_id, method, status, amount, currency, applied, session, reference, url, instructions, dispute,
				created_at, paid_at, hold_left_millis, awaited)
			SELECT id, id, 'bank_transfer', 'paid', total, 'USD', 1, '', id, '', '', '', created_at, created_at, 0, 0
			FROM orders WHERE live AND ` + inSale},
		{`UPDATE items SET stock = stock - (SELECT COUNT(live) FROM orders WHERE ` + inSale + `) WHERE sale_id = ?`, []any{saleID}},
		{`UPDATE sales SET last_event = last_event + ? WHERE id = ?`, []any{count, saleID}},
	}
}

// awaitIndex waits until the shop's own job has indexed the addresses.
func (s *shop) awaitIndex(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, wholeCrowdTimeout)
	defer cancel()
	for ; ; time.Sleep(time.Second) {
		var outdated int
		err := s.db.QueryRowContext(ctx, "SELECT COUNT(*) FROM search_blocks WHERE revision > 0").Scan(&outdated)
		if err != nil || outdated == 0 {
			return err
		}
	}
}
