package repository

import (
	"seckill/domain"
)

// AppendEvents stores a locked sale's next events, and moves its counter to the
// last of them.
func (tx *Tx) AppendEvents(events []domain.Event) error {
	err := insertAll(tx, "events", "sale_id, number, type, order_id, user_id, at", events, func(args []any, e domain.Event) []any {
		return append(args, int64(e.SaleID), e.Number, string(e.Type), int64(e.OrderID), int64(e.UserID), int64(e.At))
	})
	if err != nil {
		return err
	}
	last := events[len(events)-1]
	return tx.db.Exec("UPDATE sales SET last_event = ? WHERE id = ?", last.Number, last.SaleID).Error
}
