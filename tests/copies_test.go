package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
)

type copiesAnswer struct {
	Copies []struct {
		ID       string
		StartsAt time.Time `json:"starts_at"`
		EndsAt   time.Time `json:"ends_at"`
	}
	LeftOut []struct{ Cause string } `json:"left_out"`
	Stock   []struct {
		Needed   int
		InStock  int `json:"in_stock"`
		Archived bool
	}
}

// windows gives each copy's start and end in UTC, and then why each other time was left out.
func (c copiesAnswer) windows() (all []string) {
	for _, slot := range c.Copies {
		all = append(all, slot.StartsAt.UTC().Format("01-02 15:04")+" "+slot.EndsAt.UTC().Format("01-02 15:04"))
	}
	for _, other := range c.LeftOut {
		all = append(all, other.Cause)
	}
	return all
}

// In Berlin, the clocks go forward on 29 March 2099, and back on 25 October.
func TestCopiesKeepToTheShopsClocks(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shop.Admin.Patch("/admin/shop", JSON{"time_zone": "Europe/Berlin"}).Want(http.StatusOK)
	sale := shop.NewSale(Plan{Rules: JSON{"starts_at": "2099-03-27T09:00:00Z", "ends_at": "2099-03-27T10:00:00Z"}})
	preview := func(days []string, clock string, more JSON) *testkit.Answer {
		more["days"], more["times"] = days, []string{clock}
		return shop.Admin.Post(sale.AdminPath()+"/copy-previews", more)
	}
	spring, autumn := []string{"2099-03-29"}, []string{"2099-10-25"}
	for _, c := range []struct {
		answer *testkit.Answer
		want   []string
	}{
		{preview([]string{"2099-03-29", "2099-03-28", "2099-03-27", "2020-01-01"}, "10:00", JSON{}),
			[]string{"03-28 09:00 03-28 10:00", "03-29 08:00 03-29 09:00", "passed", "taken"}},
		{preview([]string{"2099-03-28"}, "10:00", JSON{"seconds": 86400}), []string{"03-28 09:00 03-29 08:00"}},
		{preview(spring, "02:30", JSON{"if_skipped": "later"}), []string{"03-29 01:30 03-29 02:30"}},
		{preview(spring, "02:30", JSON{"if_skipped": "leave_out"}), []string{"skipped"}},
		{preview(autumn, "02:30", JSON{"if_repeated": "first"}), []string{"10-25 00:30 10-25 01:30"}},
		{preview(autumn, "02:30", JSON{"if_repeated": "second"}), []string{"10-25 01:30 10-25 02:30"}},
	} {
		testkit.Equal(t, "the copies", testkit.Read[copiesAnswer](c.answer).windows(), c.want)
	}
	preview(spring, "02:30", JSON{}).Invalid("does not exist in Europe/Berlin")
	preview(autumn, "02:30", JSON{}).Invalid("happens twice")
	preview([]string{"2099-02-30"}, "10:00", JSON{}).Invalid("days[0]")
	preview(spring, "24:00", JSON{}).Invalid("times[0]")
	preview(make([]string, 101), "10:00", JSON{}).Invalid("the most at once is 100")
}

func TestCopiesAreMadeAllOrNoneAndOnce(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		plenty, scarce := shop.NewProduct("Cap", 100, 100), shop.NewProduct("Scarf", 9)
		item := func(variant string) JSON { return JSON{"variant_id": variant, "price": 700, "stock": 3} }
		original := testkit.Read[JSON](shop.Admin.Post("/admin/sales", JSON{
			"items":     []JSON{item(plenty.Variants[0].ID), item(plenty.Variants[1].ID), item(scarce.Variants[0].ID)},
			"starts_at": "2099-01-01T10:00:00Z", "ends_at": "2099-01-01T11:00:00Z", "product_id": scarce.ID,
			"title": "Winter", "notice": "Today only", "mode": "queue", "max_orders": 2, "max_quantity": 3, "hold_seconds": 60,
			"shipping_fee": 450, "ship_countries": []string{"DE"}, "captcha": false, "waitlist": true, "code_required": true,
		}))
		path := "/admin/sales/" + original["id"].(string)
		week := JSON{"days": []string{"2099-02-01"}, "times": []string{"10:00", "14:00", "20:00"}}
		stock := testkit.Read[copiesAnswer](shop.Admin.Post(path+"/copy-previews", week)).Stock[2]
		testkit.Equal(t, "the scarves needed and in stock", []int{stock.Needed, stock.InStock}, []int{9, 6})
		shop.Admin.Post(path+"/copies", week).Refused("insufficient_stock")
		testkit.Equal(t, "sales after a refusal", shop.Number("SELECT COUNT(*) FROM sales"), 1)

		week["times"] = []string{"10:00", "14:00"}
		keyed := shop.Admin.WithKey("week")
		made := testkit.Read[copiesAnswer](keyed.Post(path+"/copies", week).Want(http.StatusCreated))
		testkit.Equal(t, "a repeat", testkit.Read[copiesAnswer](keyed.Post(path+"/copies", week)), made)
		testkit.Equal(t, "sales", shop.Number("SELECT COUNT(*) FROM sales"), 3)
		testkit.Equal(t, "units in no sale", shop.Number("SELECT SUM(stock) FROM variants"), 209-27)
		copied := testkit.Read[JSON](shop.Admin.Get("/admin/sales/" + made.Copies[1].ID))
		original["id"], original["notice"] = made.Copies[1].ID, ""
		original["starts_at"], original["ends_at"] = copied["starts_at"], copied["ends_at"]
		testkit.Equal(t, "a copy", copied, original)

		shop.Admin.Patch("/admin/variants/"+scarce.Variants[0].ID, JSON{"archived": true}).Want(http.StatusOK)
		without := testkit.Read[copiesAnswer](shop.Admin.Post(path+"/copies", week).Want(http.StatusCreated))
		testkit.Equal(t, "items without the archived lead", len(shop.Admin.Get("/admin/sales/"+without.Copies[0].ID).Sale().Items), 2)
	})
}

func TestACopyOfADrawKeepsOnlyDrand(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	for beacon, want := range map[string]string{"drand": "drand", "Saturday's lottery": ""} {
		request := testkit.SaleRequest(shop.NewProduct("Vase", 2), 1)
		request["mode"], request["beacon"] = "draw", beacon
		sale := shop.Admin.Post("/admin/sales", request).Want(http.StatusCreated).Sale()
		made := shop.Admin.Post(sale.AdminPath()+"/copies", JSON{"days": []string{"2099-02-01"}, "times": []string{"10:00"}})
		id := testkit.Read[copiesAnswer](made.Want(http.StatusCreated)).Copies[0].ID
		testkit.Equal(t, "copies whose beacon is "+want, shop.Number("SELECT COUNT(*) FROM draws WHERE sale_id = ? AND beacon = ?", id, want), 1)
	}
}
