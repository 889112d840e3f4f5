package tests

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func TestABadOrderIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shopper := shop.NewSale(Plan{Stock: []int{5}, Rules: JSON{"max_quantity": 2}}), shop.Shopper()
		twoSizes := shop.NewSale(Plan{Stock: []int{1, 1}})
		for body, cause := range map[string]string{
			`{"quantity":`:                      "JSON",
			`quantity=1`:                        "JSON",
			`{"quantity":1} {}`:                 "JSON",
			`[]`:                                "object",
			`{"quantity":"1"}`:                  "quantity",
			`{"quantity":1.5}`:                  "quantity",
			`{"quantity":0}`:                    "quantity",
			`{"quantity":-1}`:                   "quantity",
			`{"quantity":3}`:                    "quantity",
			`{"quantity":9223372036854775807}`:  "quantity",
			`{"quantity":99999999999999999999}`: "quantity",
			`{"variant_id":7}`:                  "variant_id",
			`{"variant_id":"nonsense"}`:         "variant_id",
			`{"pass":true}`:                     "pass",
			`{"price":1}`:                       "price",
		} {
			shopper.Post(sale.Path()+"/orders", body).Invalid(cause)
		}
		shopper.Buy(sale, JSON{"variant_id": twoSizes.Items[0].VariantID}).Invalid("variant_id")
		shopper.Buy(twoSizes, nil).Invalid("variant_id")
		shopper.Buy(sale, JSON{"pass": strings.Repeat("x", 5<<10)}).Refused("too_large")

		testkit.Equal(t, "units left", shop.Left(sale), 5)
	})
}

func TestABadSaleIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{})
		product := shop.Admin.Get(sale.Product.Path()).Product()
		variant := product.Variants[0].ID
		item := func(id string, price, stock any) []JSON {
			return []JSON{{"variant_id": id, "price": price, "stock": stock}}
		}
		priced := func(price any) []JSON { return []JSON{{"variant_id": variant, "price": price}} }
		create := func(field string, value any) *testkit.Answer {
			request := testkit.SaleRequest(product, 1)
			request[field] = value
			return shop.Admin.Post("/admin/sales", request)
		}

		for field, values := range map[string][]any{
			"starts_at":    {"tomorrow", "2030-01-01T10:00:00", 1893456000},
			"ends_at":      {time.Now().Add(-time.Hour), "99999-01-01T00:00:00Z"},
			"max_quantity": {0, -1, math.MaxInt64, "2"},
			"hold_seconds": {0, -1, math.MaxInt64},
			"captcha":      {"yes"},
			"mode":         {"auction"},
			"colour":       {"red"},
		} {
			for _, value := range values {
				create(field, value).Invalid(field)
				shop.Admin.Patch(sale.AdminPath(), JSON{field: value}).Invalid(field)
			}
		}
		for _, amount := range []any{0, -1, math.MaxInt64, 19.99, "5", nil} {
			create("items", item(variant, amount, 1)).Invalid("price")
			if amount != 0 { // A size may be listed now and stocked later.
				create("items", item(variant, 1, amount)).Invalid("stock")
			}
			shop.Admin.Patch(sale.AdminPath(), JSON{"items": priced(amount)}).Invalid("price")
		}
		for _, delta := range []any{0, math.MaxInt64, math.MinInt64, 0.5} {
			shop.Admin.Post(sale.AdminPath()+"/stock-adjustments", JSON{"variant_id": variant, "delta": delta}).Invalid("delta")
		}
		create("starts_at", nil).Invalid("starts_at")
		create("product_id", "1").Invalid("product_id")
		create("items", []JSON{}).Invalid("items")
		create("items", []any{nil}).Invalid("items")
		create("items", item("1", 1, 1)).Invalid("variant_id")
		create("items", slices.Repeat(item(variant, 1, 1), 2)).Invalid("variant_id")
		shop.Admin.Patch(sale.AdminPath(), JSON{"items": item(variant, 1, 99)}).Invalid("stock")

		testkit.Equal(t, "the sale", shop.Admin.Get(sale.AdminPath()).Sale(), sale)
		testkit.Equal(t, "the variant's stock", variantStock(shop, sale), testkit.SpareStock)
	})
}

func TestABadProductIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		create := func(title any, variants ...JSON) *testkit.Answer {
			return shop.Admin.Post("/admin/products", JSON{"title": title, "variants": variants})
		}
		for _, title := range []any{"", "   ", "two\nlines", strings.Repeat("x", 300), 7} {
			create(title, JSON{"price": 1}).Invalid("title")
		}
		for _, amount := range []any{-1, math.MaxInt64, 19.99, "5"} {
			create("Kettle", JSON{"price": amount}).Invalid("price")
			create("Kettle", JSON{"price": 1, "stock": amount}).Invalid("stock")
		}
		create("Kettle").Invalid("variants")
		create("Kettle", JSON(nil)).Invalid("variants")
		create("Kettle", JSON{"stock": 1}).Invalid("price")
		create("Kettle", JSON{"price": 1, "sku": strings.Repeat("x", 500)}).Invalid("sku")
		create("Kettle", JSON{"price": 1, "sku": "A"}, JSON{"price": 1, "sku": "A"}).Invalid("sku")
		create(strings.Repeat("x", 1<<20)).Refused("too_large")

		testkit.Equal(t, "products", shop.Number("SELECT COUNT(*) FROM products"), 0)
	})
}

func TestABadSignUpIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	for _, email := range []string{"", "ada", "Ada <ada@example.com>", "ada@example.com\r\nBcc: x@example.com", strings.Repeat("a", 250) + "@example.com"} {
		shop.Guest.Post("/accounts", testkit.Credentials(email)).Invalid("email")
	}
	for _, password := range []any{"", "7 chars", strings.Repeat("x", 257), 12345678} {
		shop.Guest.Post("/accounts", JSON{"email": ada, "password": password}).Invalid("password")
	}
	shop.Guest.Post("/accounts", JSON{"email": ada, "password": testkit.Password, "role": "owner"}).Invalid("role")
}

func TestUnknownThingsAreNotFound(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(_ *testing.T, shop *testkit.Shop) {
		for _, id := range []string{"7", "0", "-1", "nonsense", "99999999999999999999", "S7N7", "1%20OR%201=1"} {
			for _, path := range []string{"/sales/", "/orders/", "/admin/products/", "/admin/sales/", "/admin/orders/"} {
				shop.Admin.Get(path + id).Refused("not_found")
			}
			for _, path := range []string{"/sales/%s/orders", "/sales/%s/captchas", "/orders/%s/cancel", "/admin/sales/%s/pause"} {
				shop.Admin.Post(fmt.Sprintf(path, id), nil).Refused("not_found")
			}
		}
		shop.Guest.Get("/nowhere").Refused("not_found")
		shop.Guest.Delete("/sales").Refused("method_not_allowed").WantHeader("Allow", "GET")
	})
}
