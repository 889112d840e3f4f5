package repository

import (
	"seckill/domain"
)

// Cursor is how far a named reader has come through one sale's events.
type Cursor struct {
	Reader string
	SaleID domain.ID
	Number int64
}

// CursorsBehind returns a reader's cursor in each sale that has newer events.
// A rehearsal is never read, so it causes no mail and no webhook.
func (r Reader) CursorsBehind(reader string) ([]Cursor, error) {
	return scan[Cursor](r, `
		SELECT ? AS reader, s.id AS sale_id, COALESCE(c.number, 0) AS number
		FROM sales s LEFT JOIN cursors c ON c.sale_id = s.id AND c.reader = ?
		WHERE NOT s.rehearsal AND s.last_event > COALESCE(c.number, 0) ORDER BY s.id`, reader, reader)
}

// TakeEvents returns up to limit events past a reader's cursor in a sale, and
// moves the cursor over them. So each event is taken by one transaction that
// commits, however many processes read under that name.
func (tx *Tx) TakeEvents(reader string, sale domain.ID, limit int) ([]domain.Event, error) {
	// The upsert locks the row, whether or not it was there.
	if err := tx.db.Clauses(replacing("reader sale_id", "reader")).Create(&Cursor{Reader: reader, SaleID: sale}).Error; err != nil {
		return nil, err
	}
	cursor, err := one[Cursor](tx.db.Where("reader = ? AND sale_id = ?", reader, sale), "cursor")
	if err != nil {
		return nil, err
	}
	events, err := tx.Events(sale, domain.Page{After: cursor.Number, Limit: limit})
	if len(events) == 0 {
		return nil, err
	}
	return events, tx.db.Exec("UPDATE cursors SET number = ? WHERE reader = ? AND sale_id = ?", events[len(events)-1].Number, reader, sale).Error
}

// StartCursors puts a new reader at the end of every sale there is.
func (tx *Tx) StartCursors(reader string) error {
	return tx.db.Exec("INSERT INTO cursors (reader, sale_id, number) SELECT ?, id, last_event FROM sales", reader).Error
}

// DeleteCursors forgets a reader.
func (tx *Tx) DeleteCursors(reader string) error {
	return tx.db.Exec("DELETE FROM cursors WHERE reader = ?", reader).Error
}
