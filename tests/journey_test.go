package tests

import (
	"encoding/json"
	"net/http"
	"testing"

	"seckill/internal/testkit"
)

//test:race
func TestACrowdBuysChecksOutAndPaysThroughTwoInstances(t *testing.T) {
	t.Parallel()
	const crowd, units = 900, 600
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{units}}), shop.Shoppers(crowd)

		answers := testkit.Crowd(crowd, func(i int) *testkit.Answer {
			bought := insist(shoppers[i], sale)
			var order testkit.Order
			if bought.Status != http.StatusCreated || json.Unmarshal(bought.Body, &order) != nil {
				return bought
			}
			repeatWhileBusy(func() *testkit.Answer { return shoppers[i].On(i+1).Checkout(order, JSON{"name": order.ID}) })
			repeatWhileBusy(func() *testkit.Answer { return shoppers[i].Pay(order, "bank_transfer") })
			return repeatWhileBusy(func() *testkit.Answer { return shop.Admin.On(i+1).Post(order.AdminPath()+"/mark-paid", nil) })
		})

		testkit.Equal(t, "last answers", answers.Tally(), Tally{testkit.OK: units, "sold_out": crowd - units})
		for _, order := range shop.Orders(sale) {
			if order.Status != "paid" || order.Address.Name != order.ID || len(order.Payments) != 1 || order.Payments[0].Instructions == "" {
				t.Fatalf("got %+v, want it paid by its own transfer", order)
			}
		}
		testkit.Equal(t, "entries in the staff log", shop.Number("SELECT COUNT(*) FROM actions WHERE path LIKE '%/mark-paid'"), units)
	}, testkit.Instances(2), testkit.WithBank())
}
