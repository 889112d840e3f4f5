package ledger

import (
	"context"
	"slices"

	"seckill/domain"
)

// WriteOrder runs work on an order as it stands under its sale's lock.
func (l *Ledger) WriteOrder(ctx context.Context, id domain.OrderID, work func(*Tx, *domain.Order) error) error {
	return l.Write(ctx, id.Sale(), func(tx *Tx) error {
		order, err := tx.Order(id)
		if err != nil {
			return err
		}
		return work(tx, order)
	})
}

// Move changes an order's status, and leaves its units where they are.
func (tx *Tx) Move(status domain.OrderStatus, order *domain.Order, detail *domain.Detail) error {
	from := order.Status
	order.Status = status
	tx.RecordDetail(status.Event(), order, detail)
	return tx.MoveOrders([]domain.OrderID{order.ID}, from, status, order.Live)
}

// Retake gives an expired order its units again, and reports whether it could:
// the sale must not be closed, the units must be free and unclaimed, and the shopper must
// be neither blocked nor have another live order. The caller then moves the order to its new status.
func (tx *Tx) Retake(order *domain.Order) (bool, error) {
	item, err := tx.Sale.Item(order.VariantID)
	if err != nil || tx.Sale.Closed() || item.Stock < order.Quantity || item.Waiting > 0 && tx.Sale.HonoursClaims(tx.Now) {
		return false, err
	}
	if user, err := tx.User(order.UserID); err != nil || user.Blocked {
		return false, err
	}
	others, err := tx.OrdersOf(tx.Sale.ID, []domain.ID{order.UserID})
	if err != nil || slices.ContainsFunc(others, func(other *domain.Order) bool { return other.Live }) {
		return false, err
	}
	item.Stock -= order.Quantity
	order.Live = true
	return true, nil
}

// ShiftHolds moves the end of held orders' holds by some milliseconds.
func (tx *Tx) ShiftHolds(millis int64, orders ...*domain.Order) error {
	for _, order := range orders {
		order.ExpiresAt += domain.Time(millis)
		tx.RecordDetail(domain.EventHoldExtended, order, &domain.Detail{ExpiresAt: order.ExpiresAt})
	}
	return tx.ShiftExpiries(domain.OrderIDs(orders), millis)
}
