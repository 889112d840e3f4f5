package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func TestASaleHasACaptchaAndOneUnitEachByDefault(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	request := testkit.SaleRequest(shop.NewProduct("Kettle", 5), 5)
	delete(request, "captcha")
	request["starts_at"], request["ends_at"] = "2099-01-01T09:00:00+09:00", "2099-01-02T00:00:00Z"

	sale := testkit.Read[JSON](shop.Admin.Post("/admin/sales", request))

	for field, want := range (JSON{
		"captcha": true, "max_quantity": 1.0, "hold_seconds": 900.0, "mode": "first_come",
		"state": "upcoming", "starts_at": "2099-01-01T00:00:00Z",
	}) {
		testkit.Equal(t, field, sale[field], want)
	}
}

func TestTwoSalesNeverShareAUnit(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		product := shop.NewProduct("Kettle", 100, 10)

		answers := testkit.Crowd(10, func(i int) *testkit.Answer {
			return shop.Admin.On(i).Post("/admin/sales", testkit.SaleRequest(product, 1, 4))
		})

		testkit.Equal(t, "answers", answers.Tally(), Tally{testkit.Created: 2, "insufficient_stock": 8})
		variants := shop.Admin.Get(product.Path()).Product().Variants
		testkit.Equal(t, "the variants' stock", []int{variants[0].Stock, variants[1].Stock}, []int{98, 2})
	}, testkit.Instances(2))
}

func TestPausingStopsEveryInstanceAtOnce(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shopper := shop.NewSale(Plan{}), shop.Shopper().On(1)

		testkit.Equal(t, "state", shop.Admin.Post(sale.AdminPath()+"/pause", nil).Sale().State, "paused")
		shopper.Buy(sale, nil).Refused("paused")
		shop.AwaitState(sale, "paused")

		testkit.Equal(t, "state", shop.Admin.Post(sale.AdminPath()+"/resume", nil).Sale().State, "open")
		shop.AwaitState(sale, "open")
		shopper.Buy(sale, nil).Want(http.StatusCreated)
	}, testkit.Instances(2))
}

func TestEndingASaleGivesItsUnitsBackForGood(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{10}}), shop.Shoppers(2)
		order := shoppers[0].Buy(sale, nil).Order()

		testkit.Equal(t, "state", shop.Admin.Post(sale.AdminPath()+"/end", nil).Sale().State, "ended")

		shoppers[1].Buy(sale, nil).Refused("ended")
		testkit.Equal(t, "the variant's stock", variantStock(shop, sale), testkit.SpareStock+9)
		shoppers[0].Cancel(order).Want(http.StatusOK)
		testkit.Equal(t, "the variant's stock after a late cancellation", variantStock(shop, sale), testkit.SpareStock+10)
		testkit.Equal(t, "the item", shop.Admin.Get(sale.AdminPath()).Sale().Items[0],
			testkit.Item{VariantID: order.VariantID, ProductID: sale.Product.ID, Price: testkit.SalePrice, Allotted: 10, GivenBack: 10})

		shop.Admin.Patch(sale.AdminPath(), JSON{"ends_at": time.Now().Add(time.Hour)}).Want(http.StatusConflict)
		shop.Admin.Post(sale.AdminPath()+"/stock-adjustments", JSON{"variant_id": order.VariantID, "delta": 1}).Want(http.StatusConflict)
	}, testkit.Instances(2))
}

func TestAWithdrawnSaleLeavesTheShopAndKeepsItsOrders(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
		order := shoppers[0].Buy(sale, nil).Order()

		shop.Admin.Delete(sale.AdminPath()).Want(http.StatusNoContent)

		shop.Guest.On(1).Await(sale.Path(), "not_found")
		shoppers[1].Buy(sale, nil).Refused("not_found")
		testkit.Equal(t, "sales on show", len(testkit.ReadAll[testkit.Sale](shop.Guest, "/sales?limit=100")), 0)
		shoppers[0].Get(order.Path()).Want(http.StatusOK)
		shop.Admin.Get(sale.AdminPath()).Want(http.StatusOK)
	}, testkit.Instances(2))
}

func TestAddedStockReopensASoldOutSale(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{1}}), shop.Shoppers(2)
		adjust := func(admin *testkit.Client, delta int) *testkit.Answer {
			return admin.Post(sale.AdminPath()+"/stock-adjustments", JSON{"variant_id": sale.Items[0].VariantID, "delta": delta})
		}
		shoppers[0].Buy(sale, nil).Want(http.StatusCreated)
		shoppers[1].Buy(sale, nil).Refused("sold_out")

		retries := testkit.Crowd(10, func(int) *testkit.Answer { return adjust(shop.Admin.WithKey("key"), 5) })

		testkit.Equal(t, "retries", retries.Tally(), Tally{testkit.Created: 10})
		awaitPurchase(t, shoppers[1], sale)
		adjust(shop.Admin.WithKey("key"), 6).Refused("idempotency_key_reused")
		adjust(shop.Admin, testkit.SpareStock).Refused("insufficient_stock")
		adjust(shop.Admin, -5).Refused("insufficient_stock")
		adjust(shop.Admin, -3).Want(http.StatusCreated)
		testkit.Equal(t, "units left", shop.Left(sale), 1)
		testkit.Equal(t, "the variant's stock", variantStock(shop, sale), testkit.SpareStock-2)
	}, testkit.Instances(2), manyOrders())
}

func TestANewPriceIsChargedAtOnceAndOnlyToNewOrders(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
		early := shoppers[0].On(1).Buy(sale, nil).Order()

		shop.Edit(sale, JSON{"items": []JSON{{"variant_id": early.VariantID, "price": 2500}}})

		testkit.Equal(t, "the new order's total", shoppers[1].On(1).Buy(sale, nil).Order().Total, 2500)
		testkit.Equal(t, "the old order's total", shoppers[0].Get(early.Path()).Order().Total, testkit.SalePrice)
	}, testkit.Instances(2))
}

// variantStock is what the sale's first variant holds outside any sale.
func variantStock(shop *testkit.Shop, sale testkit.Sale) int {
	return shop.Admin.Get(sale.Product.Path()).Product().Variants[0].Stock
}
