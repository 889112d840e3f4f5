package tests

import (
	"bytes"
	"fmt"
	"image"
	"net/http"
	"path"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestStaffManageAProduct(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		admin := shop.Admin
		product := admin.Post("/admin/products", JSON{
			"title": "急須 🍵", "description": "Robert'); DROP TABLE products;--\n100%",
			"variants": []JSON{{"sku": "POT-S", "name": "Small", "price": 1200, "stock": 4}},
		}).Want(http.StatusCreated).Product()
		testkit.Equal(t, "the product", admin.Get(product.Path()).Product(), testkit.Product{
			ID: product.ID, Title: "急須 🍵", Description: "Robert'); DROP TABLE products;--\n100%", Pictures: []string{},
			Variants: []testkit.Variant{{ID: product.Variants[0].ID, SKU: "POT-S", Name: "Small", Price: 1200, Stock: 4}},
		})

		edited := admin.Patch(product.Path(), JSON{"description": ""}).Product()
		testkit.Equal(t, "title and description", []string{edited.Title, edited.Description}, []string{product.Title, ""})

		admin.Post(product.Path()+"/variants", JSON{"sku": "POT-S", "price": 1}).Invalid("sku")
		large := testkit.Read[testkit.Variant](admin.Post(product.Path()+"/variants", JSON{"sku": "POT-L", "price": 1500, "stock": 2}))
		admin.Patch("/admin/variants/"+large.ID, JSON{"sku": "POT-S"}).Invalid("sku")
		admin.Patch("/admin/variants/"+large.ID, JSON{"stock": 9}).Invalid("stock")
		admin.Patch("/admin/variants/"+large.ID, JSON{"name": "Large", "price": 1600}).Want(http.StatusOK)
		testkit.Equal(t, "variants", admin.Get(product.Path()).Product().Variants,
			[]testkit.Variant{product.Variants[0], {ID: large.ID, SKU: "POT-L", Name: "Large", Price: 1600, Stock: 2}})
	})
}

func TestAVariantsStockChangesByDifferences(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		product := shop.NewProduct("Kettle", 5)
		path := "/admin/variants/" + product.Variants[0].ID + "/stock-adjustments"

		retries := testkit.Crowd(10, func(i int) *testkit.Answer { return shop.Admin.On(i).WithKey("key").Post(path, JSON{"delta": 3}) })
		testkit.Equal(t, "retries", retries.Tally(), Tally{testkit.Created: 10})
		shop.Admin.WithKey("key").Post(path, JSON{"delta": 4}).Refused("idempotency_key_reused")

		takes := testkit.Crowd(10, func(i int) *testkit.Answer { return shop.Admin.On(i).Post(path, JSON{"delta": -3}) })
		testkit.Equal(t, "taking 3 of 8", takes.Tally(), Tally{testkit.Created: 2, "insufficient_stock": 8})
		testkit.Equal(t, "stock", shop.Admin.Get(product.Path()).Product().Variants[0].Stock, 2)
	}, testkit.Instances(2))
}

func TestAProductIsArchivedOnlyOnceItsSalesAreClosed(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{})
		path := sale.Product.Path()
		shop.Admin.Delete(path).Refused("invalid_state")
		shop.Admin.Patch(path, JSON{"archived": true}).Refused("invalid_state")

		shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
		shop.Admin.Delete(path).Want(http.StatusNoContent)

		product := shop.Admin.Get(path).Product()
		testkit.Equal(t, "archived", product.Archived, true)
		if answer := shop.Admin.Post("/admin/sales", testkit.SaleRequest(product, 1)); !strings.Contains(answer.Problem.Detail, "archived") {
			t.Errorf("%s\nwant a refusal that says the product is archived", answer)
		}
		shop.Admin.Patch(path, JSON{"archived": false}).Want(http.StatusOK)
		shop.Admin.Post("/admin/sales", testkit.SaleRequest(product, 1)).Want(http.StatusCreated)
	})
}

func TestPicturesAreServedByEveryInstance(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{})
		upload, pictures := shop.Admin.With("Content-Type", "image/png"), sale.Product.Path()+"/pictures"
		file := blankPNG(t, 40, 30)

		address := upload.Post(pictures, file).Want(http.StatusCreated).Product().Pictures[0]

		served := shop.Guest.On(1).Page(address).Want(http.StatusOK).WantHeader("Cache-Control", "immutable")
		size, format, err := image.DecodeConfig(bytes.NewReader(served.Body))
		testkit.Must(t, err)
		served.WantHeader("Content-Type", "image/"+format)
		testkit.Equal(t, "size", image.Pt(size.Width, size.Height), image.Pt(40, 30))
		awaitText(t, shop.Guest.On(1), sale.Path(), address)

		upload.Post(pictures, `<svg xmlns="http://www.w3.org/2000/svg"/>`).Invalid("PNG")
		upload.Post(pictures, file[:len(file)/2]).Refused("invalid_request")
		upload.Post(pictures, blankPNG(t, 16_385, 1)).Refused("too_large")
		upload.Post(pictures, make([]byte, 10<<20+1)).Refused("too_large")

		shop.Admin.Delete(pictures + "/" + path.Base(address)).Want(http.StatusNoContent)
		testkit.Equal(t, "pictures", shop.Admin.Get(sale.Product.Path()).Product().Pictures, []string{})
		shop.Guest.Page("/pictures/unknown.jpg").Want(http.StatusNotFound)
	}, testkit.Instances(2))
}

func TestARemovedPictureIsDeletedOnceNothingShowsIt(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, other, upload := shop.NewSale(Plan{}), shop.NewProduct("Other", 1), shop.Admin.With("Content-Type", "image/png")
		await := func(address string, status int) string {
			t.Helper()
			for i := range shop.Instances {
				testkit.Eventually(t, fmt.Sprint(address, " gives ", status), func() bool { return shop.Guest.On(i).Page(address).Status == status })
			}
			return address
		}
		add := func(product testkit.Product, side int) string {
			pictures := upload.Post(product.Path()+"/pictures", blankPNG(t, side, side)).Want(http.StatusCreated).Product().Pictures
			return await(pictures[len(pictures)-1], http.StatusOK)
		}
		ordered, shared, alone := add(sale.Product, 1), add(sale.Product, 2), add(sale.Product, 3)
		add(other, 2)
		order := shop.Shopper().Buy(sale, nil).Order()
		shown := func() string {
			return testkit.Read[struct{ Picture string }](shop.Admin.Get(order.AdminPath())).Picture
		}

		shop.Admin.Patch(sale.Product.Path(), JSON{"pictures": []string{}}).Want(http.StatusOK)
		await(alone, http.StatusNotFound)
		await(shared, http.StatusOK)
		testkit.Equal(t, "the order's picture", shown(), await(ordered, http.StatusOK))
		type past struct{ Name, Address string }
		testkit.Equal(t, "past pictures", testkit.ReadAll[past](shop.Admin, sale.Product.Path()+"/past-pictures"), []past{{path.Base(ordered), ordered}})

		shop.Admin.Delete("/admin" + shared).Refused("invalid_state")
		shop.Admin.Delete(other.Path() + shared).Want(http.StatusNoContent)
		shop.Admin.Delete("/admin" + ordered).Want(http.StatusNoContent)
		shop.Admin.Delete("/admin" + ordered).Want(http.StatusNotFound)
		await(shared, http.StatusNotFound)
		await(ordered, http.StatusNotFound)
		testkit.Equal(t, "the order's picture", shown(), "")
		testkit.Equal(t, "uploaded again", add(other, 3), alone)

		setLogo := func(side int) string {
			return await(testkit.Read[struct{ Logo string }](upload.Put("/admin/shop/logo", blankPNG(t, side, side))).Logo, http.StatusOK)
		}
		first, second := setLogo(1), setLogo(2)
		await(first, http.StatusNotFound)
		shop.Admin.Delete("/admin" + second).Refused("invalid_state")

		shop.Exec("INSERT INTO pictures (name, content) VALUES ('left-by-release-1.jpg', ?)", []byte("x"))
		shop.Restart()
		testkit.Eventually(t, "the unused picture is deleted", func() bool { return shop.Number("SELECT COUNT(*) FROM pictures") < 3 })
		await(alone, http.StatusOK)
		await(second, http.StatusOK)
	}, testkit.Instances(2))
}
