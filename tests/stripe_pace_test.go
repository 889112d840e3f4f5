package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

func stripeRate(perSecond string) testkit.Option {
	return testkit.Setting("SECKILL_STRIPE_RATE", perSecond)
}

func TestStripeSessionsArePacedForTheWholeShop(t *testing.T) {
	t.Parallel()
	const crowd, perSecond = 30, 4
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{crowd}}), shop.Shoppers(crowd)
		orders := make([]testkit.Order, crowd)
		for i, shopper := range shoppers {
			orders[i] = addressedOrder(shopper, sale)
		}

		began := time.Now()
		answers := testkit.Crowd(crowd, func(i int) *testkit.Answer { return shoppers[i].Pay(orders[i], "stripe") })

		calls, allowed := shop.stripe.Calls(fakestripe.CreateSession), 1+int(perSecond*time.Since(began).Seconds())
		if calls < 1 || calls > allowed {
			t.Errorf("Stripe had %d calls, want 1 to %d", calls, allowed)
		}
		testkit.Equal(t, "answers", answers.Tally(), Tally{testkit.Created: calls, "overloaded": crowd - calls})
	}, stripeRate("4"))
}

func TestStripeEndpointsOverTheirLimitAreLeftAloneByEveryProcess(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(5)
		b := shop.openBill(shoppers[0], sale)
		shop.openBill(shoppers[1], sale)
		shop.stopAsking()
		shop.stripe.Throttle(120)

		for _, shopper := range shoppers[2:] {
			shopper.Pay(addressedOrder(shopper, sale), "stripe").Refused("overloaded").WantHeader("Retry-After", "10")
			shop.stripe.Recover()
		}

		testkit.Equal(t, "calls to the endpoint that pauses", shop.stripe.Calls(fakestripe.CreateSession), 3)
		shop.pay(b)
		shop.settle(b, "paid")
	})
}

func TestStripeLocksHoldUpOnlyTheirOwnObject(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
	locked, other := addressedOrder(shoppers[0], sale), addressedOrder(shoppers[1], sale)
	shop.stripe.Spoil(fakestripe.CreateSession, fakestripe.LockTimeout)
	shop.stripe.Spoil(fakestripe.GetSession, fakestripe.LockTimeout)

	shoppers[0].Pay(locked, "stripe").Refused("overloaded")
	shoppers[1].Pay(other, "stripe").Want(http.StatusCreated)

	b := shop.pressPay(shoppers[0], locked)
	shop.pay(b)
	shop.settle(b, "paid")
}

func TestStripeKeysInUseMakeTheSecondTabWait(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	shopper := shop.Shopper()
	order := addressedOrder(shopper, shop.NewSale(Plan{}))
	shop.stripe.Spoil(fakestripe.CreateSession, fakestripe.Hang)

	tabs := testkit.Crowd(2, func(int) *testkit.Answer { return shopper.Pay(order, "stripe") })

	testkit.Equal(t, "answers", tabs.Tally(), Tally{"unavailable": 1, "overloaded": 1})
	shop.pressPay(shopper, order)
	testkit.Equal(t, "sessions", len(shop.stripe.Sessions(order.ID)), 1)
}

func TestStripeConfirmsAPaymentWithOneCall(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded, testkit.Setting("SECKILL_NO_JOBS", "true"))
	sale := shop.NewSale(Plan{})
	b := shop.openBill(shop.Shopper(), sale)
	shop.pay(b)
	shop.Lapse(sale)
	// The shop has watched a payment of this age for long enough, so no routine check follows.
	shop.Exec("UPDATE payments SET created_at = 1")
	shop.deliver(shop.stripe.TakeEvents()...)
	calls := func() (counts [4]int) {
		for i, route := range []string{fakestripe.GetSession, fakestripe.ExpireSession, fakestripe.ListRefunds, fakestripe.ListDisputes} {
			counts[i] = shop.stripe.Calls(route)
		}
		return counts
	}
	shop.Exec("UPDATE orders SET confirm_by = ?", time.Now().Add(time.Hour).UnixMilli())

	shop.Worker()

	shop.AwaitStatus(b.Order, "paid")
	// Each of the two processes has tried the key with one expiry and one list of disputes.
	testkit.Eventually(t, "the worker has tried its key", func() bool { return calls()[1] >= 2 && calls()[3] >= 2 })
	testkit.Equal(t, "reads, expiries, and lists of refunds and of disputes", calls(), [4]int{1, 2, 0, 2})
}

func TestStripeNoticesPassABacklogOfRoutineChecks(t *testing.T) {
	t.Parallel()
	const backlog = 120
	shop := startStripeShop(t, testkit.Embedded)
	sale, bills := shop.NewSale(Plan{Stock: []int{backlog}}), make([]bill, backlog)
	for i, shopper := range shop.Shoppers(backlog) {
		bills[i] = shop.openBill(shopper, sale)
	}
	shop.stopAsking()
	shop.Restart(stripeRate("2"))
	before := shop.stripe.Calls(fakestripe.GetSession)
	reads := func() int { return shop.stripe.Calls(fakestripe.GetSession) - before }
	shop.checkAt(time.Now())
	testkit.Eventually(t, "the backlog is under way", func() bool { return reads() > 1 })

	shop.pay(bills[backlog-1])
	shop.settle(bills[backlog-1], "paid")

	// One that spun through the backlog would have put every check off.
	untouched := shop.Number("SELECT COUNT(*) FROM checks WHERE next_attempt_at = (SELECT MIN(next_attempt_at) FROM checks)")
	if reads() > backlog/4 || untouched < backlog/4 {
		t.Errorf("%d reads came before the payment was confirmed, and %d checks were left in their place", reads(), untouched)
	}
}
