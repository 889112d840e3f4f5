package repository

import (
	"seckill/domain"
)

// maxBreaches bounds what one check reports: a hundred show the kind of damage.
const maxBreaches = 100

// ItemTally holds an item's counts, to compare with the units in its live orders.
type ItemTally struct {
	SaleID, VariantID                 domain.ID
	Allotted, Stock, GivenBack, Units int64
	ClosedAt                          domain.Time
}

// ItemTallies returns the tally of every item.
func (r Reader) ItemTallies() ([]ItemTally, error) {
	return scan[ItemTally](r, `
		SELECT i.sale_id, i.variant_id, i.allotted, i.stock, i.given_back, s.closed_at, COALESCE(o.units, 0) AS units
		FROM items i JOIN sales s ON s.id = i.sale_id
		LEFT JOIN (SELECT sale_id, variant_id, SUM(quantity - returned) AS units FROM orders WHERE live = 1 GROUP BY sale_id, variant_id) o
			ON o.sale_id = i.sale_id AND o.variant_id = i.variant_id`)
}

// DoubleBuyer is a shopper with more live orders than a sale allows, in all or for one product.
type DoubleBuyer struct {
	SaleID, UserID   domain.ID
	Orders, Products int64
}

// DoubleBuyers finds the shoppers with too many live orders in a sale.
func (r Reader) DoubleBuyers() ([]DoubleBuyer, error) {
	return scan[DoubleBuyer](r, `
		SELECT o.sale_id, o.user_id, COUNT(*) AS orders, COUNT(DISTINCT v.product_id) AS products
		FROM orders o JOIN variants v ON v.id = o.variant_id JOIN sales s ON s.id = o.sale_id WHERE o.live IS NOT NULL
		GROUP BY o.user_id, o.sale_id HAVING COUNT(*) > MAX(s.max_orders) OR COUNT(*) > COUNT(DISTINCT v.product_id) LIMIT ?`, maxBreaches)
}

// EventTally holds a sale's counter, to compare with the events that are stored.
type EventTally struct {
	SaleID                                    domain.ID
	Start, LastEvent, Events, Lowest, Highest int64
}

// EventTallies returns the tally of every sale.
func (r Reader) EventTallies() ([]EventTally, error) {
	const start = "(CASE WHEN s.skipped_events > s.pruned_events THEN s.skipped_events ELSE s.pruned_events END)"
	return scan[EventTally](r, `
		SELECT s.id AS sale_id, `+start+` AS start, s.last_event, COALESCE(SUM(e.events), 0) AS events,
			COALESCE(MIN(e.lowest), `+start+` + 1) AS lowest, COALESCE(MAX(e.highest), `+start+`) AS highest
		FROM sales s LEFT JOIN (
			SELECT sale_id, COUNT(*) AS events, MIN(number) AS lowest, MAX(number) AS highest FROM events JOIN sales s ON s.id = sale_id
			WHERE number > `+start+` GROUP BY sale_id
			UNION ALL SELECT o.sale_id, COUNT(*), MIN(`+orderNumber+`), MAX(`+orderNumber+`) FROM orders o JOIN sales s ON s.id = o.sale_id
			WHERE `+orderNumber+` > `+start+` AND `+ownEvent+` GROUP BY o.sale_id
		) e ON e.sale_id = s.id GROUP BY s.id, s.pruned_events, s.skipped_events, s.last_event`)
}

// OrdersWithoutOwner finds orders whose shopper or item does not exist.
func (r Reader) OrdersWithoutOwner() ([]domain.OrderID, error) {
	return r.faultyOrders(`NOT EXISTS (SELECT 1 FROM users u WHERE u.id = o.user_id)
		OR NOT EXISTS (SELECT 1 FROM items i WHERE i.sale_id = o.sale_id AND i.variant_id = o.variant_id)`)
}

// OrdersWithoutEvent finds orders whose number belongs to an event about something else.
func (r Reader) OrdersWithoutEvent() ([]domain.OrderID, error) {
	return r.faultyOrders("EXISTS (SELECT 1 FROM events e WHERE e.sale_id = o.sale_id AND e.number = " + orderNumber +
		" AND e.order_id <> o.id)")
}

// EventsWithoutOrder finds the orders that an event names but that do not exist.
func (r Reader) EventsWithoutOrder() ([]domain.OrderID, error) {
	return scan[domain.OrderID](r, `SELECT DISTINCT e.order_id FROM events e
		WHERE e.order_id <> 0 AND NOT EXISTS (SELECT 1 FROM orders o WHERE o.id = e.order_id) LIMIT ?`, maxBreaches)
}

// OrdersWithWrongUnits finds orders whose status disagrees with whether they
// have their units.
func (r Reader) OrdersWithWrongUnits() ([]domain.OrderID, error) {
	return r.faultyOrders("(o.status IN ? AND o.live IS NULL) OR (o.status IN ? AND o.live IS NOT NULL)",
		[]domain.OrderStatus{domain.OrderHeld, domain.OrderPaid, domain.OrderShipped},
		[]domain.OrderStatus{domain.OrderExpired, domain.OrderCancelled})
}

func (r Reader) faultyOrders(condition string, args ...any) ([]domain.OrderID, error) {
	return scan[domain.OrderID](r, "SELECT o.id FROM orders o WHERE "+condition+" LIMIT ?", append(args, maxBreaches)...)
}

// OrdersWithoutMoney finds orders that count as paid without the one payment of
// their total.
func (r Reader) OrdersWithoutMoney() ([]domain.OrderID, error) {
	return r.faultyOrders(`o.status IN ? AND o.total <>
		(SELECT COALESCE(SUM(p.amount), 0) FROM payments p WHERE p.order_id = o.id AND p.applied AND p.status = ?)`,
		[]domain.OrderStatus{domain.OrderPaid, domain.OrderShipped}, domain.PaymentPaid)
}

// OrdersWithWrongTotal finds orders whose total is not the sum of the parts that their checkout stored.
func (r Reader) OrdersWithWrongTotal() ([]domain.OrderID, error) {
	return r.faultyOrders("EXISTS (SELECT 1 FROM checkouts c WHERE c.order_id = o.id AND o.subtotal + c.shipping <> o.total)")
}

// OrdersWithWrongRefundStatus finds orders whose status disagrees with whether
// a refund is still owed.
func (r Reader) OrdersWithWrongRefundStatus() ([]domain.OrderID, error) {
	return r.faultyOrders(`o.status IN ? AND (o.status = ?) <> EXISTS (SELECT 1 FROM refunds f WHERE f.order_id = o.id AND f.status IN ?)`,
		[]domain.OrderStatus{domain.OrderRefundDue, domain.OrderRefunded}, domain.OrderRefundDue,
		[]domain.RefundStatus{domain.RefundPending, domain.RefundFailed})
}
