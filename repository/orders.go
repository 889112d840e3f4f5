package repository

import (
	"fmt"
	"slices"
	"strings"

	"gorm.io/gorm"

	"seckill/domain"
)

// OrderFilter narrows a list of orders. A zero field matches every order.
type OrderFilter struct {
	SaleID domain.ID
	UserID domain.ID
	Status domain.OrderStatus
	// Search is a whole email, order id or payment reference.
	Search string
}

// inSale narrows a query to a sale's orders, by their stretch of the primary key.
func inSale(query *gorm.DB, sale domain.ID, afterNumber int64) *gorm.DB {
	return query.Where("id > ? AND id <= ?", domain.NewOrderID(sale, afterNumber), domain.NewOrderID(sale, domain.MaxEventNumber))
}

// Order returns an order by id.
func (r Reader) Order(id domain.OrderID) (*domain.Order, error) {
	return one[domain.Order](r.db.Where("id = ?", id), "order")
}

// OrdersByID returns those of the orders that exist.
func (r Reader) OrdersByID(ids []domain.OrderID) ([]*domain.Order, error) {
	return allIn[*domain.Order](r, ids, func(some []domain.OrderID) *gorm.DB { return r.db.Where("id IN ?", some).Order("id") })
}

// Orders lists orders: the newest sale's first, and in each the newest first.
func (r Reader) Orders(filter OrderFilter, page domain.Page) ([]*domain.Order, error) {
	query := r.db
	if filter.SaleID != 0 {
		query = inSale(query, filter.SaleID, 0)
	}
	if filter.UserID != 0 {
		query = query.Where("user_id = ?", filter.UserID)
	}
	if filter.Status != "" {
		query = query.Where("status = ?", filter.Status)
	}
	if filter.Search != "" {
		found, err := r.searchOrders(strings.TrimSpace(filter.Search))
		if err != nil {
			return nil, err
		}
		query = query.Where("id IN ?", append(found, domain.ParseOrderID(filter.Search)))
	}
	return all[*domain.Order](newestFirst(query, page))
}

// searchOrders looks in one index after another, which one condition with OR
// would not.
func (r Reader) searchOrders(text string) ([]domain.OrderID, error) {
	const maxFound = 5000
	email, _ := domain.NormalEmail("", text) // What is no email finds none.
	return scan[domain.OrderID](r, `
		SELECT o.id FROM users u JOIN orders o ON o.user_id = u.id WHERE u.email = @email
		UNION SELECT order_id FROM checkouts WHERE email = @email AND email <> ''
		UNION SELECT order_id FROM payments WHERE id = @id
		UNION SELECT order_id FROM payments WHERE session = @text AND session <> ''
		UNION SELECT order_id FROM payments WHERE reference = @text AND reference <> '' LIMIT @most`,
		map[string]any{"email": email, "id": domain.ParseID(text), "text": text, "most": maxFound})
}

// DueOrderIDs lists the held orders whose holds ended first, by a time.
func (r Reader) DueOrderIDs(now domain.Time, limit int) ([]domain.OrderID, error) {
	return scan[domain.OrderID](r, "SELECT id FROM orders WHERE status = ? AND expires_at <= ? ORDER BY expires_at LIMIT ?", domain.OrderHeld, now, limit)
}

// OwnOrder returns an order if it is this shopper's. Another's does not exist.
func (r Reader) OwnOrder(owner domain.ID, id domain.OrderID) (*domain.Order, error) {
	return one[domain.Order](r.db.Where("id = ? AND user_id = ?", id, owner), "order")
}

// OrdersOf returns these shoppers' orders in a sale, live or not.
func (r Reader) OrdersOf(sale domain.ID, users []domain.ID) ([]*domain.Order, error) {
	return allIn[*domain.Order](r, users, func(some []domain.ID) *gorm.DB {
		return r.db.Where("user_id IN ? AND sale_id = ?", some, sale)
	})
}

// OrdersByShopper is OrdersOf, sorted by who made them.
func (r Reader) OrdersByShopper(sale domain.ID, users []domain.ID) (map[domain.ID][]*domain.Order, error) {
	orders, err := r.OrdersOf(sale, users)
	return group(orders, func(o *domain.Order) domain.ID { return o.UserID }), err
}

// Buyer is who made an order.
type Buyer struct {
	ID     domain.OrderID
	UserID domain.ID
}

// Buyers lists who ordered in a sale after an event's number, oldest first.
func (r Reader) Buyers(sale domain.ID, page domain.Page) ([]Buyer, error) {
	return all[Buyer](inSale(r.db.Table("orders").Select("id, user_id"), sale, page.After).Order("id").Limit(page.Limit))
}

// InsertOrders adds live orders. A shopper's second one gives ErrDuplicate.
func (tx *Tx) InsertOrders(orders []*domain.Order) error {
	const columns = "id, sale_id, user_id, variant_id, quantity, unit_price, subtotal, total, status, live, idempotency_key, created_at, expires_at"
	return insertAll(tx, "orders", columns, orders, func(args []any, o *domain.Order) []any {
		return append(args, int64(o.ID), int64(o.SaleID), int64(o.UserID), int64(o.VariantID), o.Quantity, o.UnitPrice,
			o.Subtotal, o.Total, string(o.Status), int64(1), orNull(o.IdempotencyKey), int64(o.CreatedAt), int64(o.ExpiresAt))
	})
}

// MoveOrders sets the status of orders in a locked sale, and whether they have
// their units. It fails unless every one of them has the old status.
func (tx *Tx) MoveOrders(orders []domain.OrderID, from, to domain.OrderStatus, live bool) error {
	for some := range slices.Chunk(orders, tx.store.dialect.maxValues) {
		// A plain "status = ?" lets the planner walk every held order by that index.
		result := tx.db.Exec("UPDATE orders SET status = ?, live = NULLIF(?, 0) WHERE id IN ? AND NULLIF(status, ?) IS NULL", to, live, some, from)
		if result.Error != nil {
			return result.Error
		}
		if result.RowsAffected != int64(len(some)) {
			return fmt.Errorf("only %d of %d orders were %s", result.RowsAffected, len(some), from)
		}
	}
	return nil
}

// ShiftExpiries moves the holds of orders in a locked sale by some milliseconds.
func (tx *Tx) ShiftExpiries(orders []domain.OrderID, millis int64) error {
	return tx.execIn(orders, "UPDATE orders SET expires_at = expires_at + ? WHERE id IN ?", millis)
}

// execIn runs a statement whose last value is a list of orders, a statement's
// worth at a time.
func (tx *Tx) execIn(orders []domain.OrderID, statement string, args ...any) error {
	for some := range slices.Chunk(orders, tx.store.dialect.maxValues) {
		if err := tx.db.Exec(statement, append(slices.Clip(args), some)...).Error; err != nil {
			return err
		}
	}
	return nil
}

// HasHeldOrders reports whether any order of a sale is waiting to be paid.
func (r Reader) HasHeldOrders(sale domain.ID) (bool, error) {
	orders, err := r.Orders(OrderFilter{SaleID: sale, Status: domain.OrderHeld}, domain.Page{Limit: 1})
	return len(orders) > 0, err
}
