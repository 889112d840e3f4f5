package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func TestDemandCountsWishesAndThenMisses(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		type item struct {
			Allotted, First, All, Missed int
			GotNothing                   int `json:"got_nothing"`
		}
		type demand struct {
			Wishers int
			Items   []item
		}
		sale, shoppers := wishSale(shop, JSON{}, 1, 2, 4), shop.Shoppers(6)
		read := func(query string) demand {
			return testkit.Read[demand](shop.Admin.Get(sale.AdminPath() + "/demand" + query))
		}
		// These five wish alike, so the shuffle does not change the counts.
		for _, shopper := range shoppers[:5] {
			shopper.Wish(sale, 0, 1).Want(http.StatusCreated)
		}
		shoppers[5].Wish(sale).Want(http.StatusCreated)
		testkit.Equal(t, "before the start", read(""), demand{5, []item{{1, 5, 5, 0, 0}, {2, 0, 5, 0, 0}, {4, 0, 0, 0, 0}}})

		shop.Edit(sale, JSON{"starts_at": time.Now()})
		for _, shopper := range shoppers[:5] {
			awaitOutcome(shopper, sale)
		}
		testkit.Equal(t, "after the turns", read("?missed=true"), demand{5, []item{{1, 5, 5, 4, 2}, {2, 0, 5, 0, 0}, {4, 0, 0, 0, 0}}})
	})
}
