package repository

import (
	"seckill/domain"
)

// StatusTally counts a sale's orders of one variant and status, either real or tests, and the units they have.
type StatusTally struct {
	VariantID     domain.ID
	Status        domain.OrderStatus
	Test          bool
	Orders, Units int64
}

// StatusTallies tallies the orders that a sale has taken since a time.
func (r Reader) StatusTallies(sale domain.ID, since domain.Time) (tallies []StatusTally, err error) {
	err = inSale(r.db.Table("orders o"), sale).Where("created_at >= ?", since).
		Select("variant_id, status, " + isTestOrder + " AS test, COUNT(*) AS orders, SUM((quantity - returned) * COALESCE(live, 0)) AS units").
		Group("variant_id, status, test").Scan(&tallies).Error
	return tallies, err
}

// CountOrdersToShip counts the orders that are paid and not shipped, but for those that ship elsewhere.
func (r Reader) CountOrdersToShip() (n int64, err error) {
	err = r.db.Table("orders o").Where("status = ?", domain.OrderPaid).
		Where("NOT EXISTS (SELECT 1 FROM confirmations WHERE order_id = o.id) OR EXISTS (SELECT 1 FROM checkouts WHERE order_id = o.id)").
		Count(&n).Error
	return n, err
}

// PaymentTally is a payment that was received, with the sums of its refunds and the state of its order.
type PaymentTally struct {
	ID            domain.ID
	OrderID       domain.OrderID
	VariantID     domain.ID
	OrderedAt     domain.Time
	Currency      string
	Dispute       domain.DisputeStatus
	Applied, Live bool
	// MayShareFee says that its sale allows several orders, so a refund may have kept the shipping fee for another.
	MayShareFee bool
	// Test says that it is a test payment, or a test shopper's.
	Test             bool
	Status           domain.OrderStatus
	Amount, Shipping int64
	// Lost is the sum of its lost disputes, which may exceed its amount.
	Lost                      int64
	Refunded, Pending, Failed int64
}

// PaymentTallies returns the tallies of a sale's payments, or with 0 of all, in
// pages by id.
func (r Reader) PaymentTallies(sale domain.ID, each func(PaymentTally)) error {
	const pageSize = 5000
	first, last := domain.NewOrderID(sale, 0), domain.NewOrderID(sale, domain.MaxEventNumber)
	if sale == 0 {
		last = 1<<63 - 1
	}
	sum := "(SELECT COALESCE(SUM(f.amount), 0) FROM refunds f WHERE f.payment_id = p.id AND f.status = ?)"
	for after := domain.ID(0); ; {
		tallies, err := scan[PaymentTally](r, `
			SELECT p.id, p.order_id, p.currency, p.dispute, p.applied, o.live, o.status, p.amount, o.total - o.subtotal AS shipping,
				o.variant_id, o.created_at AS ordered_at, p.test OR `+byTestShopper+` AS test, o.goods <> 0 AS may_share_fee,
				(SELECT COALESCE(SUM(d.amount), 0) FROM disputes d WHERE d.order_id = o.id AND d.payment_id = p.id AND d.status = ?) AS lost,
				`+sum+` AS refunded, `+sum+` AS pending, `+sum+` AS failed
			FROM payments p JOIN orders o ON o.id = p.order_id
			WHERE p.status = ? AND p.order_id BETWEEN ? AND ? AND p.id > ? ORDER BY p.id LIMIT ?`,
			domain.DisputeLost, domain.RefundSucceeded, domain.RefundPending, domain.RefundFailed,
			domain.PaymentPaid, first, last, after, pageSize)
		for _, tally := range tallies {
			each(tally)
			after = tally.ID
		}
		if len(tallies) < pageSize {
			return err
		}
	}
}
