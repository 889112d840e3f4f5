package tests

import (
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"seckill/internal/testkit"
)

func TestARepeatedCreationMakesNothingMore(t *testing.T) {
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		keyed := shop.Admin.WithKey("once")
		create := func(table, path string, body JSON, field string, other any) string {
			before := shop.Number("SELECT COUNT(*) FROM " + table)
			answers := make([]*testkit.Answer, 4)
			var all sync.WaitGroup
			for i := range answers {
				all.Go(func() { answers[i] = keyed.Post(path, body) })
			}
			all.Wait()
			id := func(a *testkit.Answer) string {
				return testkit.Read[struct{ ID string }](a.Want(http.StatusCreated)).ID
			}
			for _, answer := range answers {
				testkit.Equal(t, "the id from "+path, id(answer), id(answers[0]))
			}
			body[field] = other
			keyed.Post(path, body).Refused("idempotency_key_reused")
			testkit.Equal(t, table, shop.Number("SELECT COUNT(*) FROM "+table), before+1)
			return id(answers[0])
		}
		keyed.Post("/admin/products", JSON{"title": "Lamp", "variants": []JSON{{"price": -1}}}).Invalid("price")
		path := "/admin/products/" + create("products", "/admin/products", JSON{"title": "Lamp", "variants": []JSON{{"price": 500, "stock": 5}}}, "title", "Mug")
		large := create("variants", path+"/variants", JSON{"sku": "L", "price": 600, "stock": 3}, "price", 700)
		sale := create("sales", "/admin/sales", testkit.SaleRequest(shop.Admin.Get(path).Product(), 5), "max_quantity", 2)
		create("items", "/admin/sales/"+sale+"/items", JSON{"variant_id": large, "price": 300, "stock": 3}, "stock", 2)
	})
}

func TestAnEditFromAnOldPageUndoesNothing(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{Title: "Lamp"})
	variant := sale.Items[0].VariantID
	price := func(price int) []JSON { return []JSON{{"variant_id": variant, "price": price}} }
	for _, c := range []struct {
		path, field        string
		read, theirs, mine any
	}{
		{sale.AdminPath(), "max_quantity", 1, 4, 2},
		{sale.AdminPath(), "items", price(testkit.SalePrice), price(5500), price(4900)},
		{sale.AdminPath(), "ship_countries", []string{}, []string{"DE"}, []string{"FR"}},
		{sale.AdminPath(), "accounts_before", nil, "2020-01-01T00:00:00Z", "2021-01-01T00:00:00Z"},
		{sale.Product.Path(), "title", "Lamp", "Theirs", "Mine"},
		{sale.Product.Path(), "pictures", []string{}, []string{"https://example.com/a.jpg"}, []string{}},
		{"/admin/variants/" + variant, "name", "Size 1", "Theirs", "Mine"},
		{"/admin/shop", "colour", "", "#ABCDEF", "#123456"},
	} {
		edit := func(from, to any) *testkit.Answer {
			return shop.Admin.Patch(c.path, JSON{c.field: to, "expected": JSON{c.field: from}})
		}
		edit(c.read, c.theirs).Want(http.StatusOK)
		refusal := edit(c.read, c.mine).Refused("invalid_state").String()
		testkit.Equal(t, "whether the refusal names "+c.field, strings.Contains(refusal, `"fields":["`+c.field+`"]`), true)
		edit(c.read, c.theirs).Want(http.StatusOK) // Their value is still stored, so a repeat of their edit passes.
		shop.Admin.Patch(c.path, JSON{c.field: c.mine}).Want(http.StatusOK)
	}
}

func TestARunningSaleGainsAVariant(t *testing.T) {
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		product := shop.NewProduct("Lamp", 5, 5)
		request := testkit.SaleRequest(product)
		request["items"] = []JSON{{"variant_id": product.Variants[1].ID, "price": 900, "stock": 2}}
		sale := shop.Admin.Post("/admin/sales", request).Want(http.StatusCreated).Sale()
		shop.Shopper().Buy(sale, nil).Want(http.StatusCreated)
		add := func(stock int) *testkit.Answer {
			return shop.Admin.Post(sale.AdminPath()+"/items", JSON{"variant_id": product.Variants[0].ID, "price": 700, "stock": stock})
		}
		add(6).Refused("insufficient_stock")
		add(3).Want(http.StatusCreated)
		add(1).Invalid("in this sale already")
		for _, variant := range product.Variants {
			shop.Shopper().WithKey("buy").Buy(sale, JSON{"variant_id": variant.ID}).Want(http.StatusCreated)
		}
		testkit.Equal(t, "units left", shop.Left(sale), 2)
		shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
		add(1).Refused("invalid_state")
	})
}

func TestProductsAreFoundInAnyLetterCase(t *testing.T) {
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shop.Admin.Post("/admin/products", JSON{"title": "ÉCLAIR Tin Чайник", "variants": []JSON{{"sku": "tin-100", "price": 500}}}).Want(http.StatusCreated)
		shop.NewProduct("Lamp", 1)
		for search, want := range map[string]int{"éclair": 1, "e\u0301clair": 1, "чайник": 1, "TIN-100": 1, "tin-": 1, "ＴＩＮ-": 1, "-100": 0, "%": 0, "L": 2} {
			found := testkit.ReadAll[testkit.Product](shop.Admin, "/admin/products?q="+url.QueryEscape(search))
			testkit.Equal(t, search, len(found), want)
		}
	})
}
