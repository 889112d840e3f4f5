package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"
)

const (
	// backgroundTimeout is well past the target, so that a miss still gets its figure.
	backgroundTimeout = 2 * time.Minute
	// clearPoll is the precision of the time to clear.
	clearPoll = 50 * time.Millisecond
)

// holders is how many shoppers have holds that lapse: 100,000 by default. They
// are apart from the crowd, so that both can order in one sale. The waiting room
// and the smaller draw have as many.
func (o options) holders() int { return max(1, o.shoppers/2) }

// addHolders gives them the ids from 1 up, by which seedHolds numbers their orders.
func (s *shop) addHolders(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO users (id, password_hash, role, kind, created_at)
		SELECT ROW_NUMBER() OVER (), password_hash, role, kind, created_at
		FROM (SELECT * FROM users WHERE role = 'shopper' LIMIT ?) AS crowd`, s.rig.holders())
	return err
}

// seedHolds writes the rows of count purchases into a fresh sale, in a fraction
// of the time that buying takes. They fall due from now on, evenly over spread.
// The audit that ends each run checks the rows.
func (s *shop) seedHolds(ctx context.Context, saleID string, count int, spread time.Duration) error {
	now := time.Now().UnixMilli()
	return s.seed(ctx, []statement{
		{`UPDATE sales SET last_event = last_event + ? WHERE id = ?`, []any{count, saleID}},
		{`UPDATE items SET stock = stock - ? WHERE sale_id = ?`, []any{count, saleID}},
		{`INSERT INTO orders (id, sale_id, user_id, variant_id, quantity, unit_price, subtotal, total, status, live, created_at, expires_at)
			SELECT (s.id << 32) + s.last_event - u.id + 1, s.id, u.id, i.variant_id, 1, i.price, i.price, i.price,
			'held', 1, ?, ? + u.id * ? DIV ?
			FROM sales s JOIN items i ON i.sale_id = s.id JOIN users u ON u.id <= ? WHERE s.id = ? ORDER BY u.id DESC`,
			[]any{now, now, spread.Milliseconds(), count, count, saleID}},
		{`INSERT INTO events (sale_id, number, type, order_id, user_id, at)
			SELECT sale_id, id - (sale_id << 32), 'order.held', id, user_id, created_at FROM orders WHERE id > ? << 32`, []any{saleID}},
	})
}

// awaitExpiry returns once no seeded hold is left. Those that the crowd buys
// last much longer.
func (s *shop) awaitExpiry(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, backgroundTimeout)
	defer cancel()
	soon := time.Now().Add(saleLength / 2).UnixMilli()
	for ; ; time.Sleep(clearPoll) {
		var left bool
		err := s.db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM orders WHERE status = 'held' AND expires_at < ?)", soon).Scan(&left)
		if err != nil {
			return fmt.Errorf("wait for the holds to expire: %w", err)
		}
		if !left {
			return nil
		}
	}
}

// massLapse times the expiry of every holder's order, while the crowd buys in
// that same sale and so competes for its lock.
func (s *shop) massLapse(ctx context.Context, label string) (sample, error) {
	if err := s.warmUp(ctx); err != nil {
		return sample{}, err
	}
	holds := s.rig.holders()
	saleID, err := s.openSale(ctx, s.rig.shoppers+holds)
	if err != nil {
		return sample{}, err
	}
	if err := s.seedHolds(ctx, saleID, holds, 0); err != nil {
		return sample{}, err
	}

	lapsed, stopFile := time.Now(), s.rig.path("cleared-"+saleID)
	var took time.Duration
	cleared := make(chan error, 1)
	go func() {
		err := s.awaitExpiry(ctx)
		took = time.Since(lapsed)
		cleared <- errors.Join(err, os.WriteFile(stopFile, nil, 0o600))
	}()
	buying := s.crowd(saleID, backgroundTimeout, answerCreated)
	buying.args = append(buying.args, stopFile)
	got, err := s.rig.measure(ctx, label, s.system, buying)
	if err := errors.Join(err, <-cleared); err != nil {
		return sample{}, err
	}
	got.figures = figures{elapsed.of(took.Seconds())}
	return got, s.finishRun(ctx, "orders", saleID, holds+got.answers)
}
