package tests

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func draftOf(shop *testkit.Shop, title string) testkit.Sale {
	request := testkit.SaleRequest(shop.NewProduct(title, 0), 0)
	request["draft"] = true
	return shop.Admin.Post("/admin/sales", request).Sale()
}

func TestSalesAreFoundAndFiltered(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shop.Admin.Patch("/admin/shop", JSON{"time_zone": "Asia/Tokyo"}).Want(http.StatusOK)
		year := time.Now().Year() + 1
		slot := func(day, hour int) JSON {
			start := time.Date(year, 6, day, hour, 0, 0, 0, time.UTC)
			return JSON{"starts_at": start, "ends_at": start.Add(time.Hour)}
		}
		names := map[string]string{}
		add := func(name string, plan Plan) testkit.Sale {
			sale := shop.NewSale(plan)
			names[sale.ID] = name
			return sale
		}
		add("soon", Plan{Rules: slot(1, 10)})
		add("last", Plan{Rules: slot(9, 10)})
		add("midnight", Plan{Rules: slot(1, 15)}) // The next day begins in Tokyo.
		add("capsule", Plan{Title: "Über", Products: 2, Rules: JSON{"title": "Spring 100% Drop", "mode": "queue"}})
		names[draftOf(shop, "Lamp").ID] = "draft"
		shop.Admin.Post(add("ended", Plan{}).AdminPath()+"/end", nil).Want(http.StatusOK)

		june := time.Date(year, 6, 1, 0, 0, 0, 0, time.UTC).Format("2006-01-")
		for query, want := range map[string]string{
			"stage=upcoming": "soon midnight last", "stage=running": "capsule", "stage=draft": "draft", "stage=over": "ended",
			"q=%C3%BCBER+2": "capsule", "q=0%25+drop": "capsule", "q=_": "", "mode=queue": "capsule", "mode=queue&stage=over": "",
			"from=" + june + "02&to=" + june + "08": "midnight", "stage=upcoming&to=" + june + "01": "soon",
		} {
			var found []string
			for _, sale := range testkit.ReadAll[testkit.Sale](shop.Admin, "/admin/sales?limit=1&"+query) {
				found = append(found, names[sale.ID])
			}
			testkit.Equal(t, query, strings.Join(found, " "), want)
		}
		shop.Admin.Get("/admin/sales?stage=soon").Invalid("stage")
		shop.Admin.Get("/admin/sales?from=2030-02-02&to=2030-02-01").Invalid("to")
	})
}

func TestTheReportAndTodayBreakOrdersDown(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		type figures struct {
			Units  struct{ Allotted, Left, Held, Sold int }
			Paid   int
			ToShip int `json:"to_ship"`
		}
		// In this zone it is about noon, so the day cannot turn during the test.
		zone := fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12)
		shop.Admin.Patch("/admin/shop", JSON{"time_zone": zone}).Want(http.StatusOK)
		sale, shopper := shop.NewSale(Plan{Products: 3, Stock: []int{5, 5}, Rules: JSON{"max_orders": 3}}), shop.SignUp(ada)
		old := shopper.Buy(sale, itemOf(sale, 0)).Order()
		shopper.PayByBank(old, nil)
		shop.Exec("UPDATE orders SET created_at = created_at - ?", (14 * time.Hour).Milliseconds())
		shopper.PayByBank(shopper.Buy(sale, itemOf(sale, 3)).Order(), nil)
		shopper.Buy(sale, itemOf(sale, 4)).Want(http.StatusCreated)
		shop.Shopper().Buy(sale, itemOf(sale, 5)).Want(http.StatusCreated) // A test shopper's order counts nowhere.

		var got [][5]int
		for _, p := range testkit.Read[struct{ Products []figures }](shop.Admin.Get(sale.AdminPath() + "/report")).Products {
			got = append(got, [5]int{p.Units.Allotted, p.Units.Left, p.Units.Held, p.Units.Sold, p.Paid})
		}
		testkit.Equal(t, "by product", got, [][5]int{{10, 9, 0, 1, testkit.SalePrice}, {10, 9, 0, 1, testkit.SalePrice}, {10, 8, 1, 0, 0}})
		live := testkit.Read[struct{ Products []struct{ Left int } }](shop.Admin.Get(sale.AdminPath() + "/live"))
		testkit.Equal(t, "left by product", live.Products, []struct{ Left int }{{9}, {9}, {8}})
		today := testkit.Read[figures](shop.Admin.Get("/admin/today"))
		testkit.Equal(t, "held, sold, paid and to ship",
			[]int{today.Units.Held, today.Units.Sold, today.Paid, today.ToShip}, []int{1, 1, testkit.SalePrice, 2})
	}, testkit.WithBank())
}

func TestOneCaptchaCodeAndPlaceServeAWholeSale(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option())
	sale := shop.NewSale(Plan{Products: 3, Stock: []int{1, 0}, Rules: JSON{
		"mode": "queue", "captcha": true, "code_required": true, "waitlist": true, "max_orders": 3,
	}})
	shopper, code := shop.SignUp(ada), shop.MakeCodes(sale, JSON{"count": 1})[0].Code
	shopper.Join(sale).Want(http.StatusCreated)
	shopper.AwaitTurn(sale)
	pass := shopper.Post(sale.Path()+"/passes", JSON{"pass": shopper.Pass(sale), "code": code}).Pass().Pass
	choice := func(i int) JSON { return JSON{"variant_id": sale.Items[i].VariantID, "pass": pass} }

	shopper.Buy(sale, choice(0)).Want(http.StatusCreated)
	shopper.Waitlist(sale, choice(1)).Refused("already_ordered")
	shopper.Waitlist(sale, choice(3)).Want(http.StatusCreated)
	shopper.Waitlist(sale, choice(5)).Refused("invalid_state")
	third := shopper.Buy(sale, choice(4)).Order()
	shopper.Cancel(third).Want(http.StatusOK)

	// Orders for other products cost neither the offer, nor the word that none will come.
	variant := sale.Items[3].VariantID
	shop.Admin.Post("/admin/variants/"+variant+"/stock-adjustments", JSON{"delta": 1}).Want(http.StatusCreated)
	shop.Admin.Post(sale.AdminPath()+"/stock-adjustments", JSON{"variant_id": variant, "delta": 1}).Want(http.StatusCreated)
	testkit.Equal(t, "the offer", ordersOf(shopper)[0].VariantID, variant)
	shopper.Waitlist(sale, choice(5)).Want(http.StatusCreated)
	shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
	box.Await(ada, "The waitlist has closed: Kettle 3")
}

func TestADrawOf200ProductsTakesOneEntryEachAndOffersEveryUnit(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		const products = 200
		sale := shop.NewSale(Plan{Products: products, Stock: []int{1}, Rules: JSON{"mode": "draw", "max_orders": 2, "beacon": "Lottery"}})
		shoppers := shop.Shoppers(2 * products)
		enterAll(shoppers, sale)
		shoppers[0].Enter(sale, itemOf(sale, 1)).Refused("invalid_state")
		shop.Admin.Post(sale.AdminPath()+"/draw/close", nil).Want(http.StatusOK)
		waits := func() bool { return strings.Contains(string(shop.Admin.Get("/admin/attention").Body), "draw_waiting") }
		testkit.Equal(t, "the draw needs a person", waits(), true)
		testkit.Eventually(t, "the beacon's value is taken", func() bool {
			return shop.Admin.Post(sale.AdminPath()+"/draw/beacon", JSON{"value": "7"}).Outcome() != "invalid_state"
		})
		testkit.Eventually(t, "every unit is offered", func() bool { return shop.Left(sale) == 0 })
		testkit.Equal(t, "orders", len(shop.Orders(sale)), products)
		testkit.Equal(t, "the draw needs a person", waits(), false)
	})
}

func TestALoadTestOfSeveralProductsIsCleanedAway(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{Products: 3, Stock: []int{2}, Rules: JSON{"mode": "queue", "captcha": true, "max_orders": 3}})
	printed, err := shop.Try("loadtest", "shoppers", "--count", "2", "--sale", sale.ID)
	testkit.Must(t, err)
	for line := range strings.Lines(printed) {
		fields := strings.Fields(line)
		for _, item := range sale.Items {
			shop.Guest.As(fields[0]).Buy(sale, JSON{"variant_id": item.VariantID, "pass": fields[1]}).Want(http.StatusCreated)
		}
	}
	wantCleaned(t, shop, 2, 6, 6)
	testkit.Equal(t, "units left", shop.Left(sale), 6)
}
