package ledger

import (
	"fmt"
	"runtime/debug"
	"slices"

	"seckill/domain"
	"seckill/repository"
)

// Tx is a sale as one batch works on it, in memory. Its methods are all that a command can do.
type Tx struct {
	// Sale has its items. A command may edit its rules and prices, and the ledger saves them.
	Sale *domain.Sale
	// Draw is set for a command that needs it, and saved with the sale.
	Draw *domain.Draw
	// Now is the instant of the whole batch.
	Now domain.Time

	ledger *Ledger
	// These hold the loaded rows, as the commands so far have left them.
	orders   map[domain.OrderID]*domain.OrderView
	ordersOf map[domain.ID][]*domain.Order
	entries  map[domain.ID]*domain.Entry
	places   map[domain.ID]*domain.Claim
	// siblings lists each shopper's loaded orders, if a command has asked for siblings.
	siblings map[domain.ID][]domain.OrderID
	// turns are the wishes that the batch decides, from the places up to turnsThrough. isServing says that it
	// moves the line on, and isBehind that others who have been let in must wait for a later batch.
	turns               []*domain.Turn
	turnsThrough        int64
	isServing, isBehind bool
	households          households
	// stored holds the loaded orders as they were before the batch.
	stored []*domain.OrderView

	changes repository.SaleChanges
	applied []*pending
	// undo is the undo log of the command that is running.
	undo []func()
	// mustBeCurrent says that some command must not be answered from a stale copy of the sale.
	mustBeCurrent bool
}

// decide loads the rows that a batch needs, and applies its commands in order.
func (l *Ledger) decide(read repository.Reader, sale *domain.Sale, buyers *buyers, commands []*pending) (*Tx, error) {
	tx := l.begin(sale)
	for _, p := range commands {
		if p.isAbandoned() {
			p.err = domain.Busy()
		} else {
			tx.applied = append(tx.applied, p)
		}
	}
	if err := tx.load(read, buyers); err != nil {
		return nil, fmt.Errorf("loading a batch of sale %s: %w", sale.ID, err)
	}
	tx.serveTurns()
	for _, p := range tx.applied {
		p.err = tx.apply(p.Command)
		if p.err == nil && p.action != nil {
			tx.changes.Actions = append(tx.changes.Actions, p.action)
		}
	}
	tx.Sale.Room = tx.Sale.RoomAt(tx.Now) // An edit may have put off the start.
	tx.collectChanges()
	return tx, nil
}

func (l *Ledger) begin(sale *domain.Sale) *Tx {
	tx := &Tx{
		Sale:     sale.Clone(),
		Now:      l.store.Now(),
		ledger:   l,
		orders:   map[domain.OrderID]*domain.OrderView{},
		ordersOf: map[domain.ID][]*domain.Order{},
		entries:  map[domain.ID]*domain.Entry{},
		places:   map[domain.ID]*domain.Claim{},
	}
	// Advance admissions at the old rate, before an edit can change it.
	tx.Sale.Room = sale.RoomAt(tx.Now)
	tx.changes = repository.SaleChanges{
		Before:       sale,
		After:        tx.Sale,
		Holds:        map[domain.OrderID]domain.Time{},
		ConfirmBy:    map[domain.OrderID]domain.Time{},
		Returned:     map[domain.OrderID]int64{},
		VariantStock: map[domain.ID]int64{},
	}
	return tx
}

// apply runs one command. One that fails, or panics, leaves no trace.
func (tx *Tx) apply(command Command) (err error) {
	sale, changes := *tx.Sale, tx.changes
	tx.undo = tx.undo[:0]
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a command: %v\n%s", cause, debug.Stack())
		}
		if err != nil {
			*tx.Sale, tx.changes = sale, changes
			for _, undo := range slices.Backward(tx.undo) {
				undo()
			}
		}
	}()
	return command.Apply(tx)
}

// saveForUndo adds a value to the undo log, before the running command changes it.
func saveForUndo[T any](tx *Tx, value *T) {
	old := *value
	tx.undo = append(tx.undo, func() { *value = old })
}

// putWithUndo sets a key of a map, and adds the key's old state to the undo log.
func putWithUndo[K comparable, V any](tx *Tx, values map[K]V, key K, value V) {
	old, found := values[key]
	values[key] = value
	tx.undo = append(tx.undo, func() {
		values[key] = old
		if !found {
			delete(values, key)
		}
	})
}

// NewID returns an id for a new payment, refund or dispute.
func (tx *Tx) NewID() domain.ID { return tx.ledger.store.NewID() }

// Record adds the sale's next event, about an order or, with nil, about the sale.
func (tx *Tx) Record(what domain.EventType, order *domain.Order, detail *domain.Detail) {
	tx.Sale.LastEvent++
	event := domain.Event{SaleID: tx.Sale.ID, Number: tx.Sale.LastEvent, Type: what, At: tx.Now, Detail: detail}
	if order != nil {
		event.OrderID, event.UserID = order.ID, order.UserID
		event.Test = order.Test || detail != nil && detail.Test
	}
	tx.changes.Events = append(tx.changes.Events, event)
}
