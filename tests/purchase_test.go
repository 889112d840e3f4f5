package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func TestAnOrderHoldsItsUnitsAtTheSalePrice(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Title: "Teapot", Stock: []int{5, 5}, Rules: JSON{"max_quantity": 2, "hold_seconds": 600}})
		shoppers := shop.Shoppers(2)
		buyer, other := shoppers[0], shoppers[1]

		order := buyer.Buy(sale, JSON{"variant_id": sale.Items[1].VariantID, "quantity": 2}).Want(http.StatusCreated).Order()

		want := testkit.Order{
			ID: order.ID, Status: "held", Currency: "EUR", SaleID: sale.ID, VariantID: sale.Items[1].VariantID,
			UserID:   buyer.Account().ID,
			Quantity: 2, UnitPrice: testkit.SalePrice, Subtotal: 2 * testkit.SalePrice, Total: 2 * testkit.SalePrice,
			CreatedAt: order.CreatedAt, ExpiresAt: order.CreatedAt.Add(10 * time.Minute),
		}
		testkit.Equal(t, "the order", order, want)
		want.Title, want.Payments, want.Refunds = "Teapot", []testkit.Payment{}, []testkit.Refund{}
		testkit.Equal(t, "the order, read back", buyer.Get(order.Path()).Order(), want)
		testkit.Equal(t, "the order, as staff see it", shop.Order(order), want)
		testkit.Equal(t, "the buyer's orders", ordersOf(buyer), []testkit.Order{want})
		items := shop.Admin.Get(sale.AdminPath()).Sale().Items
		testkit.Equal(t, "units left", []int{items[0].Stock, items[1].Stock}, []int{5, 3})

		testkit.Equal(t, "another shopper's orders", len(ordersOf(other)), 0)
		other.Get(order.Path()).Refused("not_found")
		other.Cancel(order).Refused("not_found")
	}, testkit.Setting("SECKILL_CURRENCY", "EUR"))
}

func TestASaleFollowsTheClock(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(_ *testing.T, shop *testkit.Shop) {
		shoppers := shop.Shoppers(2)
		sale := shop.NewSale(Plan{Rules: JSON{"starts_at": time.Now().Add(time.Minute)}})
		shop.AwaitState(sale, "upcoming")
		shoppers[0].Buy(sale, nil).Refused("not_started")

		shop.Edit(sale, JSON{"starts_at": time.Now().Add(time.Second)})
		shop.AwaitState(sale, "open")
		shoppers[0].Buy(sale, nil).Want(http.StatusCreated)

		shop.Edit(sale, JSON{"ends_at": time.Now().Add(time.Second)})
		shop.AwaitState(sale, "ended")
		shoppers[1].Buy(sale, nil).Refused("ended")
	})
}

func TestTheLastUnitGoesToSomeoneWhoWantsOne(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(_ *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Stock: []int{1, 1}, Rules: JSON{"max_quantity": 2}})
		first, second := sale.Items[0].VariantID, sale.Items[1].VariantID
		shoppers := shop.Shoppers(2)

		shoppers[0].Buy(sale, JSON{"variant_id": first, "quantity": 2}).Refused("insufficient_stock")
		shoppers[0].Buy(sale, JSON{"variant_id": first}).Want(http.StatusCreated)
		shoppers[1].Buy(sale, JSON{"variant_id": first}).Refused("sold_out")
		shoppers[1].Buy(sale, JSON{"variant_id": second}).Want(http.StatusCreated)
	})
}

func TestCancellingReturnsTheUnitsOnce(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Stock: []int{2}, Rules: JSON{"max_quantity": 2}})
		shoppers := shop.Shoppers(2)
		order := shoppers[0].Buy(sale, JSON{"quantity": 2}).Order()
		shoppers[1].Buy(sale, nil).Refused("sold_out")

		answers := testkit.Crowd(20, func(i int) *testkit.Answer { return shoppers[0].On(i).Cancel(order) })

		for _, answer := range answers {
			testkit.Equal(t, "status", answer.Order().Status, "cancelled")
		}
		testkit.Equal(t, "units left", shop.Left(sale), 2)
		testkit.Equal(t, "events", shop.Number("SELECT COUNT(*) FROM events WHERE type = 'order.cancelled'"), 1)
		awaitPurchase(t, shoppers[1], sale)
	}, testkit.Instances(2), manyOrders())
}

func TestAShopperHasThreeAttempts(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shopper := shop.NewSale(Plan{Stock: []int{5}}), shop.Shopper()
		for i := range 3 {
			order := shopper.On(i).Buy(sale, nil).Order()
			shopper.On(i + 1).Cancel(order).Want(http.StatusOK)
		}

		shopper.Buy(sale, nil).Refused("attempts_exhausted")

		testkit.Equal(t, "units left", shop.Left(sale), 5)
		shopper.Buy(shop.NewSale(Plan{}), nil).Want(http.StatusCreated)
	}, testkit.Instances(2))
}

func addressedOrder(shopper *testkit.Client, sale testkit.Sale) testkit.Order {
	return shopper.Checkout(shopper.Buy(sale, nil).Order(), nil).Order()
}

// awaitPurchase asks until a sold-out verdict has been lifted. Its shop needs
// manyOrders.
func awaitPurchase(t *testing.T, shopper *testkit.Client, sale testkit.Sale) {
	t.Helper()
	var answer *testkit.Answer
	testkit.Eventually(t, "the sale has units again", func() bool {
		answer = shopper.Buy(sale, nil)
		return answer.Outcome() != "sold_out"
	})
	answer.Want(http.StatusCreated)
}

func ordersOf(shopper *testkit.Client) []testkit.Order {
	return testkit.ReadAll[testkit.Order](shopper, "/orders?limit=100")
}
