package tests

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

func TestBrowserGoesFromSignUpToAnOrderAndCancelsIt(t *testing.T) {
	t.Parallel()
	shop := testkit.Demo(t)
	sales := testkit.ReadAll[testkit.Sale](shop.Guest, "/sales?limit=100")
	sale := sales[slices.IndexFunc(sales, func(sale testkit.Sale) bool { return sale.Product.Title == "Daybreak runner" })]
	stock := shop.Left(sale)
	b := browser.Open(t, shop.URL)

	b.Visit("/")
	b.See("Starts in")
	b.LookInTheDark("list")
	b.Click(sale.Product.Title)
	b.See("Sign in to buy")
	b.Click("EU 42")
	b.Look("sale-signed-out")
	b.Click("Sign in to buy")
	b.Click("Create account")
	b.See("At least 8 characters")
	b.Look("sign-up")
	typeCredentials(b, testkit.Password)

	id := nextCaptcha(b, "")
	testkit.Equal(t, "page after signing up", b.Await("location.pathname"), sale.Path())
	b.Look("sale")
	b.Type("Type the digits you see", "0\n")
	b.See("didn’t match")
	id = nextCaptcha(b, id)
	b.Click("Listen instead")
	id = nextCaptcha(b, id)
	b.Await(`document.querySelector("audio").duration > 0`)
	b.Look("sale-audio")
	b.Type("Type the digits you hear", shop.SolveCaptcha(id))
	b.Click("Buy now")
	b.See("You got it!")
	b.LookInTheDark("sale-ordered")
	testkit.Equal(t, "units left", shop.Left(sale), stock-1)

	b.Reload()
	b.See("You already have an order")
	b.Click("My orders")
	b.Await(`location.pathname === "/orders" && document.querySelector("main li")`)
	b.Look("orders")
	b.Click(sale.Product.Title)
	b.Click("Cancel order")
	b.Look("order")
	b.Click("Yes, cancel")
	b.See("Your order is cancelled")
	b.Look("order-cancelled")
	testkit.Equal(t, "units left", shop.Left(sale), stock)
}

func TestBrowserSignsOutAndInAndStaysOnTheShop(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	b := browser.Open(t, shop.URL)
	elsewhere := browser.NewNetwork(t, shop.URL).URL

	signUpInBrowser(b, elsewhere)
	testkit.Equal(t, "page after signing up", b.Await("location.href"), shop.URL+"/")
	testkit.Equal(t, "cookies that scripts can read", b.Await(`document.cookie || "none"`), "none")
	b.See("No sales right now")
	b.Look("list-empty")
	b.Click("Sign out")
	b.See("Sign in")

	b.Visit("/sign-in?next=/orders")
	typeCredentials(b, "not the password")
	b.See("don’t match")
	b.Look("sign-in")
	typeCredentials(b, testkit.Password)
	b.See("No orders yet")
	b.Look("orders-empty")

	for _, path := range []string{"/orders/S9N9", "/sales/9", "/nowhere"} {
		b.Visit(path)
		b.See("Page not found")
	}
	b.Look("not-found")
}

func TestBrowserShowsMarkupAsText(t *testing.T) {
	t.Parallel()
	const title = `<script>alert(1)</script><b id="injected">"Tea" & 'co'</b> =1+1 茶壶 🍵`
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{Title: title})
	b := browser.Open(t, shop.URL)
	signUpInBrowser(b, sale.Path())
	b.Click("Buy now")
	b.See("You got it!")

	for _, path := range []string{"/", sale.Path(), "/orders", shop.Orders(sale)[0].Path()} {
		b.Visit(path)
		b.See(title)
		b.Await(`!document.querySelector("#injected, body script")`)
	}
}

func TestBrowserFollowsASaleOnTheServersClock(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	start := time.Now().Add(2*time.Hour + 30*time.Minute)
	sale := shop.NewSale(Plan{Stock: []int{1}, Rules: JSON{"starts_at": start, "ends_at": start.Add(time.Hour)}})
	b := browser.Open(t, shop.URL)
	b.SkewClock(48 * time.Hour)
	signUpInBrowser(b, sale.Path())
	b.See("Not open yet")
	b.See("02\nhours")
	b.Look("sale-upcoming")

	shop.Edit(sale, JSON{"starts_at": time.Now().Add(3 * time.Second)})
	b.See("Buy now")
	shop.Admin.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK)
	b.See("has paused this sale")
	b.Look("sale-paused")
	shop.Admin.Post(sale.AdminPath()+"/resume", nil).Want(http.StatusOK)
	b.See("Buy now")
	shop.Shopper().Buy(sale, nil).Want(http.StatusCreated)
	b.See("Every unit is taken")
	b.Look("sale-sold-out")
	shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
	b.See("This sale is over")
	b.Look("sale-ended")
}

func TestBrowserKeepsItsKeyAndFindsAnOrderWhoseAnswerWasLost(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{Stock: []int{5, 2}, Rules: JSON{"max_quantity": 2}})
	network := browser.NewNetwork(t, shop.URL)
	b := browser.Open(t, network.URL)
	signUpInBrowser(b, sale.Path())
	b.Click("Size 2")
	b.Type("Quantity", "2")

	network.Down.Store(true)
	b.Click("Buy now")
	b.See("can’t reach the shop")
	b.See("still trying")
	b.Look("sale-offline")
	network.LoseOrderAnswers.Store(true)
	b.Leave()
	network.Down.Store(false)
	b.Visit(sale.Path())
	b.Click("Buy now")
	b.See("You got it!")

	orders := shop.Orders(sale)
	testkit.Equal(t, "orders", len(orders), 1)
	testkit.Equal(t, "variant", orders[0].VariantID, sale.Items[1].VariantID)
	testkit.Equal(t, "quantity", orders[0].Quantity, 2)
	testkit.Equal(t, "different keys sent", len(slices.Compact(network.Keys())), 1)
}

func TestBrowserWaitsOutARateLimit(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, limits("POST /sales/{id}/orders=1/1h"))
	sale := shop.NewSale(Plan{})
	b := browser.Open(t, shop.URL)
	signUpInBrowser(b, sale.Path())
	for _, control := range []string{"Buy now", "Cancel order", "Yes, cancel", "Buy now"} {
		b.Click(control)
	}
	b.See("Too many tries")
	b.Await(`document.querySelector(".bar [aria-disabled=true]")?.innerText.startsWith("Try again in")`)
	b.Look("sale-rate-limited")
}
