// Package ledger is the one way to change a sale, its stock or its orders.
//
// A change is a Command: the rows that it needs, and a pure function that works on
// them through a Tx. Each sale has a lane, which takes the commands that are waiting
// through one transaction (a group commit). The ledger loads the rows, numbers the
// events and saves what has changed, so a command can neither reach the database
// nor forget a write.
package ledger

import (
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
	// A lane holds only cached data, so an idle one can be dropped.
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
	// Orders are loaded with their addresses and payments. A command that names any goes ahead of the
	// crowd's commands.
	Orders []domain.OrderID
	// Siblings also loads the live orders that the shoppers of Orders have in the sale.
	Siblings bool
	// Address loads the orders that go to its household, in a sale with OnePerAddress.
	Address *domain.Address
	// Each of these names a shopper, to load their orders, their entry or their place on the waitlist.
	OrdersOf, EntryOf, WaitlistPlaceOf domain.ID
	// Placing, if set, is the one order that the command may place for OrdersOf. Their earlier orders are then
	// loaded only if they could refuse it, or be the order that it retries.
	Placing *domain.OrderRequest
	// Entrants names several shoppers whose entries are loaded.
	Entrants []domain.ID
	// Draw loads the sale's draw.
	Draw bool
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
	// ChecksDue fires when a commit has asked for a payment to be checked at once.
	ChecksDue job.Trigger
	// OnStock, if set before the first command, hears of each commit that changes the units that a sale has left.
	OnStock func(sale domain.ID, before, after int64)

	laneMetrics
}

// New returns the ledger.
func New(store *repository.Store, layers *cache.Layers, shop domain.Shop, rush *slots.Rush, metrics prometheus.Registerer) *Ledger {
	l := &Ledger{
		store:     store,
		layers:    layers,
		shop:      shop,
		rush:      rush,
		ChecksDue: job.NewTrigger(),
		lanes: memo.New(&otter.Options[domain.ID, *lane]{
			MaximumSize:      maxLanes,
			ExpiryCalculator: otter.ExpiryAccessing[domain.ID, *lane](laneIdleLife),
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

// Do runs a command on its sale's lane, and returns once its outcome is on disk. If the context carries an entry for
// the staff log, that commits with it.
func (l *Ledger) Do(ctx context.Context, sale domain.ID, command Command) error {
	queue := l.lane(sale).queue
	p := &pending{Command: command, action: domain.ActionOf(ctx), ctx: ctx, arrived: time.Now()}
	enqueue := queue.Do
	if len(command.Orders) > 0 {
		enqueue = queue.DoFirst
	}
	l.depth.Inc()
	defer l.depth.Dec()
	if err := enqueue(p); err != nil {
		return err
	}
	return p.err
}

// ChangeOrder is Do for a command on one order. It returns the order as its batch left it.
func (l *Ledger) ChangeOrder(
	ctx context.Context, actor domain.Actor, id domain.OrderID, apply func(*Tx, *domain.OrderView) error,
) (*domain.OrderView, error) {
	return l.changeOrder(ctx, actor, Needs{Orders: []domain.OrderID{id}}, apply)
}

// ChangeParcel is ChangeOrder for a command that also needs the order's siblings.
func (l *Ledger) ChangeParcel(
	ctx context.Context, actor domain.Actor, id domain.OrderID, apply func(*Tx, *domain.OrderView) error,
) (*domain.OrderView, error) {
	return l.changeOrder(ctx, actor, Needs{Orders: []domain.OrderID{id}, Siblings: true}, apply)
}

func (l *Ledger) changeOrder(
	ctx context.Context, actor domain.Actor, needs Needs, apply func(*Tx, *domain.OrderView) error,
) (order *domain.OrderView, err error) {
	id := needs.Orders[0]
	err = l.Do(ctx, id.Sale(), Command{Needs: needs, Apply: func(tx *Tx) (err error) {
		order, err = tx.Order(actor, id)
		if err != nil {
			return err
		}
		return apply(tx, order)
	}})
	if domain.CodeOf(err) == domain.NotFound {
		return nil, domain.Missing("order") // The same answer for a missing sale keeps hidden sales secret.
	}
	return order, err
}

// Edit runs a rare command off the lane, in a transaction of its own. If before is set, it runs first in
// that transaction, and can take other locks. A sale's edits run one at a time, so they hold one
// connection however many are waiting.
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
	p := &pending{Command: command}
	tx, err := l.decide(outer.Reader, sale, &buyers{}, []*pending{p})
	if err != nil {
		return err
	}
	if p.err != nil {
		return p.err
	}
	_, err = l.save(outer, tx)
	return err
}
