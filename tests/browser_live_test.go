package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

func TestBrowserWatchesAndSteersASale(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option(), testkit.WithBank())
	network := browser.NewNetwork(t, shop.URL)
	d := openDesk(t, shop, box, network.URL)
	sale := shop.NewSale(Plan{Title: markupName, Stock: []int{2}, Rules: JSON{"waitlist": true}})
	state := func() string { return shop.Admin.Get(sale.AdminPath()).Sale().State }
	d.Visit(sale.AdminPath())
	d.See(markupName)
	d.seeFigure("Units left", "2")

	// Readings go on behind a dialog, and leave its focus and its text alone.
	d.Click("Add stock")
	d.Type("Units", "a few\n")
	d.seeFault("Units", "whole number")
	d.Type("Units", "3")
	shoppers := shop.Shoppers(2)
	held := shoppers[0].Buy(sale, nil).Order()
	buyByBank(shop.SignUp("buyer@example.com"), sale)
	shoppers[1].Buy(sale, nil).Refused("sold_out")
	shoppers[1].Waitlist(sale, nil).Want(http.StatusCreated)
	d.seeState("Sold out")
	d.seeFigure("Paid", "$19.99")
	d.seeFigure("Test orders", "1")
	d.seeFigure("Refusals", "1")
	d.Await(`document.querySelector("[data-title='On the waitlist']").innerText === "1"`)
	d.Await(`/: 2, and at most.*from 2 to 0.*Sold out 1/.test([...document.querySelectorAll("svg")].map((e) => e.ariaLabel))`)
	d.Focused("Units")
	testkit.Equal(t, "typed units", d.Value("Units"), "3")

	network.LoseOrderAnswers.Store(true)
	d.Click("Move the units")
	testkit.Eventually(t, "the page tries again", func() bool { return len(network.Keys()) > 1 })
	d.answer("Go back") // Too late: the page must still tell what came of it.
	network.LoseOrderAnswers.Store(false)
	d.See("The stock is changed.")
	testkit.Equal(t, "units allotted", shop.Admin.Get(sale.AdminPath()).Sale().Items[0].Allotted, 5)

	d.Choose("Period", "Last minute")
	d.See("each second")
	d.Await(`document.querySelector(".chart summary").click(), true`)
	d.Await(`[...document.querySelectorAll(".chart td")].some((e) => Number(e.innerText) > 0)`)
	d.Look("console-live")

	d.Click("Pause")
	d.seeState("Paused")
	testkit.Equal(t, "state", state(), "paused")
	d.Click("Resume")
	d.seeState("Open")
	d.Click("Extend holds")
	network.LoseNextAnswer.Store(true)
	d.Type("Minutes", "10\n")
	d.See("Holds extended")
	testkit.Equal(t, "the extension", shop.Order(held).ExpiresAt.Sub(held.ExpiresAt), 10*time.Minute)

	d.decline("End sale")
	d.decline("Withdraw")
	testkit.Equal(t, "state after two refusals", state(), "open")
	d.Click("End sale")
	d.answer("Yes, end it")
	testkit.Equal(t, "state", state(), "ended")
	d.Click("Withdraw")
	d.answer("Yes, withdraw it")
	d.seeState("Withdrawn")
	shop.Guest.Await(sale.Path(), "not_found")

	d.Click("Report")
	for name, value := range map[string]string{"Paid": "$19.99", "Allotted": "5", "Sold": "1", "Given back": "2", "Sold out": "1"} {
		d.seeFigure(name, value)
	}
	d.Look("console-report")

	d.Visit(held.AdminPath())
	d.See("This is a test order")
	d.Look("console-test-order")
}

func TestBrowserLeavesTheLiveViewWhenItsSessionEnds(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	sale := d.shop.NewSale(Plan{Stock: []int{2}})
	d.Visit(sale.AdminPath())
	d.seeFigure("Units left", "2")

	d.Await(`fetch("/api/v1/sessions/current", {method: "DELETE"}), true`)
	d.Await(`location.pathname === "/sign-in"`)
	typeCredentials(d.Browser, testkit.Password)
	d.seeFigure("Units left", "2")

	// With typed work on the page, the person signs in over it.
	d.Click("Add stock")
	d.Type("Units", "-1")
	d.Await(`fetch("/api/v1/sessions/current", {method: "DELETE"}), true`)
	d.See("What you typed is still on this page")
	d.Look("console-sign-in-again")
	d.Type("Password", testkit.Password+"\n")
	d.See("You are signed in")
	d.Click("Move the units")
	d.seeFigure("Units left", "1")
}

func TestBrowserRunsAWaitingRoomAndADraw(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	shop, shoppers := d.shop, d.shop.Shoppers(3)
	room := shop.NewSale(Plan{Rules: JSON{"mode": "queue"}})
	joinInTurn(shoppers, room)
	d.Visit(room.AdminPath())
	d.seeFigure("Joined", "3")
	d.seeFigure("Let in", "3")
	d.Click("Change the rate")
	d.Type("People let in each second", "-1\n")
	d.seeFault("People let in each second", "must be")
	d.Type("People let in each second", "7\n")
	d.seeFigure("Rate", "7 a second")
	testkit.Equal(t, "the rate", testkit.Read[JSON](shop.Admin.Get(room.AdminPath()))["admit_per_second"], any(7.0))

	wished := wishSale(shop, JSON{}, 1, 1)
	for _, shopper := range shoppers {
		shopper.Wish(wished, 0, 1).Want(http.StatusCreated)
	}
	d.Visit(wished.AdminPath())
	d.Await(`document.querySelector("[data-title='Short by']")?.innerText === "2"`)
	d.Look("console-demand")
	shop.Edit(wished, JSON{"starts_at": time.Now()})
	for _, shopper := range shoppers {
		awaitOutcome(shopper, wished)
	}
	d.Click("Report")
	d.seeFigure("Missed their first wish", "2")
	d.seeFigure("Got nothing", "1")
	d.Look("console-missed")

	d.Visit("/admin/sales/new?product=" + shop.NewProduct("Vase", 2).ID)
	d.Click("Draw")
	d.Click("One shopper for each address")
	d.Look("console-draw-form")
	d.Click("Save as draft")
	d.See("Draft saved.")
	testkit.Equal(t, "draws with drand and the rule on addresses",
		shop.Number("SELECT COUNT(*) FROM sales s JOIN draws d ON d.sale_id = s.id WHERE beacon = 'drand' AND one_per_address"), 1)

	draw := shop.NewSale(Plan{Stock: []int{1}, Rules: JSON{"mode": "draw", "beacon": markupName}})
	enterAll(shoppers, draw)
	d.Visit(draw.AdminPath())
	d.seeFigure("Entries", "3")
	d.seeFigure("Beacon", markupName)
	d.Click("End sale")
	d.See("No winners are ever drawn")
	d.Look("console-end-draw")
	d.answer("Yes, end it") // By default, that closes the entries.
	d.decline("Enter the beacon’s value")
	d.Click("Enter the beacon’s value")
	d.Type("Beacon’s value", "4 8 15\n")
	d.See("Download the proof")
	testkit.Equal(t, "the beacon's value", testkit.Read[drawProof](awaitProof(t, shop, draw)).BeaconValue, "4 8 15")
	d.Look("console-draw")

	// A shop under test has no way to drand, so a round that is overdue cannot be fetched.
	public := shop.NewSale(Plan{Rules: JSON{"mode": "draw", "beacon": "drand"}})
	enterAll(shoppers, public)
	shop.Admin.Post(public.AdminPath()+"/draw/close", nil).Want(http.StatusOK)
	d.Visit(public.AdminPath())
	d.Await(`[...document.querySelectorAll("dt")].some((name) => name.innerText === "Round")`)
	shop.Exec("UPDATE draws SET drand_round = ? WHERE sale_id = ?", testkit.DrandRound, public.ID)
	d.See("drand cannot be reached")
	d.seeFigure("Round", "1000")
	d.Await(`!document.body.innerText.includes("Enter the beacon")`)
	d.Look("console-drand")

	d.keepAnOwner()
	d.seeNoChanges(room.AdminPath(), "Still waiting")
}

func TestBrowserOverseesASaleOfSeveralProducts(t *testing.T) {
	t.Parallel()
	d := newDesk(t, testkit.WithBank())
	shop := d.shop
	sale := shop.NewSale(Plan{Products: 9, Stock: []int{3, 2}, Rules: JSON{"title": markupName, "max_orders": 2}})
	start := time.Now().Add(time.Hour)
	shop.NewSale(Plan{Title: "Teapot", Rules: JSON{"starts_at": start, "ends_at": start.Add(time.Hour)}})
	draftOf(shop, "Lamp")
	buyer := shop.SignUp("buyer@example.com")
	buyer.PayByBank(buyer.Buy(sale, itemOf(sale, 2)).Order(), nil)

	d.Visit("/admin")
	d.See("Orders to ship")
	d.See("9 products")
	d.Look("console-today")
	d.Visit("/admin/sales")
	d.See("Teapot")
	d.Look("console-sales-grouped")
	d.Type("Title, product or SKU", "kettle 7\n")
	d.Await(`location.search.includes("kettle") && document.querySelectorAll("tbody tr").length === 1`)

	d.Visit(sale.AdminPath())
	notice := func() any { return testkit.Read[JSON](shop.Admin.Get(sale.AdminPath()))["notice"] }
	d.Click("Post a notice")
	d.Type("Notice", "More <b>soon</b>")
	d.Click("Post it")
	d.See("The notice is posted.")
	testkit.Equal(t, "the notice", notice(), any("More <b>soon</b>"))
	d.Await(`document.querySelector(".posted-notice p").innerText === "More <b>soon</b>"`)
	d.Look("console-live-products")
	d.Click("Clear the notice")
	testkit.Eventually(t, "the notice is cleared", func() bool { return notice() == "" })

	d.Click("Add stock")
	d.Choose("Product", "Kettle 2")
	d.Await(`document.querySelector("dialog [name=variant_id]").value === "` + sale.Items[2].VariantID + `"`)
	d.Type("Units", "-1\n")
	d.See("The stock is changed.")
	d.Type("Find a product", "kettle 2")
	d.Await(`[...document.querySelectorAll(".breakdown td")].map((e) => e.innerText).join() === "Kettle 2,4,3,0,1,$19.99"`)
}
