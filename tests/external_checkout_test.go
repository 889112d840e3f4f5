package tests

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"seckill/handler"
	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

const merchantCheckout = "https://merchant.example/checkout?from=drop"

func withExternalCheckout() testkit.Option {
	return testkit.Setting("SECKILL_CHECKOUT_URL", merchantCheckout)
}

// merchantOf returns the client of a new token of the role checkout.
func merchantOf(shop *testkit.Shop) *testkit.Client {
	return shop.Guest.Holding(shop.Admin.Post("/admin/tokens", JSON{"name": "Checkout", "role": "checkout"}))
}

func confirmCharge(merchant *testkit.Client, order testkit.Order, reference string) *testkit.Answer {
	return merchant.Post(order.AdminPath()+"/confirm", JSON{"reference": reference})
}

func wantConflict(t *testing.T, answer *testkit.Answer, reason string) {
	t.Helper()
	testkit.Equal(t, "the reason", answer.Want(http.StatusConflict).Problem.Reason, reason)
}

// handOff starts the external payment, and returns the claims of its hold, verified by the published keys.
func handOff(t *testing.T, shopper *testkit.Client, order testkit.Order) (claims JSON) {
	t.Helper()
	address := testkit.Read[testkit.Payment](shopper.Pay(order, "external")).URL
	wantText(t, address, merchantCheckout+"&hold=")
	page, err := url.Parse(address)
	testkit.Must(t, err)
	token, err := jwt.ParseSigned(page.Query().Get("hold"), []jose.SignatureAlgorithm{jose.ES256})
	testkit.Must(t, err)
	keys := testkit.Read[jose.JSONWebKeySet](shopper.On(1).Page("/.well-known/jwks.json"))
	testkit.Equal(t, "only a public key is published", len(keys.Keys) == 1 && keys.Keys[0].IsPublic(), true)
	testkit.Must(t, token.Claims(&keys, &claims))
	return claims
}

func TestAHoldIsHandedToTheMerchantsCheckoutAndConfirmed(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		merchant, shoppers := merchantOf(shop), append([]*testkit.Client{shop.External("customer-7", nil)}, shop.Shoppers(2)...)
		sale := shop.NewSale(Plan{Rules: JSON{"shipping_fee": 500, "max_quantity": 2}})
		shop.Admin.Patch("/admin/variants/"+sale.Items[0].VariantID, JSON{"sku": "KET-1"}).Want(http.StatusOK)
		order := shoppers[0].Buy(sale, JSON{"quantity": 2}).Order()
		want := JSON{
			"iss": "https://drop.example", "aud": merchantCheckout, "sub": "customer-7", "order_id": order.ID, "sku": "KET-1", "quantity": 2.0,
			"amount": 2.0*testkit.SalePrice + 500, "currency": "USD", "exp": float64(order.ExpiresAt.Unix()),
		}
		testkit.Equal(t, "the hold", handOff(t, shoppers[0], order), want)
		merchant.Post(order.AdminPath()+"/hold-extensions", JSON{"seconds": 60}).Want(http.StatusOK)
		want["exp"] = float64(order.ExpiresAt.Unix() + 60)
		testkit.Equal(t, "the extended hold", handOff(t, shoppers[0], order), want)

		confirmCharge(merchant, order, " ").Invalid("reference is required")
		confirmCharge(merchant, order, strings.Repeat("é", 200)).Invalid("255 bytes")
		for range 2 {
			paid := confirmCharge(merchant, order, "ch_1").Order()
			testkit.Equal(t, "the order", []any{paid.Status, len(paid.Payments), paid.Payments[0].Reference, paid.Payments[0].URL}, []any{"paid", 1, "ch_1", ""})
		}
		wantConflict(t, confirmCharge(merchant, order, "ch_2"), "already_paid")
		shoppers[0].Checkout(order, nil).Refused("invalid_state")
		testkit.Equal(t, "orders to ship from here", testkit.Read[JSON](shop.Admin.Get("/admin/today"))["to_ship"], any(0.0))
		shop.Admin.Post(order.AdminPath()+"/ship", JSON{"tracking_number": "1Z"}).Want(http.StatusOK)

		// An open hand-off keeps no hold alive, and a unit that is still free is taken back.
		late, cancelled := shoppers[1].Buy(sale, nil).Order(), shoppers[2].Buy(sale, nil).Order()
		testkit.Equal(t, "a local account's sub", handOff(t, shoppers[1], late)["sub"], nil)
		merchant.Post(cancelled.AdminPath()+"/cancel", nil).Want(http.StatusOK)
		confirmCharge(merchant, cancelled, "ch_2").Refused("hold_lost")
		shop.Lapse(sale)
		shop.AwaitStatus(late, "expired")
		testkit.Equal(t, "it waited", slices.Contains(shop.Timeline(late), "order.confirming"), false)
		testkit.Equal(t, "the late order", confirmCharge(merchant, late, "ch_2").Order().Status, "paid")

		for _, rules := range []JSON{{"one_per_address": true}, {"ship_countries": []string{"DE"}}} {
			order := shoppers[0].Buy(shop.NewSale(Plan{Rules: rules}), nil).Order()
			wantText(t, string(shoppers[0].Get(order.Path()+"/payment-methods").Body), `"needs_address":true`)
			wantConflict(t, shoppers[0].Pay(order, "external"), "address_needed")
			wantConflict(t, confirmCharge(merchant, order, order.ID), "address_needed")
			shoppers[0].Checkout(order, nil).Want(http.StatusOK)
			wantConflict(t, confirmCharge(merchant, order, "ch_1"), "reference_used")
			confirmCharge(merchant, order, order.ID).Want(http.StatusOK)
		}
	}, withExternalCheckout(), testkit.WithIssuer(), testkit.Setting("SECKILL_PUBLIC_URL", "https://drop.example"), testkit.Instances(2))
}

func TestAFaultyCheckoutURLIsRefusedAtStartUp(t *testing.T) {
	t.Parallel()
	for address, cause := range map[string]string{
		"merchant.example/checkout":           "whole address",
		"javascript://merchant.example/":      "whole address",
		"https://me:secret@merchant.example/": "password",
		"https://merchant.example/?hold=":     "parameter hold",
	} {
		env := localserver.Env{"SECKILL_DATA_DIR": t.TempDir(), "SECKILL_CHECKOUT_URL": address}
		wantText(t, refusalToStart(t, env, address), "SECKILL_CHECKOUT_URL", cause)
	}
}

func TestRefundsMadeAtTheMerchantsCheckoutAreRecordedOnce(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, withExternalCheckout(), testkit.WithBank())
	merchant, shoppers := merchantOf(shop), shop.Shoppers(2)
	sale := shop.NewSale(Plan{Rules: JSON{"payment_methods": []string{"external", "bank_transfer"}}})
	order := confirmCharge(merchant, shoppers[0].Buy(sale, nil).Order(), "ch_1").Order()
	path := order.AdminPath() + "/refunds"
	refund := func(by *testkit.Client, body JSON, want ...string) {
		t.Helper()
		order := by.Post(path, body).Order()
		got := []string{order.Status}
		for _, refund := range order.Refunds {
			got = append(got, refund.Status+" "+refund.Reference)
		}
		testkit.Equal(t, "the order and its refunds", got, want)
	}

	refund(shop.Admin, JSON{"amount": 500}, "paid", "pending ")
	wantText(t, string(shop.Admin.Get("/admin/attention").Body), "refund_owed")
	for range 2 {
		refund(merchant, JSON{"amount": 500, "reference": "re_1"}, "paid", "succeeded re_1")
	}
	wantConflict(t, merchant.Post(path, JSON{"amount": 400, "reference": "re_1"}), "refund_reference_used")
	wantConflict(t, merchant.Post(path, JSON{"restock": true, "reference": "re_1"}), "refund_reference_used")
	merchant.Post(path, JSON{"amount": 1500, "reference": "re_2"}).Invalid("left to refund")
	refund(shop.Admin, nil, "refund_due", "succeeded re_1", "pending ")
	for range 2 {
		refund(merchant.WithKey("re_2"), JSON{"amount": 99}, "refund_due", "succeeded re_1", "replaced ", "succeeded re_2", "pending ")
	}
	for range 2 {
		refund(merchant, JSON{"restock": true, "reference": "re_3"}, "refunded", "succeeded re_1", "replaced ", "succeeded re_2", "succeeded re_3")
	}
	testkit.Equal(t, "units left", shop.Left(sale), 10)

	// The token moves no money of another method, and pays for nothing in a sale that does not offer its own.
	byBank := shoppers[1].PayByBank(shoppers[1].Buy(sale, nil).Order(), nil)
	wantConflict(t, merchant.Post(byBank.AdminPath()+"/refunds", nil), "not_paid_externally")
	wantConflict(t, confirmCharge(merchant, byBank, byBank.ID), "already_paid")
	bankOnly := shop.NewSale(Plan{Rules: JSON{"payment_methods": []string{"bank_transfer"}}})
	wantConflict(t, confirmCharge(merchant, shoppers[1].Buy(bankOnly, nil).Order(), "ch_2"), "external_not_offered")
}

func TestAnOrderPaidAtTheMerchantsCheckoutGetsAWebhookAndNoReceipt(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, withExternalCheckout(), testkit.WithBank(), allowPrivateWebhooks(), box.Option())
	bodies := make(chan JSON, 100)
	newEndpoint(t, shop, func(_ http.ResponseWriter, r *http.Request) {
		var body struct{ Data JSON }
		if json.NewDecoder(r.Body).Decode(&body) == nil && body.Data["type"] == "order.paid" {
			bodies <- body.Data
		}
	})
	sale := shop.NewSale(Plan{Rules: JSON{"max_quantity": 2, "payment_methods": []string{"external", "bank_transfer"}}})
	shop.Admin.Patch("/admin/variants/"+sale.Items[0].VariantID, JSON{"sku": "KET-1"}).Want(http.StatusOK)
	shopper, other := shop.SignUp(ada), shop.Shopper()
	order := confirmCharge(shop.Admin, shopper.Buy(sale, JSON{"quantity": 2}).Order(), "ch_1").Order()

	testkit.Eventually(t, "the webhook is called", func() bool { return len(bodies) > 0 })
	data := <-bodies
	testkit.Equal(t, "the goods", []any{data["order_id"], data["sku"], data["quantity"]}, []any{order.ID, "KET-1", 2.0})
	for name := range data {
		if !slices.Contains(strings.Fields("sale_id number type order_id user_id at detail sku quantity"), name) {
			t.Errorf("the body has %s", name)
		}
	}
	// Receipts are queued in the order of their events, so a later one shows that this one was passed over.
	other.PayByBank(other.Buy(sale, nil).Order(), JSON{"email": bob})
	box.Await(bob, "is paid")
	waiting := shop.Number("SELECT COUNT(*) FROM mails WHERE recipient = ? AND subject LIKE '%is paid'", ada)
	testkit.Equal(t, "receipts", waiting+len(box.Find(ada, "is paid")), 0)
	// The shop has no parcel to send, so the order does not stand in the way of erasure.
	shopper.Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)
}

func TestACheckoutTokenReachesFiveRoutesAndNoOther(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	merchant, parameter := merchantOf(shop), regexp.MustCompile(`\{\w+\}`)
	var reached []string
	for _, route := range handler.Routes() {
		path := strings.TrimPrefix(route.Path, "/api/v1")
		if route.Access != "anyone" && merchant.Do(route.Method, parameter.ReplaceAllString(path, "7"), nil).Problem.Reason != "role_needed" {
			reached = append(reached, route.Method+" "+path)
		}
	}
	slices.Sort(reached)
	testkit.Equal(t, "the routes", reached, []string{
		"GET /admin/orders/{id}", "POST /admin/orders/{id}/cancel", "POST /admin/orders/{id}/confirm",
		"POST /admin/orders/{id}/hold-extensions", "POST /admin/orders/{id}/refunds",
	})
	shop.Admin.Post("/admin/invitations", JSON{"email": ada, "role": "checkout"}).Invalid("role")

	tokens := testkit.ReadAll[testkit.User](shop.Admin, "/admin/tokens?limit=10")
	testkit.Equal(t, "the newest token's role", tokens[0].Role, "checkout")
	shop.Admin.Delete("/admin/tokens/" + tokens[0].ID).Want(http.StatusNoContent)
	merchant.Await("/admin/orders/7", "unauthenticated")
}

func TestAConfirmationThatRacesExpiryEndsPaidWithItsUnitOrLostWithoutIt(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		// Besides the races, some confirmations come before any hold ends, and some after rivals have every free unit.
		const races, forced, units = 1000, 20, 1040
		merchant, shoppers := merchantOf(shop), shop.Shoppers(2*units)
		sale, rivals := shop.NewSale(Plan{Stock: []int{units}, Rules: JSON{"hold_seconds": 3600}}), shoppers[units:]
		orders := testkit.Crowd(units, func(i int) *testkit.Answer { return shoppers[i].Buy(sale, nil) }).Orders()
		testkit.Equal(t, "holds", len(orders), units)
		answers := make(testkit.Answers, units)
		confirm := func(i int) *testkit.Answer {
			answers[i] = confirmCharge(merchant.On(i), orders[i], "ch_"+orders[i].ID)
			return answers[i]
		}
		count := func(status string) int {
			return shop.Number("SELECT COUNT(*) FROM orders WHERE status = ? AND expires_at < ?", status, time.Now().Add(time.Minute).UnixMilli())
		}
		testkit.Equal(t, "early confirmations", testkit.Crowd(forced, confirm).Tally(), testkit.Tally{testkit.OK: forced})

		// The holds end over the next second, in no relation to the order of their confirmations.
		shop.Exec("UPDATE orders SET expires_at = ? + (id % 1000) * 7 % 1000 WHERE status = 'held'", time.Now().UnixMilli()-250)
		testkit.Eventually(t, "holds begin to expire", func() bool { return count("expired") > 0 })
		testkit.Crowd(races*3/2, func(i int) *testkit.Answer {
			if i%3 == 2 {
				return rivals[i/3].Buy(sale, nil)
			}
			return confirm(forced + i - i/3)
		})
		testkit.Eventually(t, "all have expired or are paid", func() bool { return count("held") == 0 })
		testkit.Crowd(shop.Left(sale), func(i int) *testkit.Answer { return rivals[races/2+i].WithKey("last").Buy(sale, nil) })
		late := testkit.Crowd(forced, func(i int) *testkit.Answer { return confirm(forced + races + i) })
		testkit.Equal(t, "late confirmations", late.Tally(), testkit.Tally{"hold_lost": forced})

		ends := map[string]string{}
		for _, order := range shop.Orders(sale) {
			ends[order.ID] = fmt.Sprint(order.Status, " ", len(order.Payments), " ", len(order.Refunds))
		}
		for i, answer := range answers {
			if want := map[string]string{testkit.OK: "paid 1 0", "hold_lost": "expired 0 0"}[answer.Outcome()]; ends[orders[i].ID] != want {
				t.Fatalf("%s\nand the order's status, payments and refunds are %s", answer, ends[orders[i].ID])
			}
		}
		tally := answers.Tally()
		testkit.Equal(t, "units that rivals hold", shop.Number("SELECT COUNT(*) FROM orders WHERE status = 'held'"), tally["hold_lost"])
		testkit.Equal(t, "units left", shop.Left(sale), 0)
		t.Log(tally)
	}, withExternalCheckout(), testkit.Instances(2))
}
