package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

func TestStripeHoldsEndOnlyOnceTheirPagesAreClosed(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{3}}), shop.Shoppers(3)
		payer, idler, noPage := shop.openBill(shoppers[0], sale), shop.openBill(shoppers[1], sale), addressedOrder(shoppers[2], sale)
		shop.stripe.GoDown()
		shop.pay(payer)

		shop.Lapse(sale)

		shop.AwaitStatus(noPage, "expired")
		for _, b := range []bill{payer, idler} {
			got := shop.standing(b)
			testkit.Equal(t, "status and confirming", []any{got.Status, got.Confirming}, []any{"held", true})
		}
		testkit.Equal(t, "units left", shop.Left(sale), 1)
		shoppers[1].Pay(idler.Order, "stripe").Refused("invalid_state")

		shop.stripe.Recover()
		shop.AwaitStatus(payer.Order, "paid")
		shop.AwaitStatus(idler.Order, "expired")
		testkit.Equal(t, "the idler's page", shop.atStripe(idler).Status, "expired")
		testkit.Equal(t, "confirming", []bool{shop.standing(payer).Confirming, shop.standing(idler).Confirming}, []bool{false, false})
		testkit.Equal(t, "units left", shop.Left(sale), 2)
	})
}

func TestStripeIsWaitedForTenMinutesAtMost(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	sale := shop.NewSale(Plan{Stock: []int{1}})
	b := shop.openBill(shop.Shopper(), sale)
	shop.stripe.GoDown()
	shop.Exec("UPDATE checks SET attempts = 20")
	lapsed := time.Now()

	shop.Lapse(sale)

	var bound time.Time
	testkit.Eventually(t, "the hold waits", func() bool {
		bound = time.UnixMilli(int64(shop.Number("SELECT confirm_by FROM orders")))
		return bound.After(lapsed)
	})
	if bound.Sub(lapsed) < 10*time.Minute-time.Second || time.Until(bound) > 10*time.Minute {
		t.Errorf("the wait ends %s after the hold", bound.Sub(lapsed))
	}
	testkit.Eventually(t, "a check that has long failed is tried, and is due again within the wait", func() bool {
		next := time.Until(time.UnixMilli(int64(shop.Number("SELECT next_attempt_at FROM checks"))))
		return shop.stripe.Calls(fakestripe.GetSession) > 0 && next > time.Second && next < 16*time.Second
	})
	shop.outwait(b)
	testkit.Equal(t, "units left", shop.Left(sale), 1)
}

func TestStripeRetriesCannotStretchAHoldWithoutEnd(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	sale, shopper := shop.NewSale(Plan{Rules: JSON{"hold_seconds": 15}}), shop.Shopper()
	order := addressedOrder(shopper, sale)

	shop.stripe.Spoil(fakestripe.CreateSession, fakestripe.Reject)
	shopper.Pay(order, "stripe").Refused("invalid_state")
	testkit.Equal(t, "the hold's end after a refusal", shop.Order(order).ExpiresAt, order.ExpiresAt)

	shop.stripe.GoDown()
	shopper.Pay(order, "stripe").Refused("unavailable")
	if !shop.Order(order).ExpiresAt.After(order.ExpiresAt) {
		t.Error("a shopper who was kept waiting got no grace")
	}

	// The shopper has gone on pressing Pay for 11 minutes, and the last grace is nearly over.
	shop.Exec("UPDATE payments SET created_at = created_at - ?", (11 * time.Minute).Milliseconds())
	shop.Exec("UPDATE orders SET expires_at = ?", time.Now().Add(2*time.Second).UnixMilli())
	last := shop.Order(order).ExpiresAt
	testkit.Eventually(t, "Pay is refused for good", func() bool { return shopper.Pay(order, "stripe").Status == http.StatusConflict })
	testkit.Equal(t, "the hold's end", shop.AwaitStatus(order, "expired").ExpiresAt, last)
}

func TestStripeTakesNoTimeFromAHoldThatWasTriedLongBefore(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	shopper := shop.Shopper()
	order := addressedOrder(shopper, shop.NewSale(Plan{}))
	shop.stripe.Spoil(fakestripe.CreateSession, fakestripe.Reject)
	shopper.Pay(order, "stripe").Refused("invalid_state")
	shop.Exec("UPDATE payments SET created_at = created_at - ?", time.Hour.Milliseconds())
	shop.Exec("UPDATE orders SET expires_at = ?", time.Now().Add(25*time.Second).UnixMilli())
	ends := shop.Order(order).ExpiresAt

	shop.pressPay(shopper, order)

	testkit.Equal(t, "the hold's end", shop.Order(order).ExpiresAt, ends)
}
