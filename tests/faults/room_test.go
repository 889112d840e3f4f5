package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"seckill/internal/testkit"
)

// Beside each run's sale, a waiting room serves wishes while the fault begins. Each of its products has a scarce
// variant, which is wished for, and a plentiful one, which everyone tries to buy after their turn.
const (
	wishers        = 8
	admitPerSecond = 8
	roomProducts   = 3
	roomMaxOrders  = 2
	wishedUnits    = 2
)

// turn is the transaction in which the shop holds a unit for a wish.
var turn = &step{name: "a wish that is met"}

// wisher is a shopper in the waiting room.
type wisher struct {
	*shopper
	// wishes are products, the most wanted first.
	wishes   []int
	standing testkit.Standing
	// presses holds the final answer to Buy for each product.
	presses testkit.Answers
}

func roomItem(product, variant int) int { return 2*product + variant }

// fillRoom schedules the waiting room, and has each client make wishes in it.
func (r *run) fillRoom(clients []*testkit.Client) {
	r.room = r.NewSale(testkit.Plan{
		Products: roomProducts, Stock: []int{scarce: wishedUnits, plentiful: wishers},
		Rules: testkit.JSON{
			"mode": "queue", "admit_per_second": admitPerSecond, "max_orders": roomMaxOrders,
			"hold_seconds": 3600, "starts_at": time.Now().Add(30 * time.Minute),
		},
	})
	for n, client := range clients {
		dice := rand.New(rand.NewPCG(uint64(r.seed), uint64(-n-1)))
		w := &wisher{wishes: dice.Perm(roomProducts)[:1+dice.IntN(roomProducts)], shopper: &shopper{
			client: client, sale: r.room, key: fmt.Sprint("wisher-", n), instance: n % instances, dice: dice, heard: make(chan struct{}),
		}}
		var items []int
		for _, product := range w.wishes {
			items = append(items, roomItem(product, scarce))
		}
		client.Wish(r.room, items...).Want(http.StatusCreated)
		r.wishers = append(r.wishers, w)
	}
}

// openRoom starts the line moving. Its wishers wait for their turns.
func (r *run) openRoom() {
	r.Edit(r.room, testkit.JSON{"starts_at": time.Now()})
	for _, w := range r.wishers {
		r.shopping.Go(func() { w.shop(r.ctx) })
	}
}

// shop waits for the outcome of the wishes, and then presses Buy for every product.
func (w *wisher) shop(ctx context.Context) {
	for w.standing.Outcome == "" {
		pause(ctx, 2*lookEvery)
		w.retry(ctx, func(s *shopper) *testkit.Answer { return s.via(s.client).Get(s.sale.Path() + "/queue") })
		if !isSuccess(w.last()) || ctx.Err() != nil {
			return
		}
		w.standing = testkit.Read[testkit.Standing](w.last())
	}
	for product := range roomProducts {
		body := testkit.JSON{"variant_id": w.sale.Items[roomItem(product, plentiful)].VariantID, "pass": w.standing.Pass}
		w.retry(ctx, func(s *shopper) *testkit.Answer {
			return s.via(s.client).WithKey(fmt.Sprint(s.key, "-", product)).Buy(s.sale, body)
		})
		w.presses = append(w.presses, w.last())
	}
}

// checkRoom serves the wishes again on paper, in the order of their places.
func (r *run) checkRoom() {
	stored := map[string]string{}
	for _, order := range r.Orders(r.room) {
		stored[order.ID] = order.VariantID
	}
	slices.SortFunc(r.wishers, func(a, b *wisher) int { return a.standing.Place - b.standing.Place })
	left, told := slices.Repeat([]int{wishedUnits}, roomProducts), 0
	for i, w := range r.wishers {
		if len(w.presses) < roomProducts || w.standing.Place != i+1 || slices.ContainsFunc(w.answers, isBug) {
			r.breach("%s should have had the turn of place %d, and has %+v after %v", w.key, i+1, w.standing, w.answers.Tally())
			return
		}
		var has []int
		variant := ""
		if n := slices.IndexFunc(w.wishes, func(product int) bool { return left[product] > 0 }); n >= 0 {
			left[w.wishes[n]]--
			has, variant = []int{w.wishes[n]}, r.room.Items[roomItem(w.wishes[n], scarce)].VariantID
		}
		if stored[w.standing.OrderID] != variant {
			r.breach("the wishes of %s should have got variant %q, and got %q: %+v", w.key, variant, stored[w.standing.OrderID], w.standing)
		}
		told += r.checkPresses(w, has, stored)
	}
	if r.orders += len(stored); len(stored) != told {
		r.breach("the waiting room has %d orders, and its shoppers should have %d", len(stored), told)
	}
}

// checkPresses expects one order of a product at most, and roomMaxOrders in all. It returns the wisher's number of orders.
func (r *run) checkPresses(w *wisher, has []int, stored map[string]string) int {
	for product, press := range w.presses {
		want := "already_ordered"
		if len(has) < roomMaxOrders && !slices.Contains(has, product) {
			want, has = testkit.Created, append(has, product)
		}
		if press.Outcome() != want {
			r.breach("%s should have got %s for product %d: %s", w.key, want, product, press)
		} else if want == testkit.Created && stored[press.Order().ID] != r.room.Items[roomItem(product, plentiful)].VariantID {
			r.breach("%s: %s was told of %s", wrongOrder, w.key, press.Order().ID)
		}
	}
	return len(has)
}
