// Package ledger is the one way to change a sale, its stock or its orders. It
// locks the sale, lets a service work on it in memory, and then writes the
// moved units, the new orders and the numbered events in that transaction.
package ledger

import (
	"context"
	"maps"
	"slices"

	"seckill/domain"
	"seckill/repository"
	"seckill/repository/kv"
)

// Ledger opens transactions on sales.
type Ledger struct {
	store *repository.Store
	kv    kv.Store
}

// New returns the ledger.
func New(store *repository.Store, shared kv.Store) *Ledger { return &Ledger{store, shared} }

// Tx is a transaction that holds one sale's lock.
type Tx struct {
	*repository.Tx
	// Sale has its items, and follows the changes made through this Tx.
	Sale *domain.Sale
	// Now is when the lock was granted.
	Now domain.Time

	before       []domain.Item
	variantStock map[domain.ID]int64
	orders       []*domain.Order
	events       []domain.Event
	soldOut      bool
}

func newTx(outer *repository.Tx, sale *domain.Sale) *Tx {
	tx := &Tx{Tx: outer, Sale: sale, Now: domain.Now()}
	sale.Door = sale.DoorAt(tx.Now) // Under the rules that held until now.
	tx.begin()
	return tx
}

// Write runs work on a sale in a transaction of its own. What
// repository.Store.InTx says of work holds here too.
func (l *Ledger) Write(ctx context.Context, sale domain.ID, work func(*Tx) error) error {
	return l.store.InTx(ctx, func(tx *repository.Tx) error { return l.Within(tx, sale, work) })
}

// Within runs work on a sale in a transaction that has begun.
func (l *Ledger) Within(outer *repository.Tx, id domain.ID, work func(*Tx) error) error {
	sale, err := outer.LockSale(id)
	if err != nil {
		return err
	}
	tx, first := newTx(outer, sale), sale.LastEvent
	for _, step := range []func(*Tx) error{work, (*Tx).flush, (*Tx).offer} {
		if err := step(tx); err != nil {
			return err
		}
	}
	if sale.LastEvent != first {
		l.announce(tx)
	}
	return nil
}

func (l *Ledger) announce(tx *Tx) {
	tx.AfterCommit(func() { l.kv.Announce(kv.Notice{Sale: tx.Sale.ID}) })
}

// begin notes the items as they are stored, with nothing waiting to be written.
func (tx *Tx) begin() {
	tx.before, tx.variantStock, tx.orders, tx.events, tx.soldOut = nil, map[domain.ID]int64{}, nil, nil, false
	for _, item := range tx.Sale.Items {
		tx.before = append(tx.before, *item)
	}
}

// Record adds the sale's next event, about an order or, with nil, about the
// sale. Every change records one: readers tell by the counter that it happened.
func (tx *Tx) Record(what domain.EventType, order *domain.Order) { tx.RecordDetail(what, order, nil) }

// RecordDetail is Record for an event that has more to say.
func (tx *Tx) RecordDetail(what domain.EventType, order *domain.Order, detail *domain.Detail) {
	tx.Sale.LastEvent++
	event := domain.Event{SaleID: tx.Sale.ID, Number: tx.Sale.LastEvent, Type: what, At: tx.Now, Detail: detail}
	if order != nil {
		event.OrderID, event.UserID = order.ID, order.UserID
	}
	tx.events = append(tx.events, event)
}

func (tx *Tx) flush() error {
	defer tx.begin()
	return tx.Together(func() error {
		if err := tx.AppendEvents(tx.events); err != nil {
			return err
		}
		if err := tx.InsertOrders(tx.orders); err != nil {
			return err
		}
		if tx.soldOut {
			if err := tx.MarkSoldOut(tx.Sale.ID, tx.Now); err != nil {
				return err
			}
		}
		for i, item := range tx.Sale.Items {
			if *item != tx.before[i] {
				if err := tx.UpdateItem(tx.before[i], *item); err != nil {
					return err
				}
			}
		}
		for _, variant := range slices.Sorted(maps.Keys(tx.variantStock)) {
			if err := tx.AddVariantStock(variant, tx.variantStock[variant]); err != nil {
				return err
			}
		}
		return nil
	})
}
