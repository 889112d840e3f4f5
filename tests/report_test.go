package tests

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func TestTheReportAddsUpASale(t *testing.T) {
	t.Parallel()
	type report struct {
		Units, Orders  map[string]int
		Paid, Refunded int
		RefundDue      int  `json:"refund_due"`
		SoldOutAfter   *int `json:"sold_out_after_ms"`
	}
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{7}}), signUpMany(shop, 8)
		read := func() report { return testkit.Read[report](shop.Admin.Get(sale.AdminPath() + "/report")) }
		testkit.Equal(t, "time to sell out, before any order", read().SoldOutAfter, nil)
		buyByBank(shoppers[0], shop.NewSale(Plan{}))
		orders := rush(shoppers[:7], sale).Orders()
		soldOutBy := time.Since(sale.StartsAt)
		for i := range 4 {
			shoppers[i].PayByBank(orders[i], nil)
		}
		shop.Admin.Post(orders[1].AdminPath()+"/ship", JSON{"carrier": "Post", "tracking_number": "1"}).Want(http.StatusOK)
		confirmLastRefund(shop, requestRefund(shop, orders[0], JSON{"amount": 100}).Order())
		confirmLastRefund(shop, requestRefund(shop, orders[2], JSON{"restock": true}).Order())
		requestRefund(shop, orders[3], nil).Want(http.StatusCreated)
		shoppers[4].Cancel(orders[4]).Want(http.StatusOK)
		shop.Lapse(sale)
		shop.AwaitStatus(orders[5], "expired")
		shop.AwaitStatus(orders[6], "expired")
		awaitPurchase(t, shoppers[7], sale)

		got := read()

		if got.SoldOutAfter == nil || *got.SoldOutAfter < int(time.Minute.Milliseconds()) || *got.SoldOutAfter > int(soldOutBy.Milliseconds()) {
			t.Errorf("the time to sell out is not between a minute and %s", soldOutBy)
		}
		testkit.Equal(t, "report", got, report{
			Units:  map[string]int{"allotted": 7, "left": 3, "held": 1, "sold": 3, "given_back": 0},
			Orders: map[string]int{"held": 1, "paid": 1, "shipped": 1, "expired": 2, "cancelled": 1, "refund_due": 1, "refunded": 1},
			Paid:   4 * testkit.SalePrice, Refunded: testkit.SalePrice + 100, RefundDue: testkit.SalePrice, SoldOutAfter: got.SoldOutAfter,
		})
		shop.Admin.Get("/admin/sales/99/report").Refused("not_found")
	}, testkit.WithBank())
}

//test:race
func TestTheLiveViewSumsEveryInstance(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		type live struct {
			Totals Tally
			Points []struct {
				Stock    *int
				Outcomes Tally
			}
		}
		sale, shoppers := shop.NewSale(Plan{Stock: []int{3}}), shop.Shoppers(5)
		for i, shopper := range append(shoppers, shoppers[0], shoppers[0]) {
			shopper.On(i%2).Buy(sale, nil)
		}
		var view live
		testkit.Eventually(t, "all presses are counted", func() bool {
			view = testkit.Read[live](shop.Admin.Get(sale.AdminPath() + "/live?seconds=600").Want(http.StatusOK))
			return view.Totals["placed"]+view.Totals["sold_out"]+view.Totals["already_ordered"]+view.Totals["rate_limited"] == 7
		})
		want, summed, stock := Tally{"placed": 3, "sold_out": 2, "already_ordered": 1, "rate_limited": 1}, Tally{}, -1
		for _, point := range view.Points {
			for outcome, n := range point.Outcomes {
				summed[outcome], stock = summed[outcome]+n, *point.Stock
			}
		}
		testkit.Equal(t, "totals", view.Totals, want)
		testkit.Equal(t, "the points' sum", summed, want)
		testkit.Equal(t, "the last stock", stock, 0)
		shop.Admin.Get(sale.AdminPath() + "/live?seconds=5").Invalid("seconds")
	}, testkit.Instances(2), limits("POST /sales/{id}/orders=2/1h"))
}

// signUpMany makes real accounts, whose orders are no tests.
func signUpMany(shop *testkit.Shop, n int) (people []*testkit.Client) {
	for i := range n {
		people = append(people, shop.SignUp(fmt.Sprintf("person%d@example.com", i)).On(i))
	}
	return people
}
