package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/domain"
	"seckill/internal/testkit"
)

func TestALapsedHoldGoesBackOnSaleOnEveryInstance(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{1}}), shop.Shoppers(2)
		for i := range shop.Instances {
			order := shoppers[0].Buy(sale, nil).Order()
			shoppers[1].On(i).Buy(sale, nil).Refused("sold_out")
			shop.AwaitState(sale, "sold_out")

			shop.Lapse(sale)

			shop.AwaitState(sale, "open")
			awaitPurchase(t, shoppers[1].On(i), sale)
			testkit.Equal(t, "timeline", shop.Timeline(order), []string{"order.held", "order.expired"})
			shoppers[0].Checkout(order, nil).Refused("invalid_state")
			shoppers[1].Cancel(ordersOf(shoppers[1])[0]).Want(http.StatusOK)
			shop.AwaitState(sale, "open")
		}
	}, testkit.Instances(2), manyOrders())
}

func TestHoldsLapseByTheClockAndCountAsAttempts(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shopper := shop.NewSale(Plan{Rules: JSON{"hold_seconds": 1}}), shop.Shopper()
		lasting := shopper.Buy(shop.NewSale(Plan{}), nil).Order()

		for range domain.MaxAttempts {
			order := shop.AwaitStatus(shopper.Buy(sale, nil).Order(), "expired")
			if time.Now().Before(order.ExpiresAt) {
				t.Errorf("order %s expired before %s", order.ID, order.ExpiresAt)
			}
		}

		shopper.Buy(sale, nil).Refused("attempts_exhausted")
		testkit.Equal(t, "units left", shop.Left(sale), 10)
		testkit.Equal(t, "a hold with time left", shop.Order(lasting).Status, "held")
	})
}

func TestAHoldThatFellDueWhileTheShopWasDownExpires(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{})
		order := shop.Shopper().Buy(sale, nil).Order()

		shop.Instances[0].Kill()
		shop.Lapse(sale)
		testkit.Must(t, shop.Instances[0].Restart())

		shop.AwaitStatus(order, "expired")
		testkit.Equal(t, "units left", shop.Left(sale), 10)
	})
}

//test:race
func TestManyHoldsLapseOnceEachWhileBuyingGoesOn(t *testing.T) {
	t.Parallel()
	const lapsing, buying = 1500, 300
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{lapsing + buying}}), shop.Shoppers(lapsing+buying)
		testkit.Equal(t, "first answers", rush(shoppers[:lapsing], sale).Tally(), Tally{testkit.Created: lapsing})

		shop.Lapse(sale)
		later := rush(shoppers[lapsing:], sale)

		testkit.Equal(t, "later answers", later.Tally(), Tally{testkit.Created: buying})
		testkit.Eventually(t, "the lapsed units are back", func() bool { return shop.Left(sale) == lapsing })
		testkit.Equal(t, "expiry events", shop.Number("SELECT COUNT(*) FROM events WHERE type = 'order.expired'"), lapsing)
		testkit.Equal(t, "orders still held", orderIDs(findOrders(shop, "status=held")), orderIDs(later.Orders()))
	}, testkit.Instances(2))
}

func TestStaffExtendHolds(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(3)
		orders := rush(shoppers, sale).Orders()
		elsewhere := shoppers[0].Buy(shop.NewSale(Plan{}), nil).Order()
		shoppers[2].Cancel(orders[2]).Want(http.StatusOK)
		extend := func(path string, seconds int) *testkit.Answer {
			return shop.Admin.Post(path+"/hold-extensions", JSON{"seconds": seconds})
		}

		extend(orders[0].AdminPath(), 60).Want(http.StatusOK)
		all := testkit.Read[struct{ Extended int }](extend(sale.AdminPath(), 600))

		testkit.Equal(t, "holds extended", all.Extended, 2)
		for i, gain := range []time.Duration{11 * time.Minute, 10 * time.Minute, 0} {
			testkit.Equal(t, "time gained", shop.Order(orders[i]).ExpiresAt.Sub(orders[i].ExpiresAt), gain)
		}
		testkit.Equal(t, "another sale's hold", shop.Order(elsewhere).ExpiresAt, elsewhere.ExpiresAt)
		testkit.Equal(t, "timeline", shop.Timeline(orders[1]), []string{"order.held", "order.extended"})
		extend(orders[2].AdminPath(), 60).Refused("invalid_state")
		for _, seconds := range []int{0, -1, 1 << 60} {
			extend(orders[0].AdminPath(), seconds).Invalid("seconds")
			extend(sale.AdminPath(), seconds).Invalid("seconds")
		}
	})
}

func TestASaleClosesByItselfTenMinutesAfterItsEnd(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		recent, over := shop.NewSale(Plan{}), shop.NewSale(Plan{})
		order := shop.Shopper().Buy(over, nil).Order()
		endedAgo := func(sale testkit.Sale, ago time.Duration) {
			end := time.Now().Add(-ago)
			shop.Exec("UPDATE sales SET starts_at = ?, ends_at = ? WHERE id = ?", end.Add(-time.Hour).UnixMilli(), end.UnixMilli(), sale.ID)
		}

		endedAgo(recent, 5*time.Minute)
		endedAgo(over, 11*time.Minute)

		testkit.Eventually(t, "the unsold units are back", func() bool { return variantStock(shop, over) == testkit.SpareStock+9 })
		testkit.Equal(t, "units left in a sale that can still be extended", shop.Left(recent), 10)
		testkit.Equal(t, "a hold that outlives its sale", shop.Order(order).Status, "held")

		shop.Lapse(over)

		shop.AwaitStatus(order, "expired")
		testkit.Equal(t, "the variant's stock", variantStock(shop, over), testkit.SpareStock+10)
		testkit.Equal(t, "closing events", shop.Number("SELECT COUNT(*) FROM events WHERE type = 'sale.closed'"), 1)
	}, testkit.Instances(2))
}
