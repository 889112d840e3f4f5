package tests

import (
	"net/http"
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

func TestStripeSessionsEndWithTheirHolds(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(3)
		cancelled, transferred, lapsed := shop.openBill(shoppers[0], sale), shop.openBill(shoppers[1], sale), shop.openBill(shoppers[2], sale)
		shop.stopAsking()

		shoppers[0].Cancel(cancelled.Order).Want(http.StatusOK)
		shop.MarkPaid(transferred.Order).Want(http.StatusOK)
		shop.Lapse(sale)

		for _, b := range []bill{cancelled, transferred, lapsed} {
			testkit.Eventually(t, "the attempt is closed", func() bool { return shop.Order(b.Order).Payments[0].Status == "closed" })
			testkit.Equal(t, "the session", shop.atStripe(b).Status, "expired")
		}
		testkit.Equal(t, "units left", shop.Left(sale), 9)
	})
}

func TestStripeMoneyThatIsLateBuysTheUnitOrGoesBack(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		shoppers := shop.Shoppers(2)
		unsold, sold := shop.NewSale(Plan{Stock: []int{1}}), shop.NewSale(Plan{Stock: []int{1}})
		lucky, unlucky := shop.openBill(shoppers[0], unsold), shop.openBill(shoppers[0], sold)
		shop.stripe.GoDown() // The shop cannot expire the sessions.
		shop.Lapse(unsold)
		shop.Lapse(sold)
		shop.AwaitStatus(lucky.Order, "expired")
		awaitPurchase(t, shoppers[1], sold)

		shop.pay(lucky)
		shop.pay(unlucky)
		shop.stripe.Recover()

		shop.settle(lucky, "paid")
		shop.settle(unlucky, "refunded", "1999 late_payment succeeded")
		testkit.Equal(t, "units left", []int{shop.Left(unsold), shop.Left(sold)}, []int{0, 0})
		testkit.Equal(t, "money kept", []int{shop.atStripe(lucky).Kept(), shop.atStripe(unlucky).Kept()}, []int{testkit.SalePrice, 0})
		testkit.Equal(t, "refunds sent", shop.stripe.Calls(fakestripe.CreateRefund), 1)
	})
}

func TestStripeMoneyAtTheInstantOfExpiryEndsOneWayOrTheOther(t *testing.T) {
	t.Parallel()
	const units = 30
	shop := startStripeShop(t, testkit.MySQL, testkit.Instances(2))
	sale, shoppers := shop.NewSale(Plan{Stock: []int{units}}), shop.Shoppers(2*units)
	bills, rivals := make([]bill, units), shoppers[units:]
	for i := range bills {
		bills[i] = shop.openBill(shoppers[i], sale)
	}
	shop.stopAsking()
	for _, b := range bills {
		shop.pay(b)
	}
	events := shop.stripe.TakeEvents()

	shop.Lapse(sale)
	// The first notices race the expiry, and the rest race rivals for the freed units.
	testkit.Crowd(len(events)/2, func(i int) *testkit.Answer { return shop.notify(i, events[i]) })
	testkit.Eventually(t, "no hold is left", func() bool { return len(findOrders(shop.Shop, "status=held")) == 0 })
	taken := len(rush(rivals, sale).Orders())
	shop.deliver(events...)

	paid := 0
	for _, b := range bills {
		var status string
		testkit.Eventually(t, "the order is paid or refunded", func() bool {
			status = shop.Order(b.Order).Status
			return status == "paid" || status == "refunded"
		})
		testkit.Equal(t, "money kept of a "+status+" order", shop.atStripe(b).Kept(), map[string]int{"paid": testkit.SalePrice}[status])
		if status == "paid" {
			paid++
		}
	}
	t.Logf("%d orders were paid, and rivals took %d units", paid, taken)
	testkit.Equal(t, "units paid for or taken", paid+taken, units)
	testkit.Equal(t, "units left", shop.Left(sale), 0)
}

func TestStripeMoneyForAnOrderAlreadyPaidGoesBack(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		b := shop.openBill(shop.Shopper(), shop.NewSale(Plan{}))
		shop.stripe.GoDown()
		shop.MarkPaid(b.Order).Want(http.StatusOK)

		shop.pay(b)
		shop.stripe.Recover()

		shop.settle(b, "paid", "1999 duplicate_payment succeeded")
		testkit.Equal(t, "money kept", shop.atStripe(b).Kept(), 0)
	})
}

func TestStripeMoneyThatIsWrongOrMissingBuysNothing(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(3)
		for i, c := range []struct {
			change  func(*fakestripe.Session)
			refunds []string
		}{
			{func(s *fakestripe.Session) { s.Paid = false }, nil},
			{func(s *fakestripe.Session) { s.Amount = 1998 }, []string{"1998 wrong_amount succeeded"}},
			{func(s *fakestripe.Session) { s.Currency = "jpy" }, []string{"1999 wrong_amount succeeded"}},
		} {
			b := shop.openBill(shoppers[i], sale)

			shop.stripe.PayOtherwise(b.session, c.change)

			shop.settle(b, "held", c.refunds...)
			testkit.Equal(t, "money kept", shop.atStripe(b).Kept(), 0)
		}
		testkit.Equal(t, "orders still held", len(findOrders(shop.Shop, "status=held")), 3)
	})
}
