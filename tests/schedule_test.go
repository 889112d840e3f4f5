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
		for _, list := range []*testkit.Answer{shop.Guest.Page("/"), shop.Guest.Get("/sales")} {
			wantNone(t, "a list", string(list.Want(http.StatusOK).Body), "Secret")
		}

		shop.Edit(sale, JSON{"draft": false})
		shopper.Buy(sale, nil).Want(http.StatusCreated)
		shop.Admin.Patch(sale.AdminPath(), JSON{"draft": true}).Invalid("published")
	})
}
