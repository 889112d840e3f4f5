package tests

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestARetryGetsTheOriginalOrder(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Stock: []int{1}})
		shoppers := shop.Shoppers(2)
		buyer, latecomer := shoppers[0].WithKey("key"), shoppers[1].WithKey("key")
		order := buyer.Buy(sale, nil).Order()
		retry := func(when string) {
			t.Helper()
			for i := range shop.Instances {
				testkit.Equal(t, "a retry "+when, buyer.On(i).Buy(sale, nil).Want(http.StatusCreated).Order(), order)
			}
		}

		latecomer.Buy(sale, nil).Refused("sold_out")
		retry("once sold out")

		shop.Edit(sale, JSON{"captcha": true})
		retry("without the pass that is now needed")

		shop.Admin.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK)
		shop.AwaitState(sale, "paused")
		retry("while paused")

		shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
		shop.AwaitState(sale, "ended")
		retry("after the end")

		buyer.Cancel(order).Want(http.StatusOK)
		order.Status = "cancelled"
		retry("after cancelling")
		testkit.Equal(t, "orders", len(shop.Orders(sale)), 1)
	}, testkit.Instances(2))
}

// The second instance has refused a shopper, so it remembers "sold out". The
// unit then comes back and sells again on the first, which it has yet to hear.
func TestARetryOutranksAnotherInstancesSoldOutVerdict(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.Instances(2))
	sale, shoppers := shop.NewSale(Plan{Stock: []int{1}}), shop.Shoppers(12)
	holder := shoppers[0].On(0)
	order := holder.Buy(sale, nil).Order()
	for _, shopper := range shoppers[2:] {
		shoppers[1].On(1).Buy(sale, nil).Refused("sold_out")
		holder.Cancel(order).Want(http.StatusOK)
		holder = shopper.On(0).WithKey("key")
		order = holder.Buy(sale, nil).Order()

		testkit.Equal(t, "the retry", holder.On(1).Buy(sale, nil).Order(), order)
	}
}

//test:race
func TestParallelRetriesShareOneOrder(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shopper := shop.NewSale(Plan{Stock: []int{5}}), shop.Shopper().WithKey("key")

		answers := testkit.Crowd(20, func(i int) *testkit.Answer { return shopper.On(i).Buy(sale, nil) })

		testkit.Equal(t, "answers", answers.Tally(), Tally{testkit.Created: 20})
		testkit.Equal(t, "orders", slices.Compact(orderIDs(answers.Orders())), orderIDs(shop.Orders(sale)))
		testkit.Equal(t, "units left", shop.Left(sale), 4)
	}, testkit.Instances(2))
}

func TestAKeyNamesOneRequestOfOneShopperInOneSale(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Stock: []int{5, 5}, Rules: JSON{"max_quantity": 2}})
		shoppers := shop.Shoppers(2)
		buyer, small := shoppers[0].WithKey("key"), itemOf(sale, 0)
		order := buyer.Buy(sale, small).Order()

		buyer.Buy(sale, itemOf(sale, 1)).Refused("idempotency_key_reused")
		buyer.Buy(sale, JSON{"variant_id": order.VariantID, "quantity": 2}).Refused("idempotency_key_reused")
		for _, another := range []string{"KEY", "kéy", "key\xff"} {
			buyer.WithKey(another).Buy(sale, small).Refused("already_ordered")
		}
		buyer.WithKey(strings.Repeat("k", 129)).Buy(sale, small).Invalid("Idempotency-Key")

		shoppers[1].WithKey("key").Buy(sale, small).Want(http.StatusCreated)
		buyer.Buy(shop.NewSale(Plan{}), nil).Want(http.StatusCreated)
		testkit.Equal(t, "orders", shop.Number("SELECT COUNT(*) FROM orders"), 3)
	})
}
