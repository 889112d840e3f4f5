package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

// A draft may start in the past, so these dates serve whatever today is.
func TestBrowserSchedulesOnTheShopsClocks(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Setting("TZ", "UTC"))
	product := shop.NewProduct("Lamp", 20)
	b := browser.Open(t, shop.URL)
	b.SetTimeZone("Asia/Tokyo")
	ownerAtConsole(b, shop, "/admin/settings")
	b.Choose("Time zone", "Europe/Berlin")
	b.Click("Save settings")
	b.See("Settings saved.")
	testkit.Equal(t, "the device's zone", b.Await("Intl.DateTimeFormat().resolvedOptions().timeZone"), "Asia/Tokyo")

	newest := func() testkit.Sale { return testkit.ReadAll[testkit.Sale](shop.Admin, "/admin/sales")[0] }
	save := func(button, done string) string {
		b.Click(button)
		b.See(done)
		return newest().StartsAt.UTC().Format(time.RFC3339)
	}
	reschedule := func(local string) {
		b.Visit(newest().AdminPath() + "/edit")
		setClockTime(b, "starts_at", local)
	}

	b.Visit("/admin/sales/new")
	b.Click("Lamp")
	b.Type("Units", "2")
	setClockTime(b, "starts_at", "2027-03-27T10:00")
	setClockTime(b, "ends_at", "2099-03-26T10:00")
	b.See("That is 26 Mar 2099, 09:00 UTC.")
	testkit.Equal(t, "in winter", save("Save as draft", "Draft saved."), "2027-03-27T09:00:00Z")
	b.See("27 Mar 2027, 10:00 CET")

	reschedule("2027-03-28T10:00")
	b.See("That is 28 Mar 2027, 08:00 UTC.")
	testkit.Equal(t, "in summer", save("Save changes", "Saved."), "2027-03-28T08:00:00Z")

	reschedule("2027-03-28T02:30")
	b.See("the clocks skip it")
	b.Click("Save changes")
	b.Focused("Starts")
	seeFaultBeside(b, "Starts", "does not exist in Europe/Berlin")

	setClockTime(b, "starts_at", "2027-10-31T02:30")
	b.See("happens twice")
	testkit.Equal(t, "before choosing", save("Save changes", "Choose one of the two."), "2027-03-28T08:00:00Z")
	b.Look("console-time-twice")
	b.Click("The second (CET, UTC+01:00)")
	testkit.Equal(t, "the second time round", save("Save changes", "Saved."), "2027-10-31T01:30:00Z")
	b.Reload()
	testkit.Equal(t, "saved again untouched", save("Save changes", "Saved."), "2027-10-31T01:30:00Z")

	copyOf := func(starts, ends string) time.Time {
		request := testkit.SaleRequest(product, 2)
		request["starts_at"], request["ends_at"] = starts, ends
		b.Visit("/admin/sales/new?copy=" + shop.Admin.Post("/admin/sales", request).Want(http.StatusCreated).Sale().ID)
		b.Await(`document.body.innerText.split("That is ").length === 3`)
		save("Save as draft", "Draft saved.")
		return newest().StartsAt
	}
	intoSummer := copyOf("2099-03-25T09:00:00Z", "2099-03-25T10:00:00Z")
	testkit.Equal(t, "a copy across the change", intoSummer.UTC().Format(time.RFC3339), "2099-04-01T08:00:00Z")

	berlin, err := time.LoadLocation("Europe/Berlin")
	testkit.Must(t, err)
	began := time.Now()
	next := copyOf("2020-01-06T09:00:00Z", "2020-01-06T10:00:00Z").In(berlin)
	if next.Format("Monday 15:04") != "Monday 10:00" || next.Before(began) || next.AddDate(0, 0, -7).After(time.Now()) {
		t.Errorf("the copy of an old sale starts at %v, not on the next Monday at 10:00", next)
	}
}

func TestBrowserLiftsTheRuleOnAccountAge(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	sale := d.shop.NewSale(Plan{Rules: JSON{"accounts_before": time.Now().Add(-time.Hour)}})
	newcomer := d.shop.Shopper()
	newcomer.Buy(sale, nil).Refused("not_eligible")

	d.Visit(sale.AdminPath() + "/edit")
	setClockTime(d.Browser, "accounts_before", "")
	d.Click("Save changes")
	d.See("Saved.")
	awaitPurchase(t, newcomer, sale)
}
