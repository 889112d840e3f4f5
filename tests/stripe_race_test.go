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
		shop.outwait(lucky, unlucky)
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

//test:race
func TestStripeMoneyAtTheInstantOfExpiryIsKeptOnlyWithTheUnit(t *testing.T) {
	t.Parallel()
	const units = 30
	shop := startStripeShop(t, testkit.MySQL, testkit.Instances(2))
	sale, bills := shop.NewSale(Plan{Stock: []int{units}}), make([]bill, units)
	for i, shopper := range shop.Shoppers(units) {
		bills[i] = shop.openBill(shopper, sale)
	}
	shop.stopAsking()

	// The shoppers race the closing of their pages, and no notice comes.
	shop.Lapse(sale)
	testkit.Eventually(t, "the first page is looked at", func() bool { return shop.stripe.Calls(fakestripe.GetSession) > 0 })
	want := map[string]string{}
	for _, b := range bills {
		want[b.ID] = map[bool]string{true: "paid", false: "expired"}[shop.stripe.Pay(b.session)]
	}

	testkit.Eventually(t, "no hold is left", func() bool { return len(shop.Holds(sale)) == 0 })
	for _, order := range shop.Orders(sale) {
		testkit.Equal(t, "order "+order.ID, order.Status, want[order.ID])
	}
	testkit.Equal(t, "refunds", shop.stripe.Calls(fakestripe.CreateRefund), 0)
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
