package ledger

import (
	"context"

	"seckill/domain"
)

// Each of these steps in the removal of test shoppers is one transaction, and may be repeated.

// BarTests makes a sale refuse new orders from the test shoppers up to an id.
func (l *Ledger) BarTests(ctx context.Context, sale, through domain.ID) error {
	return l.Edit(ctx, sale, Command{Apply: func(tx *Tx) error {
		tx.Sale.TestsThrough = max(tx.Sale.TestsThrough, through)
		return nil
	}}, nil)
}

// RemoveEntries takes shoppers out of a waiting room or a draw, and records the events if it took any. Once a
// room has given out its places, or a draw's entries have closed, those places or the proof depend on every entry,
// so all of them stay.
func (l *Ledger) RemoveEntries(ctx context.Context, sale domain.ID, users []domain.ID, events ...domain.EventType) error {
	return l.Edit(ctx, sale, Command{Needs: Needs{Entrants: users}, Apply: func(tx *Tx) error {
		if tx.Sale.EntriesClosed || tx.Sale.RoomAt(tx.Now).Started || len(tx.entries) == 0 {
			return nil
		}
		for _, entry := range tx.entries {
			tx.changes.RemovedEntries = append(tx.changes.RemovedEntries, entry.Number)
		}
		tx.Sale.Entries -= int64(len(tx.entries))
		tx.Sale.RemovedEntries += int64(len(tx.entries))
		for _, event := range events {
			tx.Record(event, nil, nil)
		}
		return nil
	}}, nil)
}

// Removal is what became of some test shoppers' orders.
type Removal struct {
	Orders, Units int64
	// Kept are the orders that stay, as the record of real money.
	Kept []domain.OrderID
}

// RemoveOrders deletes orders of test shoppers, and gives their units back.
func (l *Ledger) RemoveOrders(ctx context.Context, sale domain.ID, orders []domain.OrderID) (removal Removal, err error) {
	err = l.Edit(ctx, sale, Command{Needs: Needs{Orders: orders}, Apply: func(tx *Tx) error {
		removal = Removal{}
		for _, order := range tx.stored {
			if order.HasRealMoney() {
				removal.Kept = append(removal.Kept, order.ID)
				continue
			}
			units, err := tx.remove(order)
			if err != nil {
				return err
			}
			removal.Orders++
			removal.Units += units
		}
		if removal.Units > 0 {
			tx.Sale.SoldOutAt = 0 // Without the test orders, it has not sold out.
		}
		if removal.Orders > 0 {
			tx.Record(domain.EventTestsRemoved, nil, &domain.Detail{Quantity: removal.Units})
		}
		return nil
	}}, nil)
	return removal, err
}

func (tx *Tx) remove(order *domain.OrderView) (units int64, err error) {
	item, err := tx.Sale.Item(order.VariantID)
	if err != nil {
		return 0, err
	}
	if order.Live {
		units = order.Quantity - order.Returned
		tx.addStock(item, units)
	}
	tx.changes.RemovedOrders = append(tx.changes.RemovedOrders, order.ID)
	for _, payment := range order.Payments {
		tx.changes.RemovedPayments = append(tx.changes.RemovedPayments, payment.ID)
	}
	return units, nil
}
