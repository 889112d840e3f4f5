package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
)

// buyUntilRemembered leaves the first instance selling from its memory of the sale.
func buyUntilRemembered(t *testing.T, shop *testkit.Shop, sale testkit.Sale) {
	t.Helper()
	remembered := func() int { return shop.Metric(shop.Instances[0], `seckill_lane_commits_total{sale="remembered"}`) }
	before := remembered()
	for _, shopper := range shop.Shoppers(3) {
		shopper.On(0).Buy(sale, nil).Want(http.StatusCreated)
	}
	testkit.Equal(t, "commits without a read", remembered()-before, 2)
}

func TestARememberedSaleYieldsToEveryChange(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		// Each change goes through the last instance, and is named for what a buyer on the first then hears.
		admin := shop.Admin.On(len(shop.Instances) - 1)
		adjust := func(sale testkit.Sale, delta int) {
			admin.Post(sale.AdminPath()+"/stock-adjustments", JSON{"variant_id": sale.Items[0].VariantID, "delta": delta}).Want(http.StatusCreated)
		}
		changes := map[string]func(testkit.Sale, *testkit.Client){
			"paused": func(sale testkit.Sale, _ *testkit.Client) {
				admin.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK)
			},
			"ended": func(sale testkit.Sale, _ *testkit.Client) {
				admin.Patch(sale.AdminPath(), JSON{"ends_at": time.Now()}).Want(http.StatusOK)
			},
			"sold_out": func(sale testkit.Sale, _ *testkit.Client) { adjust(sale, -7) },
			"already_ordered": func(sale testkit.Sale, buyer *testkit.Client) {
				buyer.On(len(shop.Instances)-1).Buy(sale, nil).Want(http.StatusCreated)
			},
		}
		for refusal, change := range changes {
			sale, buyer := shop.NewSale(Plan{Stock: []int{10}}), shop.Shopper()
			buyUntilRemembered(t, shop, sale)
			change(sale, buyer)
			buyer.On(0).Buy(sale, nil).Refused(refusal)
		}
	}, testkit.Instances(2), testkit.WithMetrics())
}

func wantANewPriceCharged(t *testing.T, shop *testkit.Shop) {
	t.Helper()
	sale := shop.NewSale(Plan{Stock: []int{10}})
	buyUntilRemembered(t, shop, sale)

	shop.Edit(sale, JSON{"items": []JSON{{"variant_id": sale.Items[0].VariantID, "price": 777}}})

	testkit.Equal(t, "the price", shop.Shopper().On(0).Buy(sale, nil).Order().UnitPrice, 777)
	testkit.Equal(t, "units left", shop.Left(sale), 6)
}

func TestARememberedPriceIsNotCharged(t *testing.T) {
	t.Parallel()
	testkit.Each(t, wantANewPriceCharged, testkit.WithMetrics())
}

func TestARememberedSaleIsCheckedOnALenientServer(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.PrivateMySQL(), testkit.WithMetrics())
	shop.Exec("SET GLOBAL sql_mode = ''")
	shop.Restart()

	wantANewPriceCharged(t, shop)
}

func TestTheGuardedDecrementStopsALaneWhoseMemoryIsWrong(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, buyer := shop.NewSale(Plan{Stock: []int{10}}), shop.Shopper()
		buyUntilRemembered(t, shop, sale)

		shop.Exec("UPDATE items SET stock = 0")

		buyer.Buy(sale, nil).Refused("sold_out")
		testkit.Equal(t, "orders", len(shop.Orders(sale)), 3)
	}, testkit.WithMetrics(), testkit.NoAudit())
}
