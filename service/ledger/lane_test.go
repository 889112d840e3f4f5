package ledger_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"seckill/domain"
	"seckill/internal/testkit"
	"seckill/repository"
	"seckill/service/ledger"
	"seckill/service/order"
	"seckill/service/payment"
	"seckill/service/sale"
)

const crowd = 8

// step is one request, to the shop and to the model.
type step struct {
	name     string
	isWinner bool
	real     func() error
	model    func() domain.Code
}

// trial is one seed's sale.
type trial struct {
	*rig
	dice  *rand.Rand
	sale  *domain.Sale
	model *model
	ids   []domain.OrderID
}

func only[T any](_ T, err error) error { return err }

func (r *trial) crowdStep(in *instance) step {
	ctx, m, id := r.t.Context(), r.model, r.sale.ID
	user, item := domain.ID(1+r.dice.IntN(crowd)), r.dice.IntN(len(productOf))
	variant := r.sale.Items[item].VariantID
	switch r.dice.IntN(8) {
	case 0, 1:
		return step{"wait", false, func() error { return only(in.waitlists.Join(ctx, admitted(id, user), variant)) }, func() domain.Code { return m.wait(user, item) }}
	case 2:
		return step{"leave", false, func() error { return in.waitlists.Leave(ctx, id, user) }, func() domain.Code { return m.leave(user) }}
	case 3:
		return step{"join", false, func() error { return in.join(ctx, id, user) }, func() domain.Code {
			m.joined[user] = true
			return ""
		}}
	}
	// Every press has a key, since one without may be refused on a copy that is a second old.
	request := order.Purchase{VariantID: variant, Quantity: 1 + r.dice.Int64N(9)/4, Key: fmt.Append(nil, r.dice.IntN(8))}
	return step{"buy", false, func() error { return only(in.orders.Buy(ctx, admitted(id, user), request)) },
		func() domain.Code { return m.buy(user, item, request.Quantity, string(request.Key)) }}
}

func (r *trial) winnerStep(in *instance) step {
	n := max(r.dice.IntN(len(r.ids)), r.dice.IntN(len(r.ids)))
	ctx, m, id, o, restock := r.t.Context(), r.model, r.ids[n], r.model.orders[n], r.dice.IntN(2) == 0
	owner, staff, stranger := domain.AsShopper(o.user), domain.AsShop(), []domain.Actor{{}, domain.AsShopper(o.user + 1)}[r.dice.IntN(2)]
	steps := []step{
		{"check out", true, func() error { return only(in.orders.CheckOut(ctx, owner, id, address())) }, func() domain.Code { return m.checkOut(o) }},
		{"pay", true, func() error { return only(in.payments.Start(ctx, owner, id, payment.BankTransfer)) }, func() domain.Code { return m.startTransfer(o) }},
		{"mark paid", true, func() error { return only(in.payments.MarkPaid(ctx, staff, id, nil)) }, func() domain.Code { return m.markPaid(o) }},
		{"cancel", true, func() error { return only(in.orders.Cancel(ctx, owner, id)) }, func() domain.Code { return m.cancel(o) }},
		{"cancel another's", true, func() error { return only(in.orders.Cancel(ctx, stranger, id)) }, func() domain.Code { return domain.NotFound }},
		{"refund", true, func() error {
			return only(in.payments.Refund(ctx, staff, id, payment.RefundRequest{Restock: restock}, nil))
		},
			func() domain.Code { return m.refund(o, restock) }},
		{"ship", true, func() error { return only(in.orders.Ship(ctx, staff, id, order.Tracking{TrackingNumber: "1"})) }, func() domain.Code { return m.ship(o) }},
		{"expire", true, func() error { return in.orders.ExpiryJob().Run(ctx) }, m.expire},
	}
	return steps[r.dice.IntN(len(steps))]
}

// batch sends mixed requests through one instance's lane, and notes what they were answered.
func (r *trial) batch(seen map[string]bool) {
	in := r.instances[r.dice.IntN(4)/3]
	steps, requests := make([]step, 1+r.dice.IntN(12)), []func() error{}
	for i := range steps {
		if steps[i] = r.crowdStep(in); len(r.ids) > 0 && r.dice.IntN(2) == 0 {
			steps[i] = r.winnerStep(in)
		}
		requests = append(requests, steps[i].real)
	}
	errs := in.inOneBatch(r.t.Context(), r.sale.ID, requests...)
	for _, winners := range []bool{true, false} {
		for i, s := range steps {
			if s.isWinner != winners {
				continue
			}
			want, got := s.model(), domain.CodeOf(errs[i])
			// Asking again for a place reads it after the batch, which may have served it.
			if got != want && (s.name != "wait" || want != "" || got != domain.NotFound) {
				r.t.Fatalf("step %d, %s: got %q (%v), want %q", i, s.name, got, errs[i], want)
			}
			seen[s.name+" "+string(want)] = true
		}
	}
	r.model.offer()
}

// compare sets what is stored beside the notebook.
func (r *trial) compare() {
	in, m := r.instances[0], r.model
	stored, err := in.orders.List(r.t.Context(), domain.AsShop(), order.Filter{SaleID: r.sale.ID}, domain.Page{Limit: 100})
	testkit.Must(r.t, err)
	sale, err := in.sales.Get(r.t.Context(), r.sale.ID)
	testkit.Must(r.t, err)
	got, want := fmt.Sprintln(sale.Entries), fmt.Sprintln(len(m.joined))
	for i, item := range sale.Items {
		got, want = got+fmt.Sprintln(item.Stock, item.Waiting), want+fmt.Sprintln(m.stock[i], len(m.waiting[i]))
	}
	r.ids = nil
	for _, o := range slices.Backward(stored) {
		r.ids = append(r.ids, o.ID)
		got += fmt.Sprintln(o.UserID, o.VariantID, o.Total, o.Status, o.Live, o.Address != nil, o.ExpiresAt, len(o.Payments) > 0)
	}
	for _, o := range m.orders {
		want += fmt.Sprintln(o.user, sale.Items[o.item].VariantID, o.quantity*price, o.status, o.live, o.addressed, o.expires, o.started || o.paid)
	}
	if got != want {
		r.t.Fatalf("stored:\n%swant:\n%s", got, want)
	}
}

func TestMixedBatchesEqualServingOneByOne(t *testing.T) {
	t.Parallel()
	onEachDatabase(t, func(t *testing.T, r *rig) {
		r.shoppers(crowd)
		seen := map[string]bool{}
		for seed := range uint64(40) {
			t.Log("seed", seed)
			dice := rand.New(rand.NewPCG(seed, 0))
			m := &model{maxOrders: 1 + int(seed%2), joined: map[domain.ID]bool{}}
			for i := range m.stock {
				m.stock[i] = 1 + dice.Int64N(3)
			}
			run := &trial{rig: r, dice: dice, model: m, sale: r.newSaleOf(m.stock[:2], m.stock[2:3], m.stock[3:])}
			testkit.Must(t, only(r.instances[0].sales.Edit(t.Context(), run.sale.ID, sale.Edit{Rules: sale.Rules{MaxOrders: new(int64(m.maxOrders))}})))
			for range 20 {
				m.now = domain.Time(r.clock.Add(dice.Int64N(40_000)))
				run.batch(seen)
				if sales := r.instances[dice.IntN(2)].sales; m.paused {
					testkit.Must(t, only(sales.Resume(t.Context(), run.sale.ID)))
					m.paused = false
					m.offer()
				} else if dice.IntN(10) == 0 {
					testkit.Must(t, only(sales.Pause(t.Context(), run.sale.ID)))
					m.paused = true
				}
				run.compare()
			}
			// A later seed's expiry must find no hold here, or on SQLite it would wait for that seed's stopped lane.
			testkit.Must(t, only(r.instances[0].sales.End(t.Context(), run.sale.ID)))
			r.clock.Add(time.Hour.Milliseconds())
			testkit.Must(t, r.instances[0].orders.ExpiryJob().Run(t.Context()))
		}
		const kindsOfAnswer = 29
		testkit.Equal(t, fmt.Sprint("kinds of answer among ", seen), len(seen), kindsOfAnswer)
	})
}

func TestOneBadCommandFailsAlone(t *testing.T) {
	t.Parallel()
	onEachDatabase(t, func(t *testing.T, r *rig) {
		r.shoppers(6)
		in, ctx, id := r.instances[0], t.Context(), r.newSale(10).ID
		held, err := in.buy(ctx, id, 1)
		testkit.Must(t, err)
		placeThen := func(user domain.ID, end func() error) func() error {
			return func() error {
				return in.ledger.Do(ctx, id, ledger.Command{Apply: func(tx *ledger.Tx) error {
					return cmp.Or(only(tx.PlaceOrder(domain.OrderRequest{UserID: user, Quantity: 1})), end())
				}})
			}
		}

		errs := in.inOneBatch(ctx, id,
			func() error { return only(in.buy(ctx, id, 2)) },
			placeThen(3, func() error { return domain.Busy() }),
			placeThen(4, func() error { panic("a bug") }),
			// It did not ask for the shopper's orders, so only the unique index stops it.
			placeThen(1, func() error { return nil }),
			func() error { return only(in.orders.CheckOut(ctx, domain.AsShopper(1), held.ID, address())) },
			func() error { return only(in.buy(ctx, id, 5)) },
		)

		var codes []domain.Code
		for _, err := range errs {
			codes = append(codes, domain.CodeOf(err))
		}
		testkit.Equal(t, "codes", codes, []domain.Code{"", domain.Overloaded, domain.Internal, domain.Internal, "", ""})
		testkit.Equal(t, "the index refused", errors.Is(errs[3], repository.ErrDuplicate), true)
		sale, err := in.sales.Get(ctx, id)
		testkit.Must(t, err)
		testkit.Equal(t, "units left", sale.Items[0].Stock, 7)
	})
}

func TestWinnersGoBeforeACrowdThatFillsTheLane(t *testing.T) {
	t.Parallel()
	onEachDatabase(t, func(t *testing.T, r *rig) {
		r.shoppers(1)
		in, ctx, id := r.instances[0], t.Context(), r.newSale(1).ID
		held, err := in.buy(ctx, id, 1)
		testkit.Must(t, err)
		var served atomic.Int64
		var servedFirst int64
		press := func() error {
			return in.ledger.Do(ctx, id, ledger.Command{Needs: ledger.Needs{MayBeStale: true}, Apply: func(*ledger.Tx) error {
				served.Add(1)
				return nil
			}})
		}
		const places = 16 * 512
		requests := append(slices.Repeat([]func() error{press}, places+1), func() error {
			return only(in.ledger.ChangeOrder(ctx, domain.AsShopper(1), held.ID, func(tx *ledger.Tx, order *domain.OrderView) error {
				servedFirst = served.Load()
				return tx.Move(order, domain.OrderCancelled, nil)
			}))
		})

		errs := in.inOneBatch(ctx, id, requests...)

		testkit.Equal(t, "the press past the lane's places", domain.CodeOf(errs[places]), domain.Overloaded)
		testkit.Must(t, errs[places+1])
		testkit.Equal(t, "presses served before the winner", servedFirst, 0)
	})
}

func TestALockedSaleHoldsTwoConnectionsAndNoOtherSale(t *testing.T) {
	r := mysqlRig(t)
	const each = 30
	r.shoppers(each)
	in, ctx, stuck, other := r.instances[0], t.Context(), r.newSale(each).ID, r.newSale(1).ID
	var held []*domain.Order
	for user := range domain.ID(each) {
		order, err := in.buy(ctx, stuck, user+1)
		testkit.Must(t, err)
		held = append(held, order)
	}
	lock, err := r.db.BeginTx(ctx, nil)
	testkit.Must(t, err)
	testkit.Must(t, only(lock.Exec("UPDATE sales SET version = version WHERE id = ?", stuck)))
	waiters := func() (n int) {
		testkit.Must(t, r.db.QueryRow(`SELECT COUNT(*) FROM information_schema.processlist
			WHERE db = DATABASE() AND id <> CONNECTION_ID() AND info LIKE '%sales%'`).Scan(&n))
		return n
	}

	var waiting sync.WaitGroup
	for _, order := range held {
		waiting.Go(func() { _, _ = in.orders.CheckOut(ctx, domain.AsShopper(order.UserID), order.ID, address()) })
		waiting.Go(func() { _, _ = in.sales.Pause(ctx, stuck) })
	}
	testkit.Eventually(t, "the lane and an edit wait for the lock", func() bool { return waiters() >= 2 })

	testkit.Must(t, only(in.buy(ctx, other, 1)))
	testkit.Equal(t, "connections that wait", waiters() <= 2, true)
	testkit.Must(t, lock.Rollback())
	waiting.Wait()
}
