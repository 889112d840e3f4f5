package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"
)

const (
	drawUnits = 1000
	// drawTimeout is well past the target, so that a miss still gets its figure.
	drawTimeout = 5 * time.Minute
	// drawPoll is the precision of a draw's time.
	drawPoll = 20 * time.Millisecond
)

// drawOf measures one draw on a fresh process, whose peak memory is then the draw's.
func drawOf(entries int) func(*shop, context.Context, string) (sample, error) {
	return func(s *shop, ctx context.Context, _ string) (sample, error) {
		units := min(drawUnits, entries)
		saleID, err := s.openSaleWith(ctx, units, object{"mode": "draw"})
		if err != nil {
			return sample{}, err
		}
		if err := errors.Join(s.seedEntries(ctx, saleID, entries), s.restart()); err != nil {
			return sample{}, err
		}
		took, err := s.timeDraw(ctx, saleID)
		peak, peakErr := memoryBytes(s.app.Process, peakResident)
		if err := errors.Join(err, peakErr); err != nil {
			return sample{}, fmt.Errorf("%w\nthe server's log:\n%s", err, s.app.LogTail())
		}
		got := sample{figures: figures{elapsed.of(took.Seconds()), megabytes.of(peak / 1e6)}}
		return got, errors.Join(s.verifyDraw(ctx, saleID), s.finishRun(ctx, "orders", saleID, units))
	}
}

// seedEntries enters count new shoppers. The sale's id keeps theirs apart from all others.
func (s *shop) seedEntries(ctx context.Context, saleID string, count int) error {
	return s.seed(ctx, []statement{
		{`INSERT INTO entries (sale_id, number, user_id, variant_id)
			SELECT i.sale_id, n, (i.sale_id << 32) + n, i.variant_id
			FROM ` + numbers + `, items i
			WHERE i.sale_id = ?`, []any{count, saleID}},
		{`INSERT INTO users (id, password_hash, role, kind, created_at)
			SELECT e.user_id, u.password_hash, u.role, u.kind, u.created_at FROM entries e JOIN users u ON u.id = 1
			WHERE e.sale_id = ?`, []any{saleID}},
		{`UPDATE sales SET joined = ? WHERE id = ?`, []any{count, saleID}},
	})
}

// timeDraw starts its clock when the entries close, which leaves out the wait for the job's turn.
func (s *shop) timeDraw(ctx context.Context, saleID string) (time.Duration, error) {
	if err := s.changeSale(ctx, saleID, object{"ends_at": time.Now()}); err != nil {
		return 0, err
	}
	return s.awaitDraw(ctx, saleID)
}

// awaitDraw returns the time from the last poll that found the entries open until the draw was done.
func (s *shop) awaitDraw(ctx context.Context, saleID string) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, drawTimeout)
	defer cancel()
	for began := time.Now(); ; time.Sleep(drawPoll) {
		asked := time.Now()
		var closed, drawn bool
		err := s.db.QueryRowContext(ctx, "SELECT entries_closed, drawn_at <> 0 FROM sales WHERE id = ?", saleID).Scan(&closed, &drawn)
		switch {
		case err != nil:
			return 0, fmt.Errorf("wait for the draw: %w", err)
		case drawn:
			return time.Since(began), nil
		case !closed:
			began = asked
		}
	}
}

func (s *shop) verifyDraw(ctx context.Context, saleID string) error {
	proof, err := get(ctx, s.app.URL+saleJSONPath+saleID+"/draw/proof")
	file := s.rig.path("proof.json")
	if err := errors.Join(err, os.WriteFile(file, proof, 0o600)); err != nil {
		return err
	}
	_, err = s.command(ctx, "draw", "verify", file)
	return err
}
