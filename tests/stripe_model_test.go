package tests

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

const (
	mixes       = 3
	stepsPerMix = 60
	mixShoppers = 12
	mixUnits    = 3
	// ordersEach stays within a shopper's attempts in one sale.
	ordersEach = 3
)

// modelOrder is what an order should be once everything has settled.
type modelOrder struct {
	bill
	shopper *testkit.Client
	status  string
	live    bool
	kept    int
	refunds []string
}

// mix does random things to one sale, and works out what should come of them.
type mix struct {
	stripeShop
	random   *rand.Rand
	sale     testkit.Sale
	shoppers []*testkit.Client
	events   []fakestripe.Event

	left   int
	orders []*modelOrder
}

func TestRandomMixesOfMoneyAndStockFollowTheModel(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		shoppers := shop.Shoppers(mixShoppers)
		for seed := range uint64(mixes) {
			m := &mix{
				stripeShop: shop, random: rand.New(rand.NewPCG(seed, 0)),
				sale: shop.NewSale(Plan{Stock: []int{mixUnits}}), shoppers: shoppers, left: mixUnits,
			}
			steps := []func(){
				m.buy, m.buy, m.buy, m.buy, m.payInTime, m.payInTime, m.payLate, m.payLate,
				m.abandon, m.refund, m.refund, m.restock, m.repeatWebhooks,
			}
			for range stepsPerMix {
				steps[m.random.IntN(len(steps))]()
			}
			t.Logf("seed %d made %d orders", seed, len(m.orders))
			m.repeatWebhooks()
			m.awaitChecks()
			m.compare()
			shop.Run("audit")
		}
	})
}

func (m *mix) compare() {
	for _, order := range m.orders {
		m.await(order)
		testkit.Equal(m.t, "money kept of "+order.ID, m.atStripe(order.bill).Kept(), order.kept)
	}
	testkit.Equal(m.t, "orders", len(m.Orders(m.sale)), len(m.orders))
	testkit.Equal(m.t, "units left", m.Left(m.sale), m.left)
}

// await delivers new webhooks backwards, and waits until an order matches its model.
func (m *mix) await(order *modelOrder) {
	m.t.Helper()
	events := m.stripe.TakeEvents()
	m.events = append(m.events, events...)
	slices.Reverse(events)
	m.deliver(events...)
	m.settle(order.bill, order.status, order.refunds...)
}

func (m *mix) where(fits func(*modelOrder) bool) []*modelOrder {
	return slices.DeleteFunc(slices.Clone(m.orders), func(order *modelOrder) bool { return !fits(order) })
}

// withOne acts on a random order that fits, if there is any, and checks the outcome.
func (m *mix) withOne(fits func(*modelOrder) bool, act func(*modelOrder)) {
	if orders := m.where(fits); len(orders) > 0 {
		order := orders[m.random.IntN(len(orders))]
		act(order)
		m.await(order)
	}
}

func isHeld(order *modelOrder) bool { return order.status == "held" }

func (m *mix) heads() bool { return m.random.IntN(2) == 0 }

func (m *mix) hasLiveOrder(shopper *testkit.Client) bool {
	return len(m.where(func(order *modelOrder) bool { return order.shopper == shopper && order.live })) > 0
}

func (m *mix) buy() {
	if order := m.hold(m.shoppers[m.random.IntN(len(m.shoppers))]); order != nil {
		order.bill = m.pressPay(order.shopper, order.Order)
	}
}

// hold returns nil if the shopper may not order.
func (m *mix) hold(shopper *testkit.Client) *modelOrder {
	switch {
	case len(m.where(func(order *modelOrder) bool { return order.shopper == shopper })) >= ordersEach:
	case m.hasLiveOrder(shopper):
		shopper.Buy(m.sale, nil).Refused("already_ordered")
	case m.left == 0:
		shopper.Buy(m.sale, nil).Refused("sold_out")
	default:
		// A request with a key is never refused on an old verdict.
		held := shopper.WithKey(fmt.Sprint("order-", len(m.orders))).Buy(m.sale, nil).Order()
		order := &modelOrder{bill: bill{Order: shopper.Checkout(held, nil).Order()}, shopper: shopper, status: "held", live: true}
		m.orders, m.left = append(m.orders, order), m.left-1
		return order
	}
	return nil
}

func (m *mix) payInTime() {
	m.withOne(isHeld, func(order *modelOrder) {
		m.pay(order.bill)
		order.status, order.kept = "paid", testkit.SalePrice
	})
}

func (m *mix) abandon() { m.withOne(isHeld, func(order *modelOrder) { m.endHold(order, false) }) }

func (m *mix) endHold(order *modelOrder, isStripeDown bool) {
	if m.heads() {
		order.status = "cancelled"
		order.shopper.Cancel(order.Order).Want(http.StatusOK)
	} else {
		order.status = "expired"
		m.Exec("UPDATE orders SET expires_at = created_at WHERE sale_id = ? AND user_id = ? AND status = 'held'", m.sale.ID, order.UserID)
		if isStripeDown {
			m.outwait(order.bill)
		}
	}
	m.AwaitStatus(order.Order, order.status)
	order.live, m.left = false, m.left+1
}

// payLate pays after the hold has ended, and after anyone may have ordered.
func (m *mix) payLate() {
	m.withOne(isHeld, func(order *modelOrder) {
		m.stripe.GoDown()
		m.endHold(order, true)
		next := order.shopper
		if m.heads() {
			next = m.shoppers[m.random.IntN(len(m.shoppers))]
		}
		var rival *modelOrder
		if m.heads() {
			rival = m.hold(next)
		}
		m.pay(order.bill)
		m.stripe.Recover()
		if rival != nil {
			rival.bill = m.pressPay(rival.shopper, rival.Order)
		}

		if order.status == "expired" && m.left > 0 && !m.hasLiveOrder(order.shopper) {
			order.status, order.live, order.kept, m.left = "paid", true, testkit.SalePrice, m.left-1
		} else {
			order.status, order.refunds = "refunded", []string{"1999 late_payment succeeded"}
		}
	})
}

func (m *mix) refund() {
	m.withOne(func(order *modelOrder) bool { return order.status == "paid" }, func(order *modelOrder) {
		amount, reason, restock := order.kept, "staff", false
		if m.heads() {
			amount = 1 + m.random.IntN(order.kept)
		}
		if m.random.IntN(3) == 0 {
			reason = "provider"
			m.stripe.RefundInDashboard(order.session, amount)
		} else {
			restock = m.heads()
			requestRefund(m.Shop, order.Order, JSON{"amount": amount, "restock": restock}).Want(http.StatusCreated)
		}

		order.kept, order.refunds = order.kept-amount, append(order.refunds, fmt.Sprint(amount, " ", reason, " succeeded"))
		if restock || order.kept == 0 {
			order.status = "refunded"
		}
		if restock {
			order.live, m.left = false, m.left+1
		}
	})
}

// restock takes an order's unit back, with whatever is left of its money.
func (m *mix) restock() {
	m.withOne(func(order *modelOrder) bool { return order.live && !isHeld(order) }, func(order *modelOrder) {
		requestRefund(m.Shop, order.Order, JSON{"restock": true}).Want(http.StatusCreated)
		if order.kept > 0 {
			order.refunds = append(order.refunds, fmt.Sprint(order.kept, " staff succeeded"))
		}
		order.status, order.kept, order.live, m.left = "refunded", 0, false, m.left+1
	})
}

func (m *mix) repeatWebhooks() {
	answers := testkit.Crowd(len(m.events), func(i int) *testkit.Answer { return m.notify(i, m.events[i]) })
	wantOnly(m.t, answers, "204")
}
