package tests

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

const awkwardTitle = `=1+1 <script>alert("限量")</script> 'Tee' 🎉`

// awkwardShopifyFile has two products. The price is that of the first one's second variant, on row 3.
func awkwardShopifyFile(price string) []byte {
	return fmt.Appendf(nil, `Handle,Title,Body (HTML),Option1 Name,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price
tee,"%s",<p>Heavy cotton.</p>,Size,Small,TEE-S,5,25.00
tee,,,,Large,TEE-L,7,%s
mug,Enamel mug,,Title,Default Title,MUG,3,9.50
`, strings.ReplaceAll(awkwardTitle, `"`, `""`), price)
}

func TestBrowserMerchantGoesFromAFileToAShippedOrder(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	b := browser.Open(t, shop.URL)
	ownerAtConsole(b, shop, "/admin")
	b.See("Add what you sell")
	b.Look("console-first-steps")

	b.Click("Import a file")
	b.Upload("Workbook or CSV file", "faulty.csv", awkwardShopifyFile("a lot"))
	b.See("\t3\tVariant Price")
	b.Look("console-import-errors")
	b.Click("Skip these rows")
	b.See("The faulty rows are left out.")
	b.Look("console-import-skipping")
	b.Upload("Workbook or CSV file", "products.csv", awkwardShopifyFile("27.00"))
	b.See(awkwardTitle)
	b.Look("console-import")
	testkit.Equal(t, "products after a preview", shop.Number("SELECT COUNT(*) FROM products"), 0)
	b.Click("Import 2 products")
	b.See("Imported 2 products.")
	b.Look("console-products")
	exported := b.Download("Export", "products.xlsx")
	b.Click("Import")
	b.Upload("Workbook or CSV file", "products.xlsx", []byte(exported))
	b.See("0 new, 0 changed")
	b.Visit("/admin/products")
	b.Type("Search by title or SKU", "TEE-L")
	b.Await(`document.querySelectorAll("tbody tr").length === 1`)

	b.Click(awkwardTitle)
	b.Click("Schedule a sale")
	b.Type("Sale price (USD)", "19,999\n")
	seeFaultBeside(b, "Sale price (USD)", "such as 19.99")
	b.Type("Sale price (USD)", "19,99")
	b.Type("Units", "6\n")
	seeFaultBeside(b, "Units", "0 to 5")
	b.Type("Units", "4")
	setClockTime(b, "starts_at", "2020-01-01T00:00")
	b.Click("Ask for a captcha")
	b.Choose("Country", "Germany")
	b.Click("Add")
	b.Look("console-sale-form")
	b.Click("Save as draft")
	b.See("This is a draft")
	b.See("$19.99")
	b.Look("console-preview")
	sale := testkit.ReadAll[testkit.Sale](shop.Admin, "/admin/sales")[0]
	shop.Guest.Get(sale.Path()).Want(http.StatusNotFound)
	b.Click("Publish")
	b.Click("Publish sale")
	b.See("Published.")

	shopper := shop.Shopper()
	order := shopper.Buy(sale, itemOf(sale, 0)).Want(http.StatusCreated).Order()
	shopper.PayByBank(order, JSON{"country": "DE", "postcode": "10115"})
	b.Visit("/admin")
	b.See("1 of 11")
	b.Look("console-sales")
	b.Visit(order.AdminPath())
	b.See(awkwardTitle)
	b.Click("Ship")
	b.Type("Tracking number", "JD0146\n")
	shop.AwaitStatus(order, "shipped")

	b.Visit("/admin/orders")
	row := workbookRows(t, b.Download("Export", "orders.xlsx"))[order.ID]
	wantCells(t, row, map[string]string{"product": awkwardTitle, "total": "19.99", "tracking_number": "JD0146"})

	b.Click("Sign out")
	b.See("Sign in")
	shop.SignUp("shopper@example.com")
	b.Visit("/admin/orders")
	b.Type("Email", "shopper@example.com")
	b.Type("Password", testkit.Password+"\n")
	b.See("This is for staff")
}

func TestBrowserMerchantKeepsProductsCodesAndSettings(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	b := browser.Open(t, shop.URL)
	ownerAtConsole(b, shop, "/admin/products/new")
	b.Type("Title", "Lamp")
	b.Type("Price (USD)", "0\n")
	seeFaultBeside(b, "Price (USD)", "To give this away")
	b.Look("console-product-new")
	b.Type("Price (USD)", "1.1\n")
	b.Click("Adjust stock")
	b.Type("Units to add", "8\n")
	b.See("$1.10\t8")
	for side := 1; side <= 2; side++ {
		b.Upload("Add pictures", "lamp.png", blankPNG(t, side*100, side*100))
		b.Await(fmt.Sprintf(`document.querySelectorAll(".pictures img").length === %d`, side))
	}
	b.Look("console-product")
	second := b.Await(`document.querySelectorAll(".pictures img")[1].getAttribute("src")`)
	b.Click("←")
	b.Await(fmt.Sprintf(`document.querySelector(".pictures img").getAttribute("src") === %q`, second))
	b.Click("×")
	b.Click("Remove picture")
	b.Await(`document.querySelectorAll(".pictures img").length === 1`)
	if kept := testkit.ReadAll[testkit.Product](shop.Admin, "/admin/products")[0].Pictures; slices.Contains(kept, second) {
		t.Errorf("the pictures %v still hold the one that was removed", kept)
	}

	b.Click("Schedule a sale")
	b.Click("Waiting room")
	b.Type("People let in each second", "0\n")
	seeFaultBeside(b, "People let in each second", "must be from 1")
	b.Click("Draw")
	b.Click("A value that I enter")
	b.Type("Beacon", "Saturday's lottery")
	b.Click("Ask for an access code")
	b.Click("Publish now")
	b.Click("Publish anyway")
	b.See("Published.")
	sale := testkit.ReadAll[testkit.Sale](shop.Admin, "/admin/sales")[0]
	testkit.Equal(t, "beacon", testkit.Read[struct{ Beacon string }](shop.Guest.Get(sale.Path()+"/draw")).Beacon, "Saturday's lottery")

	b.Click("Codes")
	b.Click("Make single-use codes")
	b.Type("How many", "2\n")
	b.See("Made 2 codes.")
	b.Click("Make a shared code")
	b.Type("Code", "friends\n")
	b.See("FRIENDS")
	b.Type("Code or email starts with", "frie\n")
	b.Await(`location.search === "?q=frie" && document.querySelectorAll("tbody tr").length === 1`)
	b.Look("console-codes")
	b.Click("Withdraw")
	b.Click("Withdraw code")
	b.See("Code withdrawn.")
	testkit.Equal(t, "lines", strings.Count(b.Download("Download all", "access-codes.csv"), "\n"), 3)

	b.Click("Settings")
	b.Type("Shop name", "Lamps & Co")
	b.Type("Colour", "teal-ish\n")
	seeFaultBeside(b, "Colour", "must")
	b.Type("Colour", "#0f766e\n")
	b.Await(`document.querySelector(".brand").innerText === "Lamps & Co"`)
	b.Upload("Logo file", "logo.png", blankPNG(t, 64, 64))
	b.Click("Upload logo")
	b.See("Logo saved.")
	b.Look("console-settings")
}

func TestBrowserMerchantDeletesAPictureThatAnOrderShows(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{})
	shop.Admin.With("Content-Type", "image/png").Post(sale.Product.Path()+"/pictures", blankPNG(t, 90, 90)).Want(http.StatusCreated)
	shop.Shopper().Buy(sale, nil).Want(http.StatusCreated)
	b := browser.Open(t, shop.URL)
	ownerAtConsole(b, shop, sale.Product.Path())
	b.Click("×")
	b.Click("Remove picture")
	b.See("Removed, but still shown")
	b.Look("console-past-pictures")
	b.Click("Delete")
	b.Click("Delete picture")
	b.See("Picture deleted.")
	testkit.Equal(t, "stored pictures", shop.Number("SELECT COUNT(*) FROM pictures"), 0)
}
