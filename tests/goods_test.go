package tests

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"seckill/internal/testkit"
)

func TestAnOrderKeepsTheNamesThatItWasMadeWith(t *testing.T) {
	t.Parallel()
	type goods struct {
		Title       string
		VariantName string `json:"variant_name"`
		SKU         string
		Picture     string
	}
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(3)
		product, variant := "/admin/products/"+sale.Product.ID, "/admin/variants/"+sale.Items[0].VariantID
		editions := []goods{
			{"Green tea", "100 g", "TEA-100", "https://pictures.example/green.jpg"},
			{"Black tea", "500 g", "TEA-500", "https://pictures.example/black.jpg"},
			{"White tea", "1 kg", "TEA-1000", "https://pictures.example/white.jpg"},
		}
		var orders []testkit.Order
		for i, edition := range editions {
			shop.Admin.Patch(product, JSON{"title": edition.Title, "pictures": []string{edition.Picture}}).Want(http.StatusOK)
			shop.Admin.Patch(variant, JSON{"name": edition.VariantName, "sku": edition.SKU}).Want(http.StatusOK)
			orders = append(orders, buyByBank(shoppers[i], sale))
		}
		shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
		file := filepath.Join(t.TempDir(), "tea.csv")
		testkit.Must(t, os.WriteFile(file, []byte("title,variant,sku,price\nCoffee,Beans,TEA-1000,9.00\n"), 0o600))
		shop.Run("import", file)
		testkit.Equal(t, "the imported title", shop.Admin.Get(product).Product().Title, "Coffee")

		export := exportedRows(t, shop.Run("export", "orders"))
		for i, want := range editions {
			testkit.Equal(t, "the shopper's order", testkit.Read[goods](shoppers[i].Get(orders[i].Path())), want)
			shipped := shop.Admin.Post(orders[i].AdminPath()+"/ship", JSON{"tracking_number": "JD01"})
			testkit.Equal(t, "the shipped order", testkit.Read[goods](shipped), want)
			wantCells(t, export[orders[i].ID], map[string]string{"product": want.Title, "variant": want.VariantName, "sku": want.SKU})
		}

		later := shop.Admin.Post("/admin/sales", testkit.SaleRequest(shop.Admin.Get(product).Product(), 1)).Sale()
		order := shoppers[0].Buy(later, nil).Order()
		testkit.Equal(t, "an order in a later sale", testkit.Read[goods](shop.Admin.Get(order.AdminPath())).Title, "Coffee")
	}, testkit.WithBank())
}

func TestTheSKUOfAnArchivedProductIsNamedAndCanBeFreed(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		create := func(title string) *testkit.Answer {
			return shop.Admin.Post("/admin/products", JSON{"title": title, "variants": []JSON{{"sku": "TEA-100", "price": 500}}})
		}
		old := create("Green tea").Product()
		shop.Admin.Patch("/admin/products/"+old.ID, JSON{"archived": true}).Want(http.StatusOK)
		file := filepath.Join(t.TempDir(), "tea.csv")
		testkit.Must(t, os.WriteFile(file, []byte("title,sku,price\nCoffee,TEA-100,9.00\n"), 0o600))

		const cause = `the archived product "Green tea". To use it again, clear it there`
		create("Coffee").Invalid(cause)
		wantFailure(t, shop, cause, "import", file)
		shop.Admin.Patch("/admin/variants/"+old.Variants[0].ID, JSON{"sku": ""}).Want(http.StatusOK)
		shop.Run("import", file)
		testkit.Equal(t, "the archived title", shop.Admin.Get("/admin/products/"+old.ID).Product().Title, "Green tea")
	})
}

func TestPricesKeepTheirMeaningInAWithdrawnCurrency(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shop.Shopper().Buy(shop.NewSale(Plan{}), nil).Want(http.StatusCreated)
	shop.Exec("UPDATE shop SET currency = 'HRK'")
	wantText(t, shop.Run("export", "orders"), `,"19.99",`, `,"HRK",`)
}
