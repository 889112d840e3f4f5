package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

func TestBrowserSaleFormUndoesNothingUnasked(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{Rules: JSON{"starts_at": time.Now().Add(-24 * time.Hour)}})
	b := browser.Open(t, shop.URL)
	ownerAtConsole(b, shop, sale.AdminPath()+"/edit")
	b.Type("Sale price (USD)", "49")
	b.Type("Fee for each order (USD)", "3")
	setClockTime(b, "ends_at", time.Now().UTC().Add(-time.Hour).Format("2006-01-02T15:04"))
	shop.Edit(sale, JSON{"max_quantity": 4, "items": []JSON{{"variant_id": sale.Items[0].VariantID, "price": 5500}}})
	b.Click("Save changes")
	b.See("12 hours later than you typed")
	b.Look("console-end-has-passed")
	b.Click("Keep the end")
	b.Press("\r")
	b.See("$55.00")
	b.Look("console-conflict")
	b.Click("Keep theirs")
	b.Press("\r")
	b.See("Saved.")
	testkit.Equal(t, "sales with both people's changes", shop.Number(`SELECT COUNT(*) FROM sales s JOIN items i ON i.sale_id = s.id
			WHERE price = 5500 AND max_quantity = 4 AND shipping_fee = 300 AND ends_at = ?`, sale.EndsAt.UnixMilli()), 1)

	shop.Admin.Post(sale.Product.Path()+"/variants", JSON{"name": "Large", "price": 2500, "stock": 7}).Want(http.StatusCreated)
	b.Visit(sale.AdminPath())
	b.Click("Add a variant")
	b.Type("Units", "8\n")
	seeFaultBeside(b, "Units", "Enter 0 to 7")
	b.Look("console-add-variant")
	b.Type("Sale price (USD)", "21")
	b.Type("Units", "6\n")
	b.See("$21.00")
	testkit.Equal(t, "new items", shop.Number("SELECT COUNT(*) FROM items WHERE price = 2100 AND stock = 6"), 1)

	b.Visit(sale.Product.Path())
	b.Click("Edit")
	b.Type("SKU", " ")
	b.Type("Name", " \n")
	seeFaultBeside(b, "Name", "Give it a name")
	b.Click("Go back")
	b.Click("Archive")
	b.Click("Archive product")
	b.Click("Open the sale")
	b.Await(`location.pathname === "` + sale.AdminPath() + `"`)
}

func TestBrowserFormsLoseNothingAndMakeNothingTwice(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	network := browser.NewNetwork(t, shop.URL)
	b := browser.Open(t, network.URL)
	ownerAtConsole(b, shop, "/admin/products/new")
	const asksBeforeLeaving = `!dispatchEvent(new Event("beforeunload", { cancelable: true }))`
	b.Type("Title", "Lamp")
	b.Await(asksBeforeLeaving)
	network.LoseOrderAnswers.Store(true)
	b.Type("Price (USD)", "5\n")
	b.See("The shop cannot be reached")
	network.LoseOrderAnswers.Store(false)
	b.See("Product created.")
	testkit.Equal(t, "products", shop.Number("SELECT COUNT(*) FROM products"), 1)

	b.Visit("/admin/settings")
	b.Type("Shop name", "Northside Sneakers")
	b.Upload("Logo file", "logo.png", blankPNG(t, 900, 200))
	b.Click("Upload logo")
	b.See("Logo saved.")
	testkit.Equal(t, "the typed name", b.Value("Shop name"), "Northside Sneakers")
	shop.Admin.Patch("/admin/shop", JSON{"colour": "#0f766e"}).Want(http.StatusOK)
	b.Click("Save settings")
	b.See("Settings saved.")
	testkit.Equal(t, "a colleague's colour", b.Value("Colour"), "#0f766e")
	b.Await("!" + asksBeforeLeaving)
	b.Look("console-wide-logo")

	b.Visit("/admin/tokens")
	b.Click("New token")
	network.LoseNextAnswer.Store(true)
	b.Type("Name", "Warehouse\n")
	b.See("It is not shown again")
	b.Await(`[...document.querySelectorAll("td")].filter((cell) => cell.innerText === "Warehouse").length === 1`)
}
