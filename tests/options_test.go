package tests

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

// optioned is what a variant and an item show of their options.
type optioned struct {
	Name, Picture string
	Options       []struct{ Name, Value string }
}

func (o optioned) String() string { return fmt.Sprint(o.Name, " ", o.Options, " ", o.Picture) }

func colourAndSize(colour, size string) []JSON {
	return []JSON{{"name": "Colour", "value": colour}, {"name": "Size", "value": size}}
}

func TestVariantsHaveOptionsAndTheirOrdersTheirPicture(t *testing.T) {
	t.Parallel()
	const main, blue = "https://pictures.example/main.jpg", "https://pictures.example/blue.jpg"
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		product := shop.Admin.Post("/admin/products", JSON{"title": "Tee", "variants": []JSON{
			{"options": colourAndSize(" Blue", "M"), "price": 900, "stock": 5},
			{"options": colourAndSize("Red", "M"), "name": "Classic", "price": 900},
		}}).Product()
		first, second := product.Variants[0].ID, product.Variants[1].ID
		edit := func(body JSON) *testkit.Answer { return shop.Admin.Patch("/admin/variants/"+first, body) }
		edit(JSON{"options": colourAndSize("Red", "M")}).Invalid("another variant")
		edit(JSON{"options": colourAndSize("Red", "M")[:1]}).Invalid("Colour, Size")
		edit(JSON{"options": colourAndSize("Red", "")}).Invalid("options[1].value")
		edit(JSON{"options": colourAndSize("Red\tSize", "M")}).Invalid("one line")
		edit(JSON{"picture": blue}).Invalid("product's pictures")
		shop.Admin.Patch(product.Path(), JSON{"pictures": []string{main, blue}}).Want(http.StatusOK)
		edit(JSON{"picture": blue, "options": colourAndSize("Blue", "L")}).Want(http.StatusOK)

		sale := shop.Admin.Post("/admin/sales", testkit.SaleRequest(product, 5)).Sale()
		items := testkit.Read[struct{ Items []optioned }](shop.Guest.Get(sale.Path())).Items
		testkit.Equal(t, "the item", items[0].String(), "Blue / L [{Colour Blue} {Size L}] "+blue)
		order := shop.Shopper().Buy(sale, nil).Order()
		pictureOfOrder := func() string { return testkit.Read[optioned](shop.Admin.Get(order.AdminPath())).Picture }
		testkit.Equal(t, "the order's picture", pictureOfOrder(), blue)

		shades := func(one, other string) []JSON {
			return []JSON{
				{"variant_id": first, "options": []JSON{{"name": "Shade", "value": one}}},
				{"variant_id": second, "options": []JSON{{"name": "Shade", "value": other}}},
			}
		}
		shop.Admin.Patch(product.Path(), JSON{"variant_options": shades("Navy", "Red")[:1]}).Invalid("variant_options[0].options")
		shop.Admin.Patch(product.Path(), JSON{"variant_options": shades("Navy", "Red"), "expected": JSON{"variant_options": shades("a", "b")}}).Refused("invalid_state")
		shop.Admin.Patch(product.Path(), JSON{"variant_options": shades("Navy", "Red"), "pictures": []string{main}}).Want(http.StatusOK)
		variants := testkit.Read[struct{ Variants []optioned }](shop.Admin.Get(product.Path())).Variants
		testkit.Equal(t, "variants", fmt.Sprint(variants), "[Navy [{Shade Navy}]  Classic [{Shade Red}] ]")
		testkit.Equal(t, "the order's picture afterwards", pictureOfOrder(), blue)
	})
}

func TestImportsFillInOptionsAndTheExportKeepsThem(t *testing.T) {
	t.Parallel()
	const (
		bare  = "Handle,Title,Option1 Value,Option2 Value,Variant Price\ntee,Tee,S,Red,5\ntee,,S,Blue,5\n"
		named = "Handle,Title,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant Price,Variant Image\n" +
			"tee,Tee,Size,S,Colour,Red,5,https://p.example/r\ntee,,,S,,Blue,5,\n" +
			"cap,Cap,Title,Default Title,,,5,\nkit,Kit,Title,Small,,,5,\ntwin,Twin,Size,S,,,5,\ntwin,,,S,,,5,\n"
		woo = "Type,SKU,Name,Regular price,Images,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 2 name,Attribute 2 value(s)\n" +
			"variable,hat,Hat,,,,Fit,\"A, B\",Wool,\"X, Y\"\nvariation,,,5,https://p.example/h,hat,Fit,A &amp; B,Wool,X\nvariation,,,5,,hat,Wool,=Y,Fit,B\n"
	)
	optionsIn := func(shop *testkit.Shop) string {
		return fmt.Sprint(testkit.ReadAll[struct{ Variants []optioned }](shop.Admin, "/admin/products?limit=50"))
	}
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		imported(shop, bare)
		report := imported(shop, named)
		testkit.Equal(t, "variants filled in", report.ChangedVariants, 2)
		imported(shop, woo)
		upload(shop, "?columns=title=Ware,price=Preis,variant=Farbe", "Ware,Farbe,Preis\nMug,Rot,2.50\n").Want(http.StatusCreated)
		want := optionsIn(shop)
		wantText(t, want, "[S / Red [{Size S} {Colour Red}] https://p.example/r S / Blue [{Size S} {Colour Blue}] ]", "[ [] ]", "[Small [] ]", "[S []  S [] ]",
			"[A & B / X [{Fit A & B} {Wool X}] https://p.example/h =Y / B [{Fit B} {Wool =Y}] ]", "[Rot [{Farbe Rot}] ]")

		testkit.Equal(t, "differences of the workbook", len(imported(shop, shop.Run("export", "products", "--format", "xlsx")).Differences), 0)
		other := testkit.Embedded(t)
		imported(other, shop.Run("export", "products"))
		testkit.Equal(t, "another shop's options", optionsIn(other), want)
	})
}

func TestAPastedTableBecomesItems(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		imported(shop, "title,variant,sku,price,stock\nMug,S,M-1,5,2000\nMug,L,M-2,5,9\n")
		paste := func(table string) *testkit.Answer {
			return shop.Admin.With("Content-Type", "text/csv").Post("/admin/item-previews", table)
		}
		const both = "1 [{129950 1200} {820 0}] []"
		for table, want := range map[string]string{
			"M-1\t1,299.50\t1,200\nM-2\t$8.20\t0":                           both,
			"M-1;1.299,50;1.200\r\n\r\nM-2;8,2;0":                           both,
			"M-1, 1299.5, 1200\nM-2, 8.2, 0":                                both,
			"M-1  1299,50 1200\nM-2 8,20 0":                                 both,
			"Noon\nQty|Name|SKU|Sale price\n1200|A|M-1|1299.5\n0|B|M-2|8.2": both,
			"M-1,x,1\nM-9,1,1\nM-2,1,10\nM-2,1,\nM-2,1,1\nM-2,1,1\nM-1,1,50,1\n,1,1": "1 [{100 1}] " +
				"[[1] Price [2] SKU [3] Units [4] Units [6] SKU [7] Units [8] SKU]",
			"M-1;1.299;-1": "0 [] [[1] Price [1] Units]",
		} {
			got := testkit.Read[struct {
				Products []JSON
				Items    []struct{ Price, Stock int }
				Errors   []importNote
			}](paste(table))
			testkit.Equal(t, table, fmt.Sprint(len(got.Products), got.Items, placesOf(got.Errors)), want)
		}
		paste("sku,price\nM-1,1").Invalid("needs the columns")
		paste("sku,price,sale price,units\nM-1,1,1,1").Invalid("two columns")
		paste("\n").Invalid("no rows")
		paste(strings.Repeat("M-1,1,1\n", 2001)).Invalid("2000 items")
	})
}
