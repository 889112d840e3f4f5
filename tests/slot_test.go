package tests

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestAShopperHasOneOrderForEachProductUpToMaxOrders(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shopper := shop.NewSale(Plan{Products: 3, Stock: []int{5, 5}, Rules: JSON{"max_orders": 2}}), shop.Shopper()
		refusal := func(answer *testkit.Answer) (got struct {
			Reason  string
			OrderID string `json:"order_id"`
		}) {
			testkit.Must(t, json.Unmarshal(answer.Refused("already_ordered").Body, &got))
			return got
		}
		first := shopper.Buy(sale, itemOf(sale, 0)).Order()
		again := refusal(shopper.On(1).Buy(sale, itemOf(sale, 1)))
		testkit.Equal(t, "another size", again.Reason+" "+again.OrderID, "product_already_ordered "+first.ID)
		second := shopper.On(1).Buy(sale, itemOf(sale, 2)).Order()
		testkit.Equal(t, "a third product", refusal(shopper.Buy(sale, itemOf(sale, 4))).Reason, "max_orders_reached")
		testkit.Equal(t, "the second order's title", shopper.Get(second.Path()).Order().Title, "Kettle 2")

		shopper.Cancel(first).Want(http.StatusOK)
		third := shopper.Buy(sale, itemOf(sale, 4)).Order()
		testkit.Equal(t, "units left", shop.Left(sale), 28)
		shop.Admin.Patch(sale.AdminPath(), JSON{"max_orders": 1}).Invalid("max_orders")
		shop.Admin.Post("/admin"+third.Path()+"/swap", itemOf(sale, 0)).Invalid("another product")
		shop.Admin.Delete("/admin/products/" + sale.Products[2].ID).Refused("invalid_state")

		_, err := shop.DB.Exec("UPDATE orders SET goods = " + sale.Products[1].ID)
		testkit.Equal(t, "the index admits two live orders for one product", err == nil, false)
		shop.Exec("UPDATE sales SET max_orders = 1")
		wantBreach(t, shop, "past max_orders", second.UserID, "2 live orders, for 2")
		shop.Exec("UPDATE sales SET max_orders = 2")
		shop.Exec("UPDATE orders SET variant_id = ? WHERE variant_id = ?", sale.Items[3].VariantID, third.VariantID)
		wantBreach(t, shop, "one product twice", second.UserID, "2 live orders, for 1")
		shop.Exec("UPDATE orders SET variant_id = ? WHERE variant_id = ?", third.VariantID, sale.Items[3].VariantID)
	}, testkit.Instances(2))
}

func TestASaleOfSeveralProductsHasALeadAndAllowsOneOrder(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, shopper := shop.NewSale(Plan{Products: 3, Stock: []int{5}}), shop.Shopper()
	titles := func(sale testkit.Sale) (titles []string) {
		for _, product := range slices.Insert(sale.Products, 0, sale.Product) {
			titles = append(titles, product.Title)
		}
		return titles
	}
	testkit.Equal(t, "the lead and the products", titles(sale), []string{"Kettle 1", "Kettle 1", "Kettle 2", "Kettle 3"})
	edited := shop.Admin.Patch(sale.AdminPath(), JSON{"product_id": sale.Items[2].ProductID}).Sale()
	testkit.Equal(t, "after choosing a lead", titles(edited), []string{"Kettle 3", "Kettle 3", "Kettle 1", "Kettle 2"})

	shopper.Buy(sale, itemOf(sale, 0)).Want(http.StatusCreated)
	shopper.Buy(sale, itemOf(sale, 1)).Refused("already_ordered")

	other := shop.NewProduct("Teapot", 3)
	shop.Admin.Patch(sale.AdminPath(), JSON{"product_id": other.ID}).Invalid("product_id")
	shop.Admin.Post(sale.AdminPath()+"/items", JSON{"variant_id": other.Variants[0].ID, "price": 500, "stock": 3}).Want(http.StatusCreated)
	shop.Shopper().Buy(sale, JSON{"variant_id": other.Variants[0].ID}).Want(http.StatusCreated)

	request := testkit.SaleRequest(other, 0)
	for range 200 {
		items, _ := request["items"].([]JSON)
		request["items"] = append(items, JSON{"variant_id": shop.NewProduct("Cup", 0).Variants[0].ID, "price": 500, "stock": 0})
	}
	shop.Admin.Post("/admin/sales", request).Invalid("200 products")
}

func TestAWatcherGetsTheWholeStockAndThenOnlyItsChanges(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{Products: 2, Stock: []int{5, 5}})
	watcher := watch(t, testkit.DialEvents, shop.Guest, sale, 0)
	type stock struct {
		Notice  string
		Partial bool
		Items   []testkit.Item
	}
	next := func() (got stock) {
		for got.Items == nil {
			message, err := watcher.Next()
			testkit.Must(t, err)
			testkit.Must(t, json.Unmarshal(message.Data, &got))
		}
		return got
	}
	first := next()
	testkit.Equal(t, "the first message is whole", len(first.Items) == 4 && !first.Partial, true)

	shop.Shopper().Buy(sale, itemOf(sale, 2)).Want(http.StatusCreated)
	bought := testkit.Item{VariantID: sale.Items[2].VariantID, Price: testkit.SalePrice, Stock: 4, Allotted: 5}
	testkit.Equal(t, "after a purchase", next(), stock{Partial: true, Items: []testkit.Item{bought}})

	shop.Edit(sale, JSON{"notice": " Ships on Friday. "})
	testkit.Equal(t, "after a notice", next(), stock{Notice: "Ships on Friday.", Partial: true, Items: []testkit.Item{}})
	shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
	shop.Edit(sale, JSON{"notice": "More on Monday."})
	shop.Admin.Patch(sale.AdminPath(), JSON{"notice": strings.Repeat("x", 501)}).Invalid("notice")
}
