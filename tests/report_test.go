package tests

import (
	"net/http"
	"strings"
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
		sale, shoppers := shop.NewSale(Plan{Stock: []int{7}}), shop.Shoppers(8)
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

func TestTheAuditNamesEachBreachOfTheMoney(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		order := buyByBank(shop.Shopper(), shop.NewSale(Plan{}))
		confirmLastRefund(shop, requestRefund(shop, order, JSON{"amount": 100}).Order())

		for _, c := range []struct{ name, damage, repair string }{
			{"paid with no money", "UPDATE payments SET status = 'open'", "UPDATE payments SET status = 'paid'"},
			{"paid too little", "UPDATE payments SET amount = amount - 1", "UPDATE payments SET amount = amount + 1"},
			{"money that bought nothing", "UPDATE payments SET applied = 0", "UPDATE payments SET applied = 1"},
			{"paid for and still held", "UPDATE orders SET status = 'held'", "UPDATE orders SET status = 'paid'"},
			{"more refunded than paid", "UPDATE refunds SET amount = 2000", "UPDATE refunds SET amount = 100"},
			{"refunded with the money kept", "UPDATE orders SET status = 'refunded'", "UPDATE orders SET status = 'paid'"},
		} {
			shop.Exec(c.damage)
			wantBreach(t, shop, c.name, order.ID)
			shop.Exec(c.repair)
			shop.Run("audit")
		}
	}, testkit.WithBank())
}

func TestTheAuditListsExceptionsAndPasses(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shopper := shop.NewSale(Plan{}), shop.Shopper()
		order := shop.MarkPaid(shopper.Cancel(startTransfer(shopper, sale)).Order()).Order()
		listed := func(word string) bool {
			for line := range strings.Lines(shop.Run("audit")) {
				if strings.HasPrefix(line, "exception: ") && strings.Contains(line, order.ID) && strings.Contains(line, word) {
					return true
				}
			}
			return false
		}

		testkit.Equal(t, "money without goods is listed", listed(""), true)
		shop.Exec("UPDATE refunds SET status = 'failed'")
		testkit.Equal(t, "a failed refund is listed", listed("failed"), true)
		confirmLastRefund(shop, order)
		testkit.Equal(t, "a settled order is listed", listed(""), false)
		shop.Exec("UPDATE payments SET dispute = 'open'")
		testkit.Equal(t, "a dispute is listed", listed("dispute"), true)
	}, testkit.WithBank())
}
