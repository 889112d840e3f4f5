package tests

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

func TestStripeWebhooksMustBeSignedAndAreOnlyHints(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	b := shop.openBill(shop.Shopper(), shop.NewSale(Plan{}))
	shop.stripe.Decline(b.session)
	declined := shop.stripe.TakeEvents()[0].Body()
	lie := []byte(strings.NewReplacer("payment_failed", "succeeded", "requires_payment_method", "succeeded").Replace(string(declined)))
	now := time.Now()

	for _, signature := range []string{
		"nonsense",
		fakestripe.Signature(lie, "", now),
		fakestripe.Signature(lie, "whsec_other", now),
		fakestripe.Signature(lie, fakestripe.WebhookSecret, now.Add(-time.Hour)),
		fakestripe.Signature(declined, fakestripe.WebhookSecret, now),
	} {
		shop.postEvent(0, lie, signature).Invalid("Stripe-Signature")
	}
	for _, body := range [][]byte{lie, []byte(`{"data":{"object":{}}}`), []byte(`{"data":{"object":{"payment_intent":"pi_of_another_shop"}}}`)} {
		shop.postEvent(0, body, fakestripe.Signature(body, fakestripe.WebhookSecret, now)).Want(http.StatusNoContent)
	}

	shop.awaitChecks()
	testkit.Equal(t, "status", shop.Order(b.Order).Status, "held")
}

func TestStripeSuccessCountsOnceHoweverOftenItIsTold(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		shopper := shop.Shopper()
		b := shop.openBill(shopper, shop.NewSale(Plan{}))
		shop.stopAsking()
		shop.pay(b)
		success := shop.stripe.TakeEvents()[0]

		answers := testkit.Crowd(12, func(i int) *testkit.Answer {
			if i < 2 {
				return shopper.On(i).Post(b.Path()+"/payment-checks", nil)
			}
			return shop.notify(i, success)
		})
		shop.settle(b, "paid")
		testkit.Must(t, shop.Instances[0].Restart())
		renamed := success
		renamed.ID = "evt_again"
		shop.deliver(success, renamed)
		shop.awaitChecks()

		testkit.Equal(t, "answers", answers.Tally(), Tally{"204": 12})
		testkit.Equal(t, "payments", len(shop.settle(b, "paid").Payments), 1)
		testkit.Equal(t, "events", []int{shop.countEvents(b, "payment.received"), shop.countEvents(b, "order.paid")}, []int{1, 1})
	})
}

func TestStripeIsAskedWhenTheShopperReturns(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	shopper := shop.Shopper()
	b := shop.openBill(shopper, shop.NewSale(Plan{}))
	shop.stopAsking()
	shop.pay(b)

	shopper.Post(b.Path()+"/payment-checks", nil).Want(http.StatusNoContent)

	shop.AwaitStatus(b.Order, "paid")
}

func TestStripeNoticesMayComeInAnyOrder(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{12}}), shop.Shoppers(12)
		for i, sequence := range slices.Repeat([][]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}, 2) {
			b := shop.openBill(shoppers[i], sale)
			shop.stopAsking()
			shop.stripe.Decline(b.session)
			shop.pay(b)
			events, status, refunds := shop.stripe.TakeEvents(), "paid", []string(nil)
			if i >= len(shoppers)/2 {
				shop.stripe.RefundInDashboard(b.session, testkit.SalePrice)
				events[2], status, refunds = shop.stripe.TakeEvents()[0], "refunded", []string{"1999 provider succeeded"}
			}

			for _, n := range sequence {
				shop.deliver(events[n])
				shop.awaitChecks()
			}

			testkit.Equal(t, fmt.Sprint("payments after ", sequence), len(shop.settle(b, status, refunds...).Payments), 1)
		}
	})
}

func TestStripePaymentsSettleDespiteLostNoticesAndAKill(t *testing.T) {
	t.Parallel()
	const crowd, lost = 50, 10
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		sale, bills := shop.NewSale(Plan{Stock: []int{crowd}}), make([]bill, crowd)
		for i, shopper := range shop.Shoppers(crowd) {
			bills[i] = shop.pressPay(shopper, shopper.Checkout(shopper.Buy(sale, nil).Order(), JSON{"email": fmt.Sprintf("payer%d@example.com", i)}).Order())
		}

		for i, b := range bills {
			shop.pay(b)
			if events := shop.stripe.TakeEvents(); i%(crowd/lost) != 0 {
				shop.deliver(events...)
			}
			if i == crowd/2 {
				shop.crash()
				shop.restart()
			}
		}

		for i, b := range bills {
			shop.settle(b, "paid")
			for _, words := range []string{fmt.Sprintf("payer%d@example.com", i), shop.atStripe(b).Intent} {
				testkit.Equal(t, "found by "+words, orderIDs(findOrders(shop.Shop, "q="+url.QueryEscape(words))), []string{b.ID})
			}
		}
	})
}
