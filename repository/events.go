package repository

import (
	"encoding/json"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"seckill/domain"
)

// The row of an order that a shopper placed is also its first event: it holds the
// number, the shopper and the time. Writing those again would cost the database
// more than a third of a purchase. So each read of events has two parts.
const (
	eventColumns = "e.sale_id, e.number, e.type, e.order_id, e.user_id, e.at, e.detail, e.test"
	storedEvents = "SELECT " + eventColumns + " FROM events e"
	orderNumber  = "(o.id & 4294967295)"
	// ownEvent picks the orders o whose first event has no row of its own.
	ownEvent    = "NOT EXISTS (SELECT 1 FROM events x WHERE x.sale_id = o.sale_id AND x.number = " + orderNumber + ")"
	firstEvents = " UNION ALL SELECT o.sale_id, " + orderNumber + ", 'order.held', o.id, o.user_id, o.created_at, NULL, " + byTestShopper
	orderEvents = firstEvents + " FROM orders o WHERE " + ownEvent
)

// saveEvents stores a batch's events, and deletes those that it has pruned.
// An order's events stay, as its timeline.
func (s *script) saveEvents(c *SaleChanges) {
	var rows []domain.Event
	for _, e := range c.Events {
		if e.Detail != nil || e.OrderID.Number() != e.Number {
			rows = append(rows, e)
		}
	}
	insert(s, "events", "sale_id, number, type, order_id, user_id, at, detail, test", rows, func(args []any, e domain.Event) []any {
		var detail any
		if e.Detail != nil {
			encoded, _ := json.Marshal(e.Detail) // It holds only text and numbers.
			detail = string(encoded)
		}
		return append(args, int64(e.SaleID), e.Number, string(e.Type), int64(e.OrderID), int64(e.UserID), int64(e.At), detail, e.Test)
	}, "")
	if c.After.PrunedEvents != c.Before.PrunedEvents {
		s.add("DELETE FROM events WHERE sale_id = ? AND number > ? AND number <= ? AND order_id = 0",
			c.After.ID, c.Before.PrunedEvents, c.After.PrunedEvents)
	}
}

// Events returns a sale's events that follow a number, oldest first. The number must not be below PrunedEvents. It
// does not wait for the events to be on disk, so the caller must read no further than Counters has reported, or must
// commit a write before it tells anyone.
func (r Reader) Events(sale domain.ID, page domain.Page) ([]domain.Event, error) {
	through := min(page.After+int64(page.Limit), domain.MaxEventNumber)
	return scan[domain.Event](r, storedEvents+" WHERE e.sale_id = ? AND e.number > ? AND e.number <= ?"+
		orderEvents+" AND o.id > ? AND o.id <= ? ORDER BY 2",
		sale, page.After, through, domain.NewOrderID(sale, page.After), domain.NewOrderID(sale, through))
}

// PastGap moves a cursor over the numbers that a restore has skipped, if they come next.
func (r Reader) PastGap(sale domain.ID, span domain.EventSpan, cursor int64) (int64, error) {
	if cursor >= span.SkippedEvents {
		return cursor, nil
	}
	if next, err := r.Events(sale, domain.Page{After: cursor, Limit: 1}); err != nil || len(next) > 0 {
		return cursor, err
	}
	err := r.db.Raw("SELECT COALESCE(MIN(number) - 1, ?) FROM events WHERE sale_id = ? AND number > ?",
		span.SkippedEvents, sale, cursor).Scan(&cursor).Error
	return cursor, err
}

// OrderEvents returns the events of one order, oldest first.
func (r Reader) OrderEvents(order domain.OrderID) ([]domain.Event, error) {
	events, err := scan[domain.Event](r, storedEvents+" WHERE e.order_id = ?"+orderEvents+" AND o.id = ? ORDER BY 2", order, order)
	return events, r.confirmed(err, order.Sale())
}

// EventsOf returns these shoppers' events in a sale, oldest first.
func (r Reader) EventsOf(sale domain.ID, users []domain.ID) (map[domain.ID][]domain.Event, error) {
	const theirs = " AND o.user_id IN @users AND o.sale_id = @sale"
	// With stale statistics, the planner could start from the events, and scan them all.
	orders := r.ordersByShopper()
	query := "SELECT " + r.store.dialect.inThisOrder + eventColumns + " FROM " + orders +
		" CROSS JOIN events e " + fmt.Sprintf(r.store.dialect.byIndex, "events_order") + " WHERE e.order_id = o.id" + theirs +
		firstEvents + " FROM " + orders + " WHERE " + ownEvent + theirs +
		" AND " + orderNumber + " > (SELECT pruned_events FROM sales WHERE id = @sale) ORDER BY 2"
	events, err := allIn[domain.Event](r, slices.Compact(slices.Sorted(slices.Values(users))), func(some []domain.ID) *gorm.DB {
		return r.db.Raw(query, map[string]any{"users": some, "sale": sale})
	})
	return group(events, func(e domain.Event) domain.ID { return e.UserID }), r.confirmed(err, sale)
}
