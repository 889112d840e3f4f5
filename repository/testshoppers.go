package repository

import (
	"slices"

	"seckill/domain"
)

const isTestShopper = "role = '" + string(domain.Shopper) + "' AND kind = '" + string(domain.TestShopper) + "'"

// TestShoppers counts the shoppers who were made for load tests, and gives the id of the last.
func (r Reader) TestShoppers() (count int, last domain.ID, err error) {
	var found struct {
		Shoppers int
		LastID   domain.ID
	}
	err = r.db.Raw("SELECT COUNT(*) AS shoppers, COALESCE(MAX(id), 0) AS last_id FROM users WHERE " + isTestShopper).Scan(&found).Error
	return found.Shoppers, found.LastID, err
}

// EachTestShoppers visits the test shoppers up to an id, some at a time. It holds no connection while visit runs.
func (r Reader) EachTestShoppers(through domain.ID, atOnce int, visit func([]domain.ID) error) error {
	for after := domain.ID(0); ; {
		users, err := ids(r.db.Table("users").Where(isTestShopper+" AND id > ? AND id <= ?", after, through).Limit(atOnce))
		if len(users) == 0 {
			return err
		}
		if err := visit(users); err != nil {
			return err
		}
		after = users[len(users)-1]
	}
}

// SalesForTests lists the sales in which a test shopper could still order, or may be in line.
func (r Reader) SalesForTests() ([]domain.ID, error) {
	return ids(r.db.Table("sales").Where("NOT rehearsal AND (closed_at = 0 OR id IN (SELECT sale_id FROM items WHERE waiting > 0))"))
}

// OrderIDsOf returns these shoppers' orders, by sale.
func (r Reader) OrderIDsOf(users []domain.ID) (map[domain.ID][]domain.OrderID, error) {
	orders, err := scan[domain.OrderID](r, "SELECT id FROM orders WHERE user_id IN "+list(users))
	return group(orders, domain.OrderID.Sale), err
}

// SalesEnteredBy lists the sales in which some of these shoppers have entries that can still be removed.
func (r Reader) SalesEnteredBy(users []domain.ID) ([]domain.ID, error) {
	return scan[domain.ID](r, `SELECT id FROM (SELECT DISTINCT sale_id AS id FROM entries WHERE user_id IN `+list(users)+`) e
		WHERE NOT (SELECT entries_closed OR sealed FROM sales WHERE id = e.id)`)
}

// removeTests deletes orders with all that belongs to them. The orders' events that
// are still in the feed keep their numbers and times, but name no order, and are pruned like a sale's own.
func (s *script) removeTests(c *SaleChanges) {
	sale := c.After
	if len(c.RemovedOrders) == 0 {
		return
	}
	orders := list(c.RemovedOrders)
	s.add("INSERT INTO events (sale_id, number, type, order_id, user_id, at, test) "+
		"SELECT o.sale_id, "+orderNumber+", ?, 0, 0, o.created_at, 1 FROM orders o "+
		"WHERE o.id IN "+orders+" AND "+orderNumber+" > ? AND "+ownEvent, string(domain.EventRemoved), sale.PrunedEvents)
	// For a list of 200 or more, MySQL plans from the index's statistics. So many events have order_id 0 that it would
	// then scan the whole table.
	for some := range slices.Chunk(c.RemovedOrders, 100) {
		theirs := " WHERE order_id IN " + list(some)
		s.add("DELETE FROM events"+theirs+" AND number <= ?", sale.PrunedEvents)
		s.add("UPDATE events SET type = ?, order_id = 0, user_id = 0, detail = NULL, test = 1"+theirs, string(domain.EventRemoved))
	}
	if len(c.RemovedPayments) > 0 {
		s.add("DELETE FROM checks WHERE id IN " + list(c.RemovedPayments))
	}
	for _, table := range orderTables {
		s.add("DELETE FROM " + table + " WHERE order_id IN " + orders)
	}
	s.add("DELETE FROM orders WHERE id IN " + orders)
}

// BlockTestShoppers ends these users' sessions, and has every offer pass them over.
func (tx *Tx) BlockTestShoppers(users []domain.ID) error {
	s := &script{tx: tx}
	s.add("UPDATE users SET blocked = 1 WHERE id IN " + list(users))
	s.add("DELETE FROM sessions WHERE user_id IN " + list(users))
	return s.send()
}

// DeleteTestShoppers removes those of some signed-out test shoppers who have no order, with their unsent mail, and returns how many.
func (tx *Tx) DeleteTestShoppers(users []domain.ID) (int, error) {
	idle, err := scan[domain.ID](tx.Reader,
		"SELECT id FROM users u WHERE id IN "+list(users)+" AND (SELECT COUNT(*) FROM orders WHERE user_id = u.id) = 0")
	if len(idle) == 0 {
		return 0, err
	}
	s := &script{tx: tx}
	s.add("DELETE FROM mails WHERE user_id IN " + list(idle))
	s.add("DELETE FROM saved_addresses WHERE user_id IN " + list(idle))
	s.add("DELETE FROM users WHERE id IN " + list(idle))
	err = s.send()
	return int(s.matched), err
}
