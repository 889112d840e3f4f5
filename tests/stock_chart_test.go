package tests

import (
	"net/http"
	"slices"
	"testing"

	"seckill/internal/testkit"
)

func TestTheLiveViewFollowsEveryMoveOfTheStock(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Stock: []int{23}, Rules: JSON{"max_quantity": 3}})
		// The last step is left out, as it has the present stock whatever was recorded.
		awaitLevels := func(want ...int) {
			testkit.Eventually(t, "the chart has the new level", func() bool {
				var levels []int
				for _, point := range testkit.Read[struct {
					Points []struct {
						UnitsLeft int `json:"units_left"`
					}
				}](shop.Admin.Get(sale.AdminPath() + "/live?seconds=60")).Points[:59] {
					levels = append(levels, point.UnitsLeft)
				}
				return slices.Equal(slices.Compact(levels), want)
			})
		}
		shop.Shopper().Buy(sale, JSON{"quantity": 3}).Want(http.StatusCreated)
		awaitLevels(23, 20)
		shop.Admin.Post(sale.AdminPath()+"/stock-adjustments", JSON{"variant_id": sale.Items[0].VariantID, "delta": 10}).Want(http.StatusCreated)
		awaitLevels(23, 20, 30)
		shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
		awaitLevels(23, 20, 30, 0)
	})
}
