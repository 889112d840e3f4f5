package tests

import (
	"net/http"
	"slices"
	"testing"

	"seckill/internal/testkit"
)

// This one has the machine to itself: under other tests' load the shop would
// rightly shed part of the crowd.
func TestFiveThousandShoppersBuyExactlyOneHundredUnits(t *testing.T) {
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Stock: []int{100}})

		answers := rush(shop.Shoppers(5000), sale)

		testkit.Equal(t, "answers", answers.Tally(), Tally{testkit.Created: 100, "sold_out": 4900})
		testkit.Equal(t, "stored orders", orderIDs(shop.Orders(sale)), orderIDs(answers.Orders()))
		testkit.Equal(t, "buyers", shop.Number("SELECT COUNT(DISTINCT user_id) FROM orders"), 100)
		testkit.Equal(t, "units left", shop.Left(sale), 0)
		shop.AwaitState(sale, "sold_out")
	}, testkit.Instances(2))
}

//test:race
func TestMixedQuantitiesSellEveryUnitAndNoMore(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Stock: []int{10}, Rules: JSON{"max_quantity": 3}})
		shoppers := shop.Shoppers(200)

		answers := patientCrowd(len(shoppers), func(i int) *testkit.Answer {
			return shoppers[i].Buy(sale, JSON{"quantity": 3 - i%3})
		})

		wantOnly(t, answers, testkit.Created, "sold_out", "insufficient_stock")
		sold := 0
		for _, order := range answers.Orders() {
			sold += order.Quantity
		}
		testkit.Equal(t, "units sold", sold, 10)
		testkit.Equal(t, "units left", shop.Left(sale), 0)
	}, testkit.Instances(2))
}

func TestOneShoppersParallelBuysMakeOneOrder(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Stock: []int{10, 10, 10}})
		shopper := shop.Shopper()

		answers := testkit.Crowd(50, func(i int) *testkit.Answer {
			return shopper.On(i).Buy(sale, itemOf(sale, i%3))
		})

		testkit.Equal(t, "answers", answers.Tally(), Tally{testkit.Created: 1, "already_ordered": 49})
		testkit.Equal(t, "units left", shop.Left(sale), 29)
		order := shop.Orders(sale)[0]
		for _, answer := range answers {
			if answer.Status != http.StatusCreated {
				testkit.Equal(t, "the order in the way", answer.Problem.OrderID, order.ID)
			}
		}
	}, testkit.Instances(2), limits("POST /sales/{id}/orders=100/1m"))
}

//test:race
func TestEditsDuringACrowdLoseNoPurchase(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		const stock, requests, every = 600, 500, 20
		sale := shop.NewSale(Plan{Stock: []int{stock}})
		variant := sale.Items[0].VariantID
		shoppers := shop.Shoppers(requests)

		answers := testkit.Crowd(requests, func(i int) *testkit.Answer {
			switch admin := shop.Admin.On(i / every); i % every {
			case 0:
				return admin.Patch(sale.AdminPath(), JSON{"hold_seconds": 900 + i, "items": []JSON{{"variant_id": variant, "price": 1000 + i}}})
			case 1:
				return admin.Post(sale.AdminPath()+"/stock-adjustments", JSON{"variant_id": variant, "delta": 2})
			}
			return insist(shoppers[i], sale)
		})

		const edits, purchases = requests / every, requests - 2*requests/every
		testkit.Equal(t, "answers", answers.Tally(), Tally{testkit.OK: edits, testkit.Created: edits + purchases})
		testkit.Equal(t, "orders", len(shop.Orders(sale)), purchases)
		testkit.Equal(t, "units left", shop.Left(sale), stock+2*edits-purchases)
		testkit.Equal(t, "the variant's stock", variantStock(shop, sale), testkit.SpareStock-2*edits)
	}, testkit.Instances(2))
}

// rush has every shopper insist on one unit at once.
func rush(shoppers []*testkit.Client, sale testkit.Sale) testkit.Answers {
	return testkit.Crowd(len(shoppers), func(i int) *testkit.Answer { return insist(shoppers[i], sale) })
}

// insist buys as a well-behaved client does: when the shop sheds load, it asks
// again under the same key.
func insist(shopper *testkit.Client, sale testkit.Sale) *testkit.Answer {
	return repeatWhileBusy(func() *testkit.Answer { return shopper.WithKey("rush").Buy(sale, nil) })
}

// patientCrowd is a Crowd whose callers ask again when the shop sheds load, as it does on a busy machine.
func patientCrowd(n int, request func(i int) *testkit.Answer) testkit.Answers {
	return testkit.Crowd(n, func(i int) *testkit.Answer {
		return repeatWhileBusy(func() *testkit.Answer { return request(i) })
	})
}

func repeatWhileBusy(request func() *testkit.Answer) (answer *testkit.Answer) {
	const tries = 10
	for range tries {
		if answer = request(); answer.Outcome() != "overloaded" {
			break
		}
	}
	return answer
}

func wantOnly(t *testing.T, answers testkit.Answers, outcomes ...string) {
	t.Helper()
	for outcome, count := range answers.Tally() {
		if !slices.Contains(outcomes, outcome) {
			t.Errorf("%d answers were %s, want only %v", count, outcome, outcomes)
		}
	}
}

func orderIDs(orders []testkit.Order) []string {
	ids := make([]string, len(orders))
	for i, order := range orders {
		ids[i] = order.ID
	}
	slices.Sort(ids)
	return ids
}
