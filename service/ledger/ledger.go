// Package ledger is the one way to change a sale, its stock or its orders.
//
// A change is a Command: the rows that it needs, and a pure function that works on
// them through a Tx. Each sale has a lane, which takes the commands that are waiting
// through one transaction (a group commit). The ledger loads the rows, numbers the
// events and saves what has changed, so a command can neither reach the database
// nor forget a write.
package ledger

import (
	"cmp"
	"context"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/prometheus/client_golang/prometheus"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/internal/memo"
	"seckill/internal/slots"
	"seckill/repository"
	"seckill/repository/kv"
	"seckill/service/cache"
)

const (
	// A lane holds no truth, so an idle one is dropped with its memory.
	maxLanes     = 2048
	laneIdleLife = 5 * time.Minute
)

// Command is one change to a sale.
type Command struct {
	Needs
	// Apply decides in memory. If it returns an error, all that it did is undone. It may
	// run more than once, so it sets its results afresh, and has no other effects.
	Apply func(*Tx) error
}

// Needs names the rows that a command works on, besides the sale and its items.
type Needs struct {
	// Orders come with their addresses and money. A command that has some goes before the crowd's.
	Orders []domain.OrderID
	// These name a shopper whose orders, entry or place on the waitlist are needed.
	OrdersOf, EntryOf, PlaceOf domain.ID
	// Entrants is EntryOf for many.
	Entrants []domain.ID
	Draw     bool
	// MayBeStale lets the command be refused on a copy of the sale that is up to a second old.
	MayBeStale bool
}

// Ledger owns the lanes of one process.
type Ledger struct {
	store  *repository.Store
	layers *cache.Layers
	shop   domain.Shop
	rush   *slots.Rush
	lanes  memo.Cache[domain.ID, *lane]
	// ChecksDue rings when a commit has asked for a payment to be checked at once.
	ChecksDue job.Bell

	laneMetrics
}

// New returns the ledger.
func New(store *repository.Store, layers *cache.Layers, shop domain.Shop, rush *slots.Rush, metrics prometheus.Registerer) *Ledger {
	l := &Ledger{
		store: store, layers: layers, shop: shop, rush: rush, ChecksDue: job.NewBell(),
		lanes: memo.New(&otter.Options[domain.ID, *lane]{
			MaximumSize: maxLanes, ExpiryCalculator: otter.ExpiryAccessing[domain.ID, *lane](laneIdleLife),
		}),
		laneMetrics: newLaneMetrics(metrics),
	}
	layers.Redis.Listen(func(wakeUp kv.WakeUp) {
		if entry, found := l.lanes.GetEntryQuietly(wakeUp.Sale); found {
			entry.Value.woken.Store(true)
		}
	})
	return l
}

func (l *Ledger) lane(sale domain.ID) *lane {
	found, _ := l.lanes.ComputeIfAbsent(sale, func() (*lane, bool) { return newLane(l, sale), false })
	return found
}

// Do runs a command on its sale's lane, and returns once its outcome is on disk.
// The context's entry for the staff log commits with it.
func (l *Ledger) Do(ctx context.Context, sale domain.ID, command Command) error {
	queue, w := l.lane(sale).queue, &waiter{Command: command, action: domain.ActionOf(ctx), ctx: ctx, arrived: time.Now()}
	enqueue := queue.Do
	if len(command.Orders) > 0 {
		enqueue = queue.DoFirst
	}
	l.depth.Inc()
	defer l.depth.Dec()
	if err := enqueue(w); err != nil {
		return err
	}
	return w.err
}

// ChangeOrder is Do for a command on one order. It returns the order as its batch left it.
func (l *Ledger) ChangeOrder(ctx context.Context, actor domain.Actor, id domain.OrderID, apply func(*Tx, *domain.OrderView) error) (order *domain.OrderView, err error) {
	err = l.Do(ctx, id.Sale(), Command{Needs{Orders: []domain.OrderID{id}}, func(tx *Tx) (err error) {
		if order, err = tx.Order(actor, id); err != nil {
			return err
		}
		return apply(tx, order)
	}})
	if domain.CodeOf(err) == domain.NotFound {
		return nil, domain.Missing("order") // Whether its sale exists is not the caller's to learn.
	}
	return order, err
}

// Edit runs a rare command off the lane, in a transaction of its own, which first
// runs before, if that is set. A sale's edits take turns, so however many wait for
// its lock, they hold one connection.
func (l *Ledger) Edit(ctx context.Context, sale domain.ID, command Command, before func(*repository.Tx) error) error {
	turn := l.lane(sale).editing
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return domain.Busy()
	}
	return l.store.InTx(ctx, func(outer *repository.Tx) error {
		if before != nil {
			if err := before(outer); err != nil {
				return err
			}
		}
		return l.Within(outer, sale, command)
	})
}

// Within runs a command in a transaction that has begun, such as the one that makes its sale.
func (l *Ledger) Within(outer *repository.Tx, id domain.ID, command Command) error {
	sale, err := outer.LockSale(id)
	if err != nil {
		return err
	}
	w := &waiter{Command: command}
	tx, err := l.decide(outer.Reader, sale, &buyers{}, []*waiter{w})
	if err = cmp.Or(err, w.err); err != nil {
		return err
	}
	_, err = l.save(outer, tx)
	return err
}
