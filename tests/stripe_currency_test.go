package tests

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestStripePageMailAndExportAgreeOnAPrice(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		currency        string
		price, atStripe int
		written         string
	}{
		{"JPY", 80, 80, "80"},
		{"USD", 1999, 1999, "19.99"},
		{"USD", 820, 820, "8.20"},
		{"KWD", 1250, 1250, "1.250"},
		{"ISK", 500, 50000, "500"},
		{"MGA", 70000, 700, "700.00"},
	} {
		t.Run(c.currency+" "+c.written, func(t *testing.T) {
			t.Parallel()
			box := testkit.NewMailbox(t)
			shop := startStripeShop(t, testkit.Embedded, testkit.Setting("SECKILL_CURRENCY", c.currency), box.Option())
			sale := offerAt(shop, c.price).Sale()
			b := shop.openBill(shop.Shopper(), sale)

			shop.pay(b)

			testkit.Equal(t, "Stripe's amount", shop.atStripe(b).Amount, c.atStripe)
			testkit.Equal(t, "Stripe's currency", shop.atStripe(b).Currency, strings.ToLower(c.currency))
			testkit.Equal(t, "amount received", shop.settle(b, "paid").Payments[0].Amount, c.price)
			shown := priceAsShown(c.currency, c.written)
			wantText(t, string(shop.Guest.Page(sale.Path()).Body), shown)
			wantText(t, box.Await("shopper@example.com", "is paid").Body, shown)
			wantCells(t, exportedRows(t, shop.Run("export", "orders"))[b.ID], map[string]string{"total": c.written, "paid": c.written})

			requestRefund(shop.Shop, b.Order, nil).Want(http.StatusCreated)
			shop.settle(b, "refunded", fmt.Sprint(c.price, " staff succeeded"))
			testkit.Equal(t, "money kept", shop.atStripe(b).Kept(), 0)
		})
	}
}

func TestStripeIsNeverAskedForAFractionOfItsUnit(t *testing.T) {
	t.Parallel()
	offerAt(startStripeShop(t, testkit.Embedded, testkit.Setting("SECKILL_CURRENCY", "JPY")), 80.5).Invalid("price")

	offerAt(startStripeShop(t, testkit.Embedded, testkit.Setting("SECKILL_CURRENCY", "KWD")), 1255).Invalid("items[0].price")

	shop := startStripeShop(t, testkit.Embedded, testkit.Setting("SECKILL_CURRENCY", "MGA"), testkit.WithBank())
	request := testkit.SaleRequest(shop.NewProduct("Kettle", 1), 1)
	request["payment_methods"] = []string{"stripe", "bank_transfer"}
	shopper := shop.Shopper()
	order := addressedOrder(shopper, shop.Admin.Post("/admin/sales", request).Sale())

	wantText(t, shopper.Pay(order, "stripe").Refused("invalid_state").Problem.Detail, "multiples")
	testkit.Equal(t, "sessions", len(shop.stripe.Sessions(order.ID)), 0)
}

func TestStripeLimitsOnATotalAreKnownWhenTheSaleIsMade(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded)
	for price, limit := range map[int]string{49: "no less than $0.50", 100_000_000: "no more than $999,999.99"} {
		refused := offerAt(shop, price)
		refused.Invalid("items[0].price")
		wantText(t, refused.Problem.Detail, limit)
	}
	for _, price := range []int{50, 99_999_999} {
		testkit.Equal(t, "amount", shop.atStripe(shop.openBill(shop.Shopper(), offerAt(shop, price).Sale())).Amount, price)
	}
}

func TestStripeIsNotTrustedWithUGX(t *testing.T) {
	t.Parallel()
	env := maps.Clone(startStripeShop(t, testkit.Embedded).Env)
	env["SECKILL_DATA_DIR"], env["SECKILL_CURRENCY"] = t.TempDir(), "UGX"

	wantText(t, refusalToStart(t, env, "Stripe and UGX"), "SECKILL_STRIPE_SECRET_KEY", "UGX")
}

func offerAt(shop stripeShop, price any) *testkit.Answer {
	request := testkit.SaleRequest(shop.NewProduct("Kettle", 1), 1)
	request["items"].([]JSON)[0]["price"] = price
	return shop.Admin.Post("/admin/sales", request)
}

func priceAsShown(currency, written string) string {
	return cmp.Or(map[string]string{"JPY": "¥", "USD": "$"}[currency], currency+"\u00a0") + written
}
