package repository

import (
	"fmt"
	"slices"

	"gorm.io/gorm"

	"seckill/domain"
)

// OrderFilter narrows a list of orders. A zero field matches every order.
type OrderFilter struct {
	SaleID domain.ID
	UserID domain.ID
	Status domain.OrderStatus
}

// inSale narrows a query to a sale's orders, by their stretch of the primary key.
func inSale(query *gorm.DB, sale domain.ID, afterNumber int64) *gorm.DB {
	return query.Where("id > ? AND id <= ?", domain.NewOrderID(sale, afterNumber), domain.NewOrderID(sale, domain.MaxEventNumber))
}

// Order returns an order by id.
func (r Reader) Order(id domain.OrderID) (*domain.Order, error) {
	return one[domain.Order](r.db.Where("id = ?", id), "order")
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
	return all[*domain.Order](newestFirst(query, page))
}

// OrdersOf returns these shoppers' orders in a sale, live or not.
func (r Reader) OrdersOf(sale domain.ID, users []domain.ID) ([]*domain.Order, error) {
	return allIn[*domain.Order](r, users, func(some []domain.ID) *gorm.DB {
		return r.db.Where("user_id IN ? AND sale_id = ?", some, sale)
	})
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
