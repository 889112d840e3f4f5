package tests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

// behindAMerchant starts a shop whose merchant signs everyone in as one subject, and whose checkout only shows a page.
func behindAMerchant(t *testing.T, subject string) *testkit.Shop {
	t.Helper()
	var shop atomic.Pointer[testkit.Shop]
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/login" {
			http.Redirect(w, r, r.FormValue("return_to")+"#token="+shop.Load().IdentityToken(subject, nil), http.StatusSeeOther)
			return
		}
		fmt.Fprint(w, "The merchant's checkout")
	}))
	t.Cleanup(site.Close)
	shop.Store(testkit.Embedded(t, testkit.WithIssuer(), testkit.WithBank(),
		testkit.Setting("SECKILL_IDENTITY_SIGN_IN_URL", site.URL+"/login?from=drop"),
		testkit.Setting("SECKILL_CHECKOUT_URL", site.URL+"/checkout")))
	return shop.Load()
}

func TestBrowserUsesTheMerchantsAccountsAndCheckout(t *testing.T) {
	t.Parallel()
	const subject = "<b>顾客</b> 7"
	shop := behindAMerchant(t, subject)
	sale := shop.NewSale(Plan{Rules: JSON{"payment_methods": []string{"external", "bank_transfer"}}})
	b := browser.Open(t, shop.URL)

	b.Visit("/orders#token=" + shop.IdentityToken(subject, JSON{"exp": time.Now().Add(-time.Hour).Unix()}))
	b.See("Sign in on our main site")
	b.See("It has expired")
	b.Visit(sale.Path())
	b.Click("Sign in to buy")
	b.Click("Buy now")
	b.See("You got it!")
	testkit.Equal(t, "the page's address", b.Await("location.href"), shop.URL+sale.Path())

	order := shop.Orders(sale)[0]
	b.Visit(order.Path())
	b.See("Continue to checkout")
	b.Await(`!document.querySelector("form")`)
	b.Look("merchant-order-held")
	b.Click("Give your address to pay another way")
	b.Focused("Full name")
	b.Click("Continue to checkout")
	b.See("The merchant's checkout")
	b.Await(`location.search.startsWith("?hold=")`)

	// A link for somebody else is not spent until the shopper agrees.
	other := shop.IdentityToken("8", JSON{"email": "eight@example.com"})
	b.Visit(order.Path() + "#token=" + other)
	b.See("Switch accounts?")
	b.Look("merchant-switch")
	b.Click("Keep this account")
	b.See("Continue to checkout")
	b.Visit("/account#token=" + other)
	b.Click("Switch accounts")
	b.See("eight@example.com")
	b.Await(`!document.querySelector("main").innerText.includes("Change password")`)
	b.Click("Sign out")
	b.See("Sign in with a password")

	recordExternalMoneyByHand(desk{Browser: b, t: t, shop: shop}, order, subject)

	b.Visit(order.Path() + "#token=" + shop.IdentityToken(subject, nil))
	b.Click("Switch accounts")
	b.See("Its receipt and delivery come from our main site")
	b.Await(`!document.querySelector("form")`)
	b.Visit("/account")
	b.Click("Delete my account")
	b.Click("Sign in to go on")
	b.See("Yes, delete it")
	b.Look("merchant-delete")
	b.Click("Yes, delete it")
	b.See("Your account is deleted")
}

// recordExternalMoneyByHand has an owner confirm a held order in the console, and then owe and settle a refund of it.
func recordExternalMoneyByHand(d desk, order testkit.Order, subject string) {
	password := strings.TrimSpace(d.shop.Run("admin", "owner", "merchant@example.com"))
	d.Click("Sign in with a password")
	d.Type("Email", "merchant@example.com")
	d.Look("merchant-password")
	d.Type("Password", password+"\n")
	d.See("Sign out")
	d.Visit("/admin/shoppers")
	d.See("Id on your site: " + subject)
	d.Visit(order.AdminPath())
	d.Click("Confirm checkout")
	d.Type("Reference", "web-1001")
	d.answer("Yes, it was paid")
	d.See("which has its address")
	d.Click("Refund")
	d.Type("Amount (USD)", "5")
	d.answer("Yes, refund")
	d.See("Refund owed")
	d.Look("merchant-console-order")
	d.clickInRow("By staff", "Confirm")
	d.Type("Reference", "refund-1")
	d.answer("Yes, it was refunded")
	d.See("Succeeded")
}
