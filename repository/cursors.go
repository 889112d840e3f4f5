package repository

import (
	"seckill/domain"
)

// scanAtOnce bounds the events that one transaction passes over in search of a type.
const scanAtOnce = 50_000

// cursor is how far a named reader has come through one sale's events.
type cursor struct {
	Reader string
	SaleID domain.ID
	Number int64
}

// Subscription names a reader of events, and what it reads.
type Subscription struct {
	Reader string
	// Only, if set, skips events of other types. With order.held, it also skips the orders that shoppers
	// placed themselves.
	Only domain.EventType
}

// Unread describes the events past a reader's cursor in one sale.
type Unread struct {
	SaleID domain.ID
	Count  int64
	// Since is the time of the first.
	Since domain.Time
	// IsWanted is false if the reader would skip them all.
	IsWanted bool
}

// ofOnlyType picks the stored events e that Subscription.Only lets through.
const ofOnlyType = "e.type = @only AND (e.type <> 'order.held' OR e.detail IS NOT NULL)"

// Unread lists the sales that have events past a reader's cursor.
// A rehearsal is never read, so it causes no mail and no webhook.
func (r Reader) Unread(s Subscription) ([]Unread, error) {
	const position = "(CASE WHEN c.number > s.pruned_events THEN c.number ELSE s.pruned_events END)"
	wanted := "1"
	if s.Only != "" {
		wanted = "EXISTS (SELECT 1 FROM events e WHERE e.sale_id = s.id AND e.number > " + position + " AND " + ofOnlyType + ")"
	}
	return scan[Unread](r, `SELECT s.id AS sale_id, s.last_event - `+position+` AS count,
			COALESCE(f.at, o.created_at, @now) AS since, `+wanted+` AS is_wanted
		FROM sales s LEFT JOIN cursors c ON c.sale_id = s.id AND c.reader = @reader
		LEFT JOIN events f ON f.sale_id = s.id AND f.number = `+position+` + 1
		LEFT JOIN orders o ON o.id = s.id * @span + `+position+` + 1
		WHERE NOT s.rehearsal AND s.last_event > `+position,
		map[string]any{"reader": s.Reader, "only": s.Only, "now": r.store.Now(), "span": domain.NewOrderID(1, 0)})
}

// TakeEvents returns up to limit events past a reader's cursor in a sale, and
// moves the cursor past them. So each event is taken by one transaction that
// commits, however many processes read under that name. Pruned events are left out.
func (tx *Tx) TakeEvents(s Subscription, sale domain.ID, limit int) ([]domain.Event, error) {
	// The upsert locks the row, whether or not it was there.
	if err := tx.db.Clauses(replacing("reader sale_id", "reader")).Create(&cursor{Reader: s.Reader, SaleID: sale}).Error; err != nil {
		return nil, err
	}
	var at struct {
		Number int64
		domain.EventSpan
	}
	err := tx.db.Raw("SELECT c.number, s.pruned_events, s.skipped_events, s.last_event "+
		"FROM cursors c JOIN sales s ON s.id = c.sale_id WHERE c.reader = ? AND c.sale_id = ?",
		s.Reader, sale).Scan(&at).Error
	after := max(at.Number, at.PrunedEvents)
	if err != nil || after >= at.LastEvent {
		return nil, err
	}
	after, err = tx.PastGap(sale, at.EventSpan, after)
	if err != nil {
		return nil, err
	}

	var events []domain.Event
	var through int64
	if s.Only == "" {
		through = min(after+int64(limit), at.LastEvent)
		events, err = tx.Events(sale, domain.Page{After: after, Limit: int(through - after)})
	} else {
		through = min(after+scanAtOnce, at.LastEvent)
		events, err = scan[domain.Event](tx.Reader,
			storedEvents+" WHERE e.sale_id = @sale AND e.number > @after AND e.number <= @through AND "+ofOnlyType+
				" ORDER BY e.number LIMIT @most",
			map[string]any{"sale": sale, "after": after, "through": through, "only": s.Only, "most": limit})
	}
	if err != nil {
		return nil, err
	}
	if len(events) == limit {
		through = events[limit-1].Number
	}
	return events, tx.db.Exec("UPDATE cursors SET number = ? WHERE reader = ? AND sale_id = ?", through, s.Reader, sale).Error
}

// StartCursors puts a new reader at the end of every sale there is.
func (tx *Tx) StartCursors(reader string) error {
	return tx.db.Exec("INSERT INTO cursors (reader, sale_id, number) SELECT ?, id, last_event FROM sales", reader).Error
}

// DeleteCursors forgets a reader.
func (tx *Tx) DeleteCursors(reader string) error {
	return tx.db.Exec("DELETE FROM cursors WHERE reader = ?", reader).Error
}
