package tests

import (
	"net/http"
	"testing"
	"time"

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

func TestASaleThatNeverOpenedKeepsItsPlan(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		upcoming := shop.NewSale(Plan{Rules: JSON{"starts_at": "2099-01-01T00:00:00Z", "ends_at": "2099-01-02T00:00:00Z"}})
		ended := testkit.Read[JSON](shop.Admin.Post(upcoming.AdminPath()+"/end", nil))
		testkit.Equal(t, "an upcoming sale once ended", []any{ended["state"], ended["starts_at"], ended["ends_at"]},
			[]any{"ended", "2099-01-01T00:00:00Z", "2099-01-02T00:00:00Z"})

		overdue := func(mode string, draft bool) testkit.Sale {
			request := testkit.SaleRequest(shop.NewProduct("Late", 5), 5)
			request["starts_at"], request["ends_at"] = "2020-01-01T00:00:00Z", "2020-01-02T00:00:00Z"
			request["mode"], request["draft"] = mode, draft
			return shop.Admin.Post("/admin/sales", request).Want(http.StatusCreated).Sale()
		}
		drafts := []testkit.Sale{overdue("first_come", true), overdue("draw", true)}
		published := overdue("draw", false)
		testkit.Eventually(t, "the jobs draw and close a later sale", func() bool {
			return shop.Number("SELECT closed_at FROM sales WHERE id = ?", published.ID) != 0
		})
		for _, draft := range drafts {
			shop.Admin.Patch(draft.AdminPath(), JSON{"draft": false}).Invalid("has passed")
			shop.Edit(draft, JSON{"draft": false, "ends_at": time.Now().Add(time.Hour)})
			testkit.Equal(t, "the state with a later end", shop.Admin.Get(draft.AdminPath()).Sale().State, "open")
		}
	})
}
