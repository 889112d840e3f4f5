package ledger

import (
	"context"

	"seckill/domain"
	"seckill/repository"
)

// Each of these steps in the removal of test shoppers is one transaction, and may be repeated.

// BarTests makes a sale refuse new orders from the test shoppers up to an id.
func (l *Ledger) BarTests(ctx context.Context, sale, through domain.ID) error {
	return l.Edit(ctx, sale, Command{Apply: func(tx *Tx) error {
		tx.Sale.TestsThrough = max(tx.Sale.TestsThrough, through)
		return nil
	}}, nil)
}

// RemoveClaims takes the barred test shoppers out of one page of an item's line.
// It returns the position at which the next page starts, or 0 after the last.
func (l *Ledger) RemoveClaims(ctx context.Context, sale, variant domain.ID, page domain.Page) (next int64, err error) {
	var claims []*domain.Claim
	err = l.Edit(ctx, sale, Command{Apply: func(tx *Tx) error {
		item, err := tx.Sale.Item(variant)
		if err == nil && len(claims) > 0 {
			tx.changes.DroppedClaims = claims
			tx.countWaiting(item, -int64(len(claims)))
		}
		return err
	}}, func(outer *repository.Tx) error {
		locked, err := outer.LockSale(sale)
		if err == nil {
			claims, next, err = outer.ClaimsOfTests(locked, variant, locked.TestsThrough, page)
		}
		return err
	})
	return next, err
}

// RemoveEntries takes test shoppers out of a waiting room or a draw. Once a draw's
// entries have closed, its proof depends on every one of them, so they stay.
func (l *Ledger) RemoveEntries(ctx context.Context, sale domain.ID, users []domain.ID) error {
	return l.Edit(ctx, sale, Command{Needs: Needs{Entrants: users}, Apply: func(tx *Tx) error {
		if tx.Sale.EntriesClosed || len(tx.entries) == 0 {
			return nil
		}
		for _, entry := range tx.entries {
			tx.changes.RemovedEntries = append(tx.changes.RemovedEntries, entry.Number)
		}
		tx.Sale.Entries -= int64(len(tx.entries))
		tx.Sale.RemovedEntries += int64(len(tx.entries))
		tx.Record(domain.EventTestsRemoved, nil, nil)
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
