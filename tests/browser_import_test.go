package tests

import (
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

func TestBrowserMerchantSaysWhichColumnIsWhich(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	b := browser.Open(t, shop.URL)
	ownerAtConsole(b, shop, "/admin")
	b.Click("Import a file")

	b.Upload("Workbook or CSV file", "archived.csv", []byte("Handle,Title,Option1 Value,Variant Price,Status\nold,Old,S,1,archived\n"))
	b.See("There is nothing to import")
	b.See("archived in Shopify")
	b.Await(`!document.body.innerText.includes("Import 0")`)

	b.Upload("Workbook or CSV file", "list.csv", []byte("Ware;Preis;Menge;Foto\nMug;2,50;9;https://pictures.example/a-long-name-for-a-picture-of-a-mug.jpg\n"))
	b.See("does not know this layout")
	testkit.Equal(t, "the suggestion", b.Value("Menge"), "stock")
	b.Choose("Ware", "Title")
	b.Choose("Preis", "Price")
	b.Choose("Foto", "Leave out")
	b.Click("Preview with these columns")
	b.Click("Import without pictures")
	b.Look("console-import-columns")
	b.Click("Preview with these columns")
	b.See("Your columns")
	b.Look("console-import-chosen")
	b.Click("Import 1 product")
	b.See("Imported 1 product.")
	testkit.Equal(t, "catalog", catalogOf(shop), []string{"Mug|||250|9||0"})
}
