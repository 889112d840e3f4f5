package tests

import (
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

func TestStripeSeesOneAttemptHoweverOftenPayIsPressed(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		shopper := shop.Shopper()
		order := addressedOrder(shopper, shop.NewSale(Plan{Rules: JSON{"shipping_fee": 500}}))
		shop.stripe.Spoil(fakestripe.CreateSession, fakestripe.LoseReply)
		shopper.Pay(order, "stripe").Refused("unavailable").WantHeader("Retry-After", "1")

		tabs := testkit.Crowd(10, func(i int) *testkit.Answer { return shopper.On(i).Pay(order, "stripe") })

		sessions := shop.stripe.Sessions(order.ID)
		testkit.Equal(t, "sessions", len(sessions), 1)
		testkit.Equal(t, "amount", sessions[0].Amount, testkit.SalePrice+500)
		testkit.Equal(t, "the way back", sessions[0].Form.Get("success_url"), "http://shop.example"+order.Path()+"?returned=1")
		for _, tab := range tabs {
			testkit.Equal(t, "page", testkit.Read[testkit.Payment](tab).URL, shop.stripe.URL+"/pay/"+sessions[0].ID)
		}
		testkit.Equal(t, "payments", len(shop.Order(order).Payments), 1)
	}, testkit.Setting("SECKILL_PUBLIC_URL", "http://shop.example"))
}

func TestStripeMoneyTakenBehindALostReplyPaysTheOrder(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		shopper := shop.Shopper()
		order := addressedOrder(shopper, shop.NewSale(Plan{}))
		shop.stripe.Spoil(fakestripe.CreateSession, fakestripe.Hang)
		shopper.Pay(order, "stripe").Refused("unavailable")
		b := bill{order, shop.stripe.Sessions(order.ID)[0].ID}

		shop.pay(b)

		testkit.Equal(t, "payments", len(shop.settle(b, "paid").Payments), 1)
		testkit.Equal(t, "sessions", len(shop.stripe.Sessions(order.ID)), 1)
	}, testkit.Setting("SECKILL_PUBLIC_URL", "http://shop.example"))
}

func TestStripeAttemptsGetPastSpentKeysButNotRefusals(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(3)
		// With no public URL, each process asks for another way back under the same key.
		for i, fault := range []fakestripe.Fault{fakestripe.Crash, fakestripe.LoseReply} {
			order := addressedOrder(shoppers[i], sale)
			shop.stripe.Spoil(fakestripe.CreateSession, fault)
			shoppers[i].On(0).Pay(order, "stripe").Refused("unavailable")

			b := bill{order, testkit.Read[testkit.Payment](shoppers[i].On(1).Pay(order, "stripe")).Reference}

			shop.pay(b)
			shop.settle(b, "paid")
		}

		shop.stripe.Spoil(fakestripe.CreateSession, fakestripe.Reject)
		refused := shoppers[2].Pay(addressedOrder(shoppers[2], sale), "stripe").Refused("invalid_state")
		wantText(t, refused.Problem.Detail, "not allowed")
	})
}

func TestStripeThrottlingStopsTheHoldsClock(t *testing.T) {
	t.Parallel()
	const hold = 5 * time.Second
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		sale, shoppers := shop.NewSale(Plan{Rules: JSON{"hold_seconds": hold.Seconds()}}), shop.Shoppers(2)
		shop.stripe.Throttle(1)
		order := addressedOrder(shoppers[0], sale)
		shoppers[0].Pay(order, "stripe").Refused("overloaded").WantHeader("Retry-After", "1")

		shop.AwaitStatus(shoppers[1].Buy(sale, nil).Order(), "expired")
		testkit.Equal(t, "the waiting shopper's order, once a later one has lapsed", shop.Order(order).Status, "held")
		shop.stripe.Recover()
		b := shop.pressPay(shoppers[0], order)

		shop.pay(b)
		if left := time.Until(shop.Order(order).ExpiresAt); left > hold {
			t.Errorf("%s of the hold is left, which is more than there was", left)
		}
		shop.settle(b, "paid")
	})
}

func TestStripePagesShowTheGoodsAndKnowTheShopper(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	sale := shop.NewSale(Plan{Title: "Tea & 茶", Rules: JSON{"max_quantity": 2}})
	shopper := shop.Guest.Holding(shop.Guest.Post("/accounts", JSON{"email": ada, "password": testkit.Password, "language": "zh"}))
	order := shopper.Checkout(shopper.Buy(sale, JSON{"quantity": 2}).Order(), nil).Order()
	shop.stripe.Spoil(fakestripe.CreateSession, fakestripe.LoseReply)
	shopper.Pay(order, "stripe").Refused("unavailable")

	shopper.Checkout(order, JSON{"email": bob, "line1": "2 New Street"}).Want(http.StatusOK)
	session := shop.atStripe(shop.pressPay(shopper, order))

	for field, want := range map[string]string{
		"line_items[0][price_data][product_data][name]": "2 × Tea & 茶 (Size 1)", "customer_email": bob, "locale": "zh",
		"payment_intent_data[shipping][name]": "A Shopper", "payment_intent_data[shipping][address][line1]": "2 New Street",
		"payment_intent_data[shipping][address][postal_code]": "10115", "payment_intent_data[shipping][address][country]": "DE",
	} {
		testkit.Equal(t, field, session.Form.Get(field), want)
	}
	testkit.Equal(t, "amount", session.Amount, 2*testkit.SalePrice)
	wantNone(t, "a Chinese shopper's description", session.Form.Get("line_items[0][price_data][product_data][description]"), "order")

	other := shop.Shopper()
	b := shop.pressPay(other, other.Checkout(other.Buy(sale, nil).Order(), JSON{"email": "änna@example.com"}).Order())
	testkit.Equal(t, "an email that Stripe refuses is sent", shop.atStripe(b).Form.Has("customer_email"), false)
}

func TestStripeSettingsThatAreWrongAreNamed(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	for _, c := range []struct{ name, value string }{
		{"SECKILL_STRIPE_WEBHOOK_SECRET", " "},
		{"SECKILL_STRIPE_SECRET_KEY", ""},
		{"SECKILL_STRIPE_METHODS", "card,sepa_debit"},
		{"SECKILL_STRIPE_RATE", "0"},
		{"SECKILL_STRIPE_API_URL", "ftp://127.0.0.1"},
	} {
		env := maps.Clone(shop.Env)
		env[c.name] = c.value

		_, err := testkit.Binary(t).Run(t.Context(), env, "admin", "token")

		if err == nil || !strings.Contains(err.Error(), c.name) || strings.Contains(err.Error(), fakestripe.SecretKey) {
			t.Errorf("%s=%q: got %v, want an error that names it and shows no key", c.name, c.value, err)
		}
	}
}

func TestStripeIsOffUntilItIsSetUp(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shopper := shop.Shopper()

	shopper.Pay(addressedOrder(shopper, shop.NewSale(Plan{})), "stripe").Invalid("method")
	shop.Guest.With("Stripe-Signature", fakestripe.Signature([]byte("{}"), "", time.Now())).
		Post("/providers/stripe/events", "{}").Want(http.StatusNotFound)
}
