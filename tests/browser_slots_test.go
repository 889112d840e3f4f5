package tests

import (
	"fmt"
	"net/http"
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

func TestBrowserSchedulesAWeekOfSlotsInUnder30Actions(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	shop.Admin.Patch("/admin/shop", JSON{"time_zone": "Europe/Berlin"}).Want(http.StatusOK)
	slots := []string{"Kitchen", "Garden", "Office"}
	for i := range 90 {
		variant := JSON{"sku": fmt.Sprint("S-", i), "price": 2000, "stock": 40}
		shop.Admin.Post("/admin/products", JSON{"title": fmt.Sprint(slots[i%3], " thing ", i), "variants": []JSON{variant}}).Want(http.StatusCreated)
	}
	b := browser.Open(t, shop.URL)
	ownerAtConsole(b, shop, "/admin/sales")
	actions := 0
	click := func(words string) { actions++; b.Click(words) }
	enter := func(label, text string) { actions++; b.Type(label, text) }
	setTime := func(name string, hour int) { actions++; setClockTime(b, name, fmt.Sprintf("2099-03-26T%d:00", hour)) }

	for i, slot := range slots {
		click("New sale")
		enter("Find products", slot)
		click("Choose all found")
		b.See("Products chosen: 30.")
		enter("Discount for all (%)", "25")
		enter("Units for all", "5")
		setTime("starts_at", 10+4*i)
		setTime("ends_at", 12+4*i)
		if i == 0 {
			b.Look("console-slot-form")
		}
		click("Publish and repeat")
		b.See("The copies take 900 units")
		if i == 0 {
			b.Look("console-copies")
		}
		click("Publish the copies")
		b.See("Copies published: 6.")
	}
	if actions >= 30 {
		t.Errorf("the week took %d actions", actions)
	}
	testkit.Equal(t, "items", shop.Number("SELECT COUNT(*) FROM items WHERE price = 1500 AND stock = 5"), 21*30)
	// The clocks go forward on the fourth day.
	testkit.Equal(t, "mornings at 08:00 UTC", shop.Number("SELECT COUNT(*) FROM sales WHERE starts_at % 86400000 = 8 * 3600000"), 4)

	b.Visit("/admin/sales/1/copy")
	b.Type("Start times", "2:30")
	b.Click("Make no copy then")
	b.See("Variants with too few: 30.")
	b.Look("console-copies-short")
	b.Click("Publish the copies")
	b.See("No copy was made.")

	b.Visit("/admin/sales/new")
	b.Click("Paste a table")
	b.Type("Table", "S-1;9,50;2\rS-404;1;1")
	b.Click("Add these")
	seeFaultBeside(b, "Table", "Row 2")
	b.Type("Table", "S-1;9,50;2\rS-2;8;5")
	b.Click("Add these")
	b.See("$9.50 · 2 units")
	b.Type("Title", "Leftovers")
	b.Type("Discount for all (%)", "100")
	b.Click("Save as draft")
	seeFaultBeside(b, "Sale price (USD)", "To give this away")
	b.Type("Discount for all (%)", "12,5")
	b.See("$17.50 · 5 units")
	b.Click("Save as draft")
	b.See("Draft saved.")
	b.See("Leftovers")
	b.Look("console-slot-preview")
}
