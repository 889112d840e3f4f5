package tests

import (
	"net/http"
	"testing"

	"seckill/internal/testkit"
)

func TestLocalTimesAreFoundOnceTwiceOrNever(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Setting("TZ", "UTC"))
	shop.Admin.Patch("/admin/shop", JSON{"time_zone": "Europe/Berlin"}).Want(http.StatusOK)
	type reading struct{ At string }
	for query, want := range map[string][]reading{
		"2027-03-27T10:00": {{"2027-03-27T09:00:00Z"}},
		"2027-03-28T10:00": {{"2027-03-28T08:00:00Z"}},
		"2027-10-31T02:30": {{"2027-10-31T00:30:00Z"}, {"2027-10-31T01:30:00Z"}},
		"2027-04-04+01:45:00&time_zone=Australia/Lord_Howe": {{"2027-04-03T14:45:00Z"}, {"2027-04-03T15:15:00Z"}},
	} {
		testkit.Equal(t, query, testkit.ReadAll[reading](shop.Admin, "/admin/local-times?local="+query), want)
	}
	shop.Admin.Get("/admin/local-times?local=2027-03-28T02:30").Invalid("does not exist")
	shop.Admin.Get("/admin/local-times?local=2011-12-30T12:00&time_zone=Pacific/Apia").Invalid("does not exist")
	shop.Admin.Get("/admin/local-times?local=03/04/2027").Invalid("such as")

	sale := testkit.Read[JSON](shop.Admin.Get(shop.NewSale(Plan{}).AdminPath()))
	testkit.Equal(t, "a new sale's zone", sale["time_zone"], "Europe/Berlin")
}

func TestADraftIsHiddenUntilItIsPublished(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		request, shopper := testkit.SaleRequest(shop.NewProduct("Secret", 5), 5), shop.Shopper()
		request["draft"], request["waitlist"] = true, true
		sale := shop.Admin.Post("/admin/sales", request).Want(http.StatusCreated).Sale()
		for _, path := range []string{"", "/stock", "/events", "/queue", "/draw"} {
			shopper.Get(sale.Path() + path).Refused("not_found")
		}
		for _, path := range []string{"/orders", "/captchas", "/waitlist", "/entries", "/queue"} {
			shopper.Post(sale.Path()+path, nil).Refused("not_found")
		}
		shop.Guest.Page(sale.Path()).Want(http.StatusNotFound)
		wantNone(t, "the lists", string(shop.Guest.Page("/").Body)+string(shop.Guest.Get("/sales").Body), "Secret")

		shop.Admin.Patch(sale.AdminPath(), JSON{"draft": false}).Want(http.StatusOK)
		shopper.Buy(sale, nil).Want(http.StatusCreated)
		shop.Admin.Patch(sale.AdminPath(), JSON{"draft": true}).Invalid("published")
	})
}

func TestTheLiveViewSumsEveryInstance(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		type live struct {
			Totals Tally
			Points []struct {
				Stock    *int
				Outcomes Tally
			}
		}
		sale, shoppers := shop.NewSale(Plan{Stock: []int{3}}), shop.Shoppers(5)
		for i, shopper := range append(shoppers, shoppers[0], shoppers[0]) {
			shopper.On(i%2).Buy(sale, nil)
		}
		var view live
		testkit.Eventually(t, "all presses are counted", func() bool {
			view = testkit.Read[live](shop.Admin.Get(sale.AdminPath() + "/live?seconds=600").Want(http.StatusOK))
			return view.Totals["placed"]+view.Totals["sold_out"]+view.Totals["already_ordered"]+view.Totals["rate_limited"] == 7
		})
		want, summed, stock := Tally{"placed": 3, "sold_out": 2, "already_ordered": 1, "rate_limited": 1}, Tally{}, -1
		for _, point := range view.Points {
			for outcome, n := range point.Outcomes {
				summed[outcome], stock = summed[outcome]+n, *point.Stock
			}
		}
		testkit.Equal(t, "totals", view.Totals, want)
		testkit.Equal(t, "the points' sum", summed, want)
		testkit.Equal(t, "the last stock", stock, 0)
		shop.Admin.Get(sale.AdminPath() + "/live?seconds=5").Invalid("seconds")
	}, testkit.Instances(2), testkit.Setting("SECKILL_RATE_LIMITS", "POST /sales/{id}/orders=2/1h"))
}
