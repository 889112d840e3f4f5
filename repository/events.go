package repository

import (
	"encoding/json"
	"slices"

	"gorm.io/gorm"

	"seckill/domain"
)

// AppendEvents stores a locked sale's next events, and moves its counter to the
// last of them.
func (tx *Tx) AppendEvents(events []domain.Event) error {
	err := insertAll(tx, "events", "sale_id, number, type, order_id, user_id, at, detail", events, func(args []any, e domain.Event) []any {
		var detail any
		if e.Detail != nil {
			encoded, _ := json.Marshal(e.Detail) // It holds only text and numbers.
			detail = string(encoded)
		}
		return append(args, int64(e.SaleID), e.Number, string(e.Type), int64(e.OrderID), int64(e.UserID), int64(e.At), detail)
	})
	if err != nil {
		return err
	}
	last := events[len(events)-1]
	return tx.db.Exec("UPDATE sales SET last_event = ? WHERE id = ?", last.Number, last.SaleID).Error
}

// Events returns a sale's events that follow a number, oldest first.
func (r Reader) Events(sale domain.ID, page domain.Page) ([]domain.Event, error) {
	return all[domain.Event](r.db.Where("sale_id = ? AND number > ?", sale, page.After).Order("number").Limit(page.Limit))
}

// OrderEvents returns the events of one order, oldest first.
func (r Reader) OrderEvents(order domain.OrderID) ([]domain.Event, error) {
	return all[domain.Event](r.db.Where("order_id = ?", order).Order("number"))
}

// EventsOf returns these shoppers' events in a sale, oldest first.
func (r Reader) EventsOf(sale domain.ID, users []domain.ID) (map[domain.ID][]domain.Event, error) {
	events, err := allIn[domain.Event](r, slices.Compact(slices.Sorted(slices.Values(users))), func(some []domain.ID) *gorm.DB {
		return r.db.Table("orders o").Select("e.*").Joins("JOIN events e ON e.order_id = o.id").
			Where("o.user_id IN ? AND o.sale_id = ?", some, sale).Order("e.number")
	})
	return group(events, func(e domain.Event) domain.ID { return e.UserID }), err
}

// EventSpan tells which of a sale's events are stored. It waits for no writer.
func (r Reader) EventSpan(sale domain.ID) (domain.EventSpan, error) {
	span, err := one[domain.EventSpan](r.db.Table("sales").Select("pruned_events, last_event").Where("id = ?", sale), "sale")
	if err != nil {
		return domain.EventSpan{}, err
	}
	return *span, nil
}
