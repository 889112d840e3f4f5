package tests

import (
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"seckill/internal/testkit"
)

func TestAKillInMidSaleLosesNoOrder(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{900}}), shop.Shoppers(1000)

		before := rushUntil(t, shoppers, sale, shop.Instances[0].Kill)
		testkit.Must(t, shop.Instances[0].Restart())

		stored := orderIDs(shop.Orders(sale))
		for _, order := range before.Orders() {
			if !slices.Contains(stored, order.ID) {
				t.Errorf("order %s got a 201 and is not stored", order.ID)
			}
		}
		after := rush(shoppers, sale)
		testkit.Equal(t, "answers after the restart", after.Tally(), Tally{testkit.Created: 900, "sold_out": 100})
		testkit.Equal(t, "stored orders", orderIDs(shop.Orders(sale)), orderIDs(after.Orders()))
		for i, answer := range before {
			if answer.Status == http.StatusCreated {
				testkit.Equal(t, "a retry after the restart", after[i].Order(), answer.Order())
			}
		}
	})
}

func TestSIGTERMInMidSaleAnswersEveryOrderThatItCommits(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{2000}}), shop.Shoppers(2000)
		var exit error

		answers := rushUntil(t, shoppers, sale, func() { exit = shop.Instances[0].Stop() })

		testkit.Must(t, exit)
		testkit.Equal(t, "stored orders", shop.Number("SELECT COUNT(*) FROM orders"), answers.Tally()[testkit.Created])
	})
}

func TestSIGTERMWaitsForAPurchaseInItsLane(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t)
	sale, shopper := shop.NewSale(Plan{}), shop.Shopper()
	lock, err := shop.DB.BeginTx(t.Context(), nil)
	testkit.Must(t, err)
	_, err = lock.Exec("UPDATE sales SET last_event = last_event")
	testkit.Must(t, err)
	answer, exit := make(chan *testkit.Answer, 1), make(chan error, 1)
	go func() { answer <- shopper.Buy(sale, nil) }()
	testkit.Eventually(t, "the lane waits for the sale's lock", func() bool {
		return shop.Number(`SELECT COUNT(*) FROM information_schema.processlist
			WHERE db = DATABASE() AND id <> CONNECTION_ID() AND info LIKE '%sales%FOR UPDATE%'`) > 0
	})

	go func() { exit <- shop.Instances[0].Stop() }()
	testkit.Eventually(t, "the server takes no more requests", func() bool { return shop.Guest.Page("/healthz").Err != nil })
	testkit.Must(t, lock.Rollback())

	(<-answer).Want(http.StatusCreated)
	testkit.Must(t, <-exit)
}

// rushUntil is rush with the server interrupted after the first few orders.
func rushUntil(t *testing.T, shoppers []*testkit.Client, sale testkit.Sale, interrupt func()) testkit.Answers {
	t.Helper()
	const ordersFirst = 50
	var orders atomic.Int64
	answers := testkit.Crowd(len(shoppers), func(i int) *testkit.Answer {
		answer := insist(shoppers[i], sale)
		if answer.Status == http.StatusCreated && orders.Add(1) == ordersFirst {
			interrupt()
		}
		return answer
	})
	if tally := answers.Tally(); tally[testkit.NoAnswer] == 0 {
		t.Fatalf("the server was not stopped in mid-sale: %v", tally)
	}
	return answers
}
