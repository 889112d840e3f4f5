package tests

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

func (s stripeShop) awaitParked() {
	s.t.Helper()
	testkit.Eventually(s.t, "the check is parked", func() bool { return s.Number("SELECT COUNT(*) FROM checks WHERE status = 'parked'") == 1 })
}

func TestStripeChecksThatKeepFailingBackOffParkAndCanBeRevived(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		b := shop.openBill(shop.Shopper(), shop.NewSale(Plan{}))
		shop.stripe.GoDown()
		shop.pay(b)
		fail := func(attempt int) {
			shop.Exec("UPDATE checks SET attempts = ?, next_attempt_at = 1", attempt-1)
			testkit.Eventually(t, "the check has failed", func() bool { return shop.Number("SELECT attempts FROM checks") >= attempt })
		}

		fail(10)
		if pause := time.Until(time.UnixMilli(int64(shop.Number("SELECT next_attempt_at FROM checks")))); pause < 5*time.Minute {
			t.Errorf("the tenth failure is followed by a pause of only %s", pause)
		}
		wantText(t, shop.Run("audit"), "exception:", b.ID, "keeps failing", "Stripe answered 503")
		fail(36)
		shop.awaitParked()
		wantText(t, shop.Run("audit"), "exception:", b.ID, "was given up")

		shop.stripe.Recover()
		shop.Admin.Post(b.AdminPath()+"/payment-checks", nil).Want(http.StatusNoContent)
		shop.AwaitStatus(b.Order, "paid")
		testkit.Eventually(t, "the audit is clean", func() bool { return !strings.Contains(shop.Run("audit"), "exception:") })
	})
}

func TestStripeSessionsOfAnotherAccountAreAskedAboutOnce(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	b := shop.openBill(shop.Shopper(), shop.NewSale(Plan{}))

	shop.stripe.Hide(b.session)

	shop.awaitParked()
	testkit.Equal(t, "failures", shop.Number("SELECT attempts FROM checks"), 1)
	wantText(t, shop.Run("audit"), "was given up", "Stripe answered 404")
}

func TestStripeKeysThatLackAPermissionAreNamedAndTakeNoPayment(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	shopper := shop.Shopper()
	order := addressedOrder(shopper, shop.NewSale(Plan{}))
	wantRefusal := func(logged string) {
		wantText(t, shopper.Pay(order, "stripe").Refused("invalid_state").Problem.Detail, "not set up", "Nothing was charged")
		testkit.Eventually(t, "the log has "+logged, func() bool { return strings.Contains(shop.Instances[0].Log(), logged) })
	}

	shop.Restart(testkit.Setting("SECKILL_STRIPE_SECRET_KEY", "sk_test_wrong"))
	wantRefusal("not one that Stripe accepts")
	for permission, name := range map[fakestripe.Permission]string{
		fakestripe.WriteSessions: "Checkout Sessions: Write", fakestripe.ReadIntents: "Payment Intents: Read", fakestripe.ReadDisputes: "Disputes: Read",
		fakestripe.ReadCharges: "Charges and Refunds: Read", fakestripe.WriteCharges: "Charges and Refunds: Write",
	} {
		shop.stripe.Withhold(permission)
		shop.Restart(testkit.Setting("SECKILL_STRIPE_SECRET_KEY", fakestripe.SecretKey))
		wantRefusal("permissions: " + name + `"`)
	}
	testkit.Equal(t, "sessions asked for", shop.stripe.Calls(fakestripe.CreateSession), 0)

	shop.stripe.Withhold()
	testkit.Eventually(t, "the mended key is used, with no restart", func() bool { return shopper.Pay(order, "stripe").Status == http.StatusCreated })
}

func TestStripeKeysThatLoseAPermissionStopTakingPayments(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
	b := shop.openBill(shoppers[0], sale)
	shop.stripe.Withhold(fakestripe.ReadCharges)
	shop.pay(b)
	shop.deliver(shop.stripe.TakeEvents()...)
	testkit.Eventually(t, "the check has failed", func() bool { return shop.Number("SELECT attempts FROM checks") > 0 })

	shoppers[1].Pay(addressedOrder(shoppers[1], sale), "stripe").Refused("invalid_state")

	wantText(t, cells(t, shop.Shop, "SELECT MAX(last_error) FROM checks")[0], string(fakestripe.ReadCharges))
	shop.stripe.Withhold()
	shop.settle(b, "paid")
}
