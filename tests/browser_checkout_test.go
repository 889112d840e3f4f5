package tests

import (
	"net/http"
	"slices"
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

// checkOutInBrowser buys on the sale's page, which is open, and goes on to the address form.
func checkOutInBrowser(b *browser.Browser, shop *testkit.Shop, sale testkit.Sale) testkit.Order {
	b.Click("Buy now")
	b.Click("Check out")
	b.See("Shipping address")
	return shop.Orders(sale)[0]
}

// openCheckout brings a new shopper to the address form of an order in the sale.
func openCheckout(t *testing.T, shop *testkit.Shop, sale testkit.Sale) (*browser.Browser, testkit.Order) {
	t.Helper()
	b := browser.Open(t, shop.URL)
	signUpInBrowser(b, sale.Path())
	return b, checkOutInBrowser(b, shop, sale)
}

// typeAddress leaves out the postcode, which Germany needs.
func typeAddress(b *browser.Browser) {
	b.Type("Full name", "A <b>Shopper</b>")
	b.Choose("Country", "Germany")
	b.Type("Street address", "1 Market Street")
	b.Type("Town or city", "Berlin")
}

func newFreeSale(shop *testkit.Shop) testkit.Sale {
	product := shop.NewProduct("Sample", 1)
	request := testkit.SaleRequest(product, 1)
	request["items"] = []JSON{{"variant_id": product.Variants[0].ID, "price": 0, "stock": 1, "free": true}}
	return shop.Admin.Post("/admin/sales", request).Want(http.StatusCreated).Sale()
}

// aboveTheButton is the text that stands directly above the page's main button.
const aboveTheButton = `document.querySelector("[role=group]:has(+ .primary, + * .primary)")?.innerText`

func TestBrowserChecksOutPaysAndSeesTheParcel(t *testing.T) {
	t.Parallel()
	shop := testkit.Demo(t)
	sale := shop.NewSale(Plan{Stock: []int{5}, Rules: JSON{"shipping_fee": 450, "ship_countries": []string{"FR", "DE"}}})
	for slug, title := range map[string]string{"terms": "Our <b>terms</b>", "imprint": "Imprint"} {
		shop.Admin.Post("/admin/shop/pages", JSON{"slug": slug, "title": title, "markdown": "Text"}).Want(http.StatusCreated)
	}
	network := browser.NewNetwork(t, shop.URL)
	b := browser.Open(t, network.URL)
	signUpInBrowser(b, sale.Path())
	b.See("Shipping is $4.50 to France and Germany.")
	b.Look("sale-shipping")
	order := checkOutInBrowser(b, shop, sale)
	b.See("Shipping\n$4.50")
	testkit.Equal(t, "countries", b.Await(`[...document.querySelectorAll("option")].map((e) => e.value)`), ",FR,DE")

	typeAddress(b)
	b.Click("Continue to payment")
	b.Await(`document.activeElement.matches("#postcode[aria-invalid=true]")`)
	b.See("Postcode is required")
	b.LookInTheDark("checkout-refused")
	b.Reload()
	testkit.Equal(t, "street after a reload", b.Value("Street address"), "1 Market Street")
	b.Type("Postcode", "10115\n")
	b.See("with pretend money")
	b.Click("Change address")
	b.Type("Street address", "2 Market Street\n")
	b.See("A <b>Shopper</b>\n2 Market Street")
	review := b.Await(aboveTheButton)
	wantText(t, review, "Size 1 · 1 × $19.99", "Shipping\n$4.50", "Total\n$24.49", "Our <b>terms</b>")
	wantNone(t, "the terms", review, "Imprint")
	b.Await(`document.querySelector("[role=group] a[target=_blank]").pathname === "/pages/terms"`)
	b.Look("checkout-pay")

	network.RefusePayments.Store(true)
	b.Click("Pay $24.49 with pretend money")
	b.See("we’ll keep trying")
	network.RefusePayments.Store(false)
	b.See("Your order is paid")
	b.See("This is a test order")
	b.Look("order-paid")
	shop.Admin.Post(order.AdminPath()+"/ship", JSON{"carrier": "DHL", "tracking_number": "JD0146"}).Want(http.StatusOK)
	b.See("JD0146")
	shop.Admin.WithKey("refund-a-part-of-it").Post(order.AdminPath()+"/refunds", JSON{"amount": 100}).Want(http.StatusCreated)
	b.See("part of what you paid")
	b.See("Your order is on its way")
	b.Look("order-shipped")

	free := newFreeSale(shop)
	b.Visit(free.Path())
	checkOutInBrowser(b, shop, free)
	testkit.Equal(t, "remembered street", b.Value("Street address"), "2 Market Street")
	wantText(t, b.Await(aboveTheButton), "Sample", "Total\n$0.00", "Our <b>terms</b>")
	b.Look("checkout-free")
	b.Click("Confirm free order")
	b.See("nothing to pay")
}

func TestBrowserPaysByBankTransfer(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	sale := shop.NewSale(Plan{})
	b, order := openCheckout(t, shop, sale)
	typeAddress(b)
	b.Type("Postcode", "10115\n")
	b.See("You then have 72 hours to pay.")
	b.Click("Pay by bank transfer")
	b.See(testkit.BankInstructions)
	b.See("Reference\n" + order.ID)
	b.Await(`["3 days", "2 days 23 hours"].includes(document.querySelector("[role=timer]").innerText)`)
	b.Look("order-bank")

	shop.Admin.Post(order.AdminPath()+"/mark-paid", JSON{"amount": 1500}).Want(http.StatusOK)
	b.See("Only $15.00 has arrived")
	b.See("Still to send\n$4.99")
	b.See(testkit.BankInstructions)
	wantNone(t, "a short transfer's page", b.Await("document.body.innerText"), "Refund not yet complete", "is paid")
	b.Look("order-short")

	b.Visit(order.Path() + "?returned=1")
	b.See("confirming your payment")
	shop.MarkPaid(order).Want(http.StatusOK)
	b.See("Paid by bank transfer\n$19.99")
	shop.Admin.WithKey("refund-the-whole-order").Post(order.AdminPath()+"/refunds", JSON{}).Want(http.StatusCreated)
	b.See("due back to you")
	confirmLastRefund(shop, shop.Order(order))
	b.See("has been sent back")
	b.Look("order-refunded")
}

func TestBrowserFindsOutWhatCameOfLostAnswers(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	sale := shop.NewSale(Plan{})
	network := browser.NewNetwork(t, shop.URL)
	b := browser.Open(t, network.URL)
	signUpInBrowser(b, sale.Path())
	order := checkOutInBrowser(b, shop, sale)
	network.LoseAnswers.Store(true)

	// The stream shows the first address while its request is in doubt. No repeat of that may undo the second.
	typeAddress(b)
	b.Type("Postcode", "10115\n")
	b.Click("Change address")
	b.Type("Street address", "2 Market Street\n")
	b.Await(`document.activeElement.innerText.startsWith("Payment")`)
	b.See("2 Market Street")

	b.Click("Pay by bank transfer")
	b.See("Reference\n" + order.ID)
	b.Click("Cancel order")
	b.Click("Yes, cancel")
	b.See("Your order is cancelled")

	wantNone(t, "the page", b.Await("document.body.innerText"), "couldn’t", "no longer")
	testkit.Equal(t, "payments", len(shop.Order(order).Payments), 1)
	others := func(event string) bool { return event != "order.addressed" }
	testkit.Equal(t, "addresses saved", len(slices.DeleteFunc(shop.Timeline(order), others)), 2)
}

func TestBrowserFollowsAHoldToItsEndAndExplainsALateRefund(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank(), manyOrders())
	sale := shop.NewSale(Plan{Stock: []int{1}})
	b, order := openCheckout(t, shop, sale)
	b.Type("Full name", "Half typed")
	shop.Admin.Post(order.AdminPath()+"/hold-extensions", JSON{"seconds": 7200}).Want(http.StatusOK)
	b.Await(`/^2:\d\d:\d\d$/.test(document.querySelector("[role=timer]").innerText)`)
	testkit.Equal(t, "name after the hold moved", b.Value("Full name"), "Half typed")

	shop.Lapse(sale)
	b.See("The hold on your order ran out")
	b.Look("order-expired")
	awaitPurchase(t, shop.Shopper(), sale)
	shop.MarkPaid(order).Want(http.StatusOK)
	b.See("arrived after the hold had ended")
	b.Look("order-refund-due")
}

func TestBrowserAsksForTheAddressOfAPaidOrder(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	sale := shop.NewSale(Plan{})
	b, order := openCheckout(t, shop, sale)
	typeAddress(b)
	shop.MarkPaid(order).Want(http.StatusOK)
	b.See("Tell us where to send it")
	b.Type("Postcode", "10115")
	b.Click("Save address")
	b.See("the shop will send it")
	b.See("10115 Berlin\nGermany")
}

func TestBrowserGivesTheContactWhenThereIsNoWayToPay(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shop.Admin.Patch("/admin/shop", JSON{"contact_email": "tea+help@shop.example"}).Want(http.StatusOK)
	b, order := openCheckout(t, shop, shop.NewSale(Plan{}))
	typeAddress(b)
	b.Type("Postcode", "10115\n")
	b.See("To ask how to pay")
	b.See("Total\n$19.99")
	testkit.Equal(t, "the link", b.Await(`document.querySelector("main a[href^=mailto]")?.href`), "mailto:tea%2Bhelp@shop.example?subject=Order%20"+order.ID)
}
