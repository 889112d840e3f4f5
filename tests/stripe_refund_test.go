package tests

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

func TestStripeRefundsSurviveAKillHalfWay(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		b := shop.paidBill()
		shop.stripe.Spoil(fakestripe.CreateRefund, fakestripe.Hang)
		requestRefund(shop.Shop, b.Order, JSON{"amount": 500}).Want(http.StatusCreated)
		testkit.Eventually(t, "Stripe has made the refund", func() bool { return len(shop.atStripe(b).Refunds) == 1 })

		shop.crash()
		shop.stripe.TakeEvents()
		shop.stripe.ForgetKeys()
		shop.checkAt(time.Now()) // The dead process's lease has run out.
		shop.restart()

		order := shop.settle(b, "paid", "500 staff succeeded")
		testkit.Equal(t, "money kept", shop.atStripe(b).Kept(), testkit.SalePrice-500)
		testkit.Equal(t, "reference", order.Refunds[0].Reference, shop.atStripe(b).Refunds[0].ID)
	})
}

func TestStripeRefundsThatFailAreListedAndCanBeSentAgain(t *testing.T) {
	t.Parallel()
	const replaced = "1999 staff replaced"
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		shopper := shop.Shopper()
		b := shop.openBill(shopper, shop.NewSale(Plan{}))
		shop.pay(b)
		shop.settle(b, "paid")
		wantReason := func(order testkit.Order, reason string) {
			told := testkit.Read[struct {
				Errors map[string]string `json:"refund_errors"`
			}](shop.Admin.Get(b.AdminPath()))
			testkit.Equal(t, "the reason", told.Errors[order.Refunds[len(order.Refunds)-1].ID], reason)
			wantText(t, string(shop.Admin.Get("/admin/attention").Body), reason)
			wantNone(t, "the shopper's order", string(shopper.Get(b.Path()).Want(http.StatusOK).Body), reason)
		}
		retry := func(order testkit.Order) {
			wantText(t, shop.Run("audit"), "exception:", "failed")
			shop.Admin.Post("/admin/refunds/"+order.Refunds[len(order.Refunds)-1].ID+"/retry", nil).Want(http.StatusOK)
		}

		shop.stripe.Spoil(fakestripe.CreateRefund, fakestripe.Reject)
		requestRefund(shop.Shop, b.Order, nil).Want(http.StatusCreated)
		order := shop.settle(b, "refund_due", "1999 staff failed")
		wantReason(order, "This request is not allowed.")

		shop.stripe.BeginRefundsAs("pending")
		retry(order)
		testkit.Eventually(t, "Stripe has the refund", func() bool { return shop.Order(b.Order).Refunds[1].Reference != "" })
		shop.settle(b, "refund_due", replaced, "1999 staff pending")
		shop.stripe.MoveRefund(b.session, "succeeded")
		shop.settle(b, "refunded", replaced, "1999 staff succeeded")
		shop.stripe.MoveRefund(b.session, "failed")
		order = shop.settle(b, "refund_due", replaced, "1999 staff failed")
		wantReason(order, "Stripe gave the reason: expired or canceled card.")

		shop.stripe.BeginRefundsAs("succeeded")
		retry(order)
		shop.settle(b, "refunded", replaced, replaced, "1999 staff succeeded")
		testkit.Equal(t, "money kept", shop.atStripe(b).Kept(), 0)
		testkit.Equal(t, "exceptions", strings.Count(shop.Run("audit"), "exception:"), 0)
	})
}

func TestStripeRefundsKeepTheirKeyAfterAFault(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	b := shop.paidBill()
	shop.stripe.Spoil(fakestripe.CreateRefund, fakestripe.Crash)

	requestRefund(shop.Shop, b.Order, nil).Want(http.StatusCreated)

	testkit.Eventually(t, "the refund has been sent again", func() bool { return shop.stripe.Calls(fakestripe.CreateRefund) > 1 })
	shop.settle(b, "refund_due", "1999 staff pending")
	testkit.Equal(t, "refunds while the outcome is unknown", len(shop.atStripe(b).Refunds), 0)
	shop.stripe.ForgetKeys()
	shop.settle(b, "refunded", "1999 staff succeeded")
}

func TestStripeRefundsAndDisputesMadeThereShowOnTheOrder(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		b := shop.paidBill()
		dispute := func(status, want string) {
			shop.stopAsking()
			shop.stripe.Dispute(b.session, status)
			shop.deliver(shop.stripe.TakeEvents()...)
			testkit.Eventually(t, "the dispute is "+want, func() bool { return shop.Order(b.Order).Payments[0].Dispute == want })
		}

		dispute("needs_response", "open")
		wantText(t, shop.Run("audit"), "exception:", "dispute is open")
		dispute("lost", "lost")
		dispute("won", "won")

		shop.stripe.RefundInDashboard(b.session, 500)
		shop.settle(b, "paid", "500 provider succeeded")
		requestRefund(shop.Shop, b.Order, nil).Want(http.StatusCreated)
		shop.settle(b, "refunded", "500 provider succeeded", "1499 staff succeeded")
		testkit.Equal(t, "money kept", shop.atStripe(b).Kept(), 0)
	})
}

func TestStripeRefundsMadeOnBothSidesAtOnceAddUp(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	b := shop.paidBill()
	shop.stripe.GoDown()
	requestRefund(shop.Shop, b.Order, nil).Want(http.StatusCreated)

	shop.stripe.RefundInDashboard(b.session, 500)
	shop.stripe.Recover()

	shop.settle(b, "refunded", "1999 staff replaced", "500 provider succeeded", "1499 staff succeeded")
	testkit.Equal(t, "money kept", shop.atStripe(b).Kept(), 0)
}
