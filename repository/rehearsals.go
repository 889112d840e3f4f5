package repository

import "seckill/domain"

// orderTables hold the rows that go when their order is deleted. The table of checks is left out, since it has no
// index on order_id.
var orderTables = []string{"disputes", "refunds", "payments", "shipments", "checkouts", "households", "confirmations", "order_notes", "swaps"}

// Rehearsals lists the sales that rehearsals have made, without their items.
func (r Reader) Rehearsals() ([]*domain.Sale, error) {
	return all[*domain.Sale](r.db.Where("rehearsal"))
}

// DeleteRehearsal removes a rehearsal's sale with its orders and its products.
func (tx *Tx) DeleteRehearsal(sale *domain.Sale) error {
	// A statement must end well within the connection's timeout.
	const numbersAtOnce = 10_000
	locked, err := tx.LockSale(sale.ID)
	if domain.CodeOf(err) == domain.NotFound {
		return nil
	}
	if err != nil {
		return err
	}
	run := func(statement string, args ...any) {
		if err == nil {
			err = tx.db.Exec(statement, args...).Error
		}
	}
	for from := int64(0); err == nil && from < locked.LastEvent; from += numbersAtOnce {
		first, last := domain.NewOrderID(sale.ID, from+1), domain.NewOrderID(sale.ID, from+numbersAtOnce)
		// Staff may have tried their actions on these orders.
		run("DELETE FROM checks WHERE order_id BETWEEN ? AND ?", first, last)
		for _, table := range orderTables {
			run("DELETE FROM "+table+" WHERE order_id BETWEEN ? AND ?", first, last)
		}
		run("DELETE FROM search_blocks WHERE block BETWEEN ? AND ?", blockOf(first), blockOf(last))
		run("DELETE FROM orders WHERE id BETWEEN ? AND ?", first, last)
		run("DELETE FROM events WHERE sale_id = ? AND number BETWEEN ? AND ?", sale.ID, from+1, from+numbersAtOnce)
	}
	for from := int64(0); err == nil && from < locked.LastEntry(); from += numbersAtOnce {
		run("DELETE FROM entries WHERE sale_id = ? AND number BETWEEN ? AND ?", sale.ID, from+1, from+numbersAtOnce)
	}
	for _, table := range []string{"activity", "cursors", "access_codes", "waiters", "places", "ranks", "draws", "stock_adjustments", "items"} {
		run("DELETE FROM "+table+" WHERE sale_id = ?", sale.ID)
	}
	run("DELETE FROM sales WHERE id = ?", sale.ID)
	products := list(locked.ProductIDs())
	run("DELETE FROM past_goods WHERE variant_id IN (SELECT id FROM variants WHERE product_id IN " + products + ")")
	run("DELETE FROM variants WHERE product_id IN " + products)
	run("DELETE FROM products WHERE id IN " + products)
	return err
}

// DeleteRehearsalShoppers removes some of them with their sessions, and returns how many.
func (tx *Tx) DeleteRehearsalShoppers(limit int) (int, error) {
	users, err := ids(tx.db.Table("users").Where("role = ? AND kind = ?", domain.Shopper, domain.RehearsalShopper).Limit(limit))
	if len(users) == 0 {
		return 0, err
	}
	if err := tx.db.Exec("DELETE FROM sessions WHERE user_id IN ?", users).Error; err != nil {
		return 0, err
	}
	return len(users), tx.db.Exec("DELETE FROM users WHERE id IN ?", users).Error
}
