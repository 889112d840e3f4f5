package repository

import (
	"maps"
	"slices"

	"seckill/domain"
)

// Activity counts the presses of Buy that had one outcome in a step of time.
type Activity struct {
	At      domain.Time
	Outcome string
	Presses int64
	// Stock is the units that were left when they were counted.
	Stock int64
}

// InsertActivity adds one process's counts for a sale, with the stock as it is now.
// A sale that does not exist gets none.
func (tx *Tx) InsertActivity(sale domain.ID, at domain.Time, presses map[string]int64) error {
	stock, err := scan[int64](tx.Reader, "SELECT SUM(stock) FROM items WHERE sale_id = ? GROUP BY sale_id", sale)
	if len(stock) == 0 {
		return err
	}
	outcomes := slices.Collect(maps.Keys(presses))
	return insertAll(tx, "activity", "id, sale_id, at, outcome, presses, stock", outcomes, func(args []any, outcome string) []any {
		return append(args, tx.store.NewID(), sale, at, outcome, presses[outcome], stock[0])
	})
}

// StockLevel is the units that a sale had left at an instant. It is stored as activity that has no outcome.
type StockLevel struct {
	At    domain.Time
	Stock int64
}

// InsertStockLevels adds levels of a sale's stock.
func (tx *Tx) InsertStockLevels(sale domain.ID, levels []StockLevel) error {
	return insertAll(tx, "activity", "id, sale_id, at, outcome, presses, stock", levels, func(args []any, level StockLevel) []any {
		return append(args, tx.store.NewID(), sale, level.At, "", 0, level.Stock)
	})
}

// StockLevels returns the first and last levels in each step of some milliseconds since a time, oldest first.
func (r Reader) StockLevels(sale domain.ID, since domain.Time, step int64) ([]StockLevel, error) {
	return scan[StockLevel](r, `SELECT a.at, a.stock FROM (
			SELECT MIN(at) AS first_at, MAX(at) AS last_at FROM activity
			WHERE sale_id = ? AND at >= ? AND outcome = '' GROUP BY at - at % ?
		) steps JOIN activity a ON a.sale_id = ? AND a.at IN (steps.first_at, steps.last_at) AND a.outcome = ''
		ORDER BY a.at, a.id`, sale, since, step, sale)
}

// Activity sums a sale's counts since a time, in steps of some milliseconds.
func (r Reader) Activity(sale domain.ID, since domain.Time, step int64) ([]Activity, error) {
	return scan[Activity](r, `SELECT MIN(at) AS at, outcome, SUM(presses) AS presses, MIN(stock) AS stock FROM activity
		WHERE sale_id = ? AND at >= ? AND outcome <> '' GROUP BY at - at % ?, outcome`, sale, since, step)
}

// sumActivity replaces some old rows with one row for each sale and outcome, so that
// a sale keeps its totals. It returns how many it has replaced.
func (tx *Tx) sumActivity(before domain.Time, limit int) (int, error) {
	old, err := ids(tx.locking().Table("activity").Where("id < ?", firstIDAt(before)).Limit(limit))
	if len(old) == 0 {
		return 0, err
	}
	type sum struct {
		SaleID domain.ID
		Activity
	}
	sums, err := scan[sum](tx.Reader,
		"SELECT sale_id, outcome, SUM(presses) AS presses FROM activity WHERE outcome <> '' AND id IN "+list(old)+" GROUP BY sale_id, outcome")
	if err != nil {
		return 0, err
	}
	s := &script{tx: tx}
	s.add("DELETE FROM activity WHERE id IN " + list(old))
	insert(s, "activity", "id, sale_id, at, outcome, presses, stock", sums, func(args []any, a sum) []any {
		return append(args, tx.store.NewID(), a.SaleID, 0, a.Outcome, a.Presses, 0)
	}, "")
	return len(old), s.send()
}
