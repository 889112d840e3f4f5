package tests

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func queueSale(shop *testkit.Shop, opensIn time.Duration) testkit.Sale {
	return shop.NewSale(Plan{Rules: JSON{"mode": "queue", "admit_per_second": 1, "starts_at": time.Now().Add(opensIn)}})
}

func joinInTurn(shoppers []*testkit.Client, sale testkit.Sale) {
	for _, shopper := range shoppers {
		shopper.Join(sale).Want(http.StatusCreated)
	}
}

func placesOn(instance int, shoppers []*testkit.Client, sale testkit.Sale) (places []int) {
	for _, shopper := range shoppers {
		places = append(places, shopper.On(instance).AwaitStanding(sale, "places are given", func(s testkit.Standing) bool { return s.Place > 0 }).Place)
	}
	return places
}

//test:race
func TestEarlyArrivalsAreShuffledAndLaterOnesFollowInOrder(t *testing.T) {
	t.Parallel()
	const early, late = 30, 5
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, other, shoppers := queueSale(shop, time.Minute*30), queueSale(shop, time.Minute*30), shop.Shoppers(early+late)
		shoppers[0].Get(sale.Path() + "/queue").Refused("not_found")
		for _, s := range []testkit.Sale{sale, other} {
			joinInTurn(shoppers[:early], s)
			testkit.Equal(t, "before the start", shoppers[early-1].Standing(s), testkit.Standing{Joined: early, Stock: "available"})
			shop.Edit(s, JSON{"starts_at": time.Now()})
		}
		joinInTurn(shoppers[early:], sale)

		places := placesOn(0, shoppers, sale)

		testkit.Equal(t, "the later places", places[early:], []int{31, 32, 33, 34, 35})
		for i, place := range slices.Sorted(slices.Values(places)) {
			testkit.Equal(t, "each place is given once", place, i+1)
		}
		testkit.Equal(t, "places on another instance", placesOn(1, shoppers, sale), places)
		if slices.IsSorted(places) || slices.Equal(placesOn(0, shoppers[:early], other), places[:early]) {
			t.Errorf("the places %v follow from the arrivals or the accounts alone", places)
		}
	}, testkit.Instances(2))
}

func TestAnAccountHasOnePlace(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, phone := queueSale(shop, 0), shop.SignUp(ada)
		devices := []*testkit.Client{phone, shop.Guest.Holding(shop.Guest.SignIn(ada, ""))}

		for _, answer := range testkit.Crowd(20, func(i int) *testkit.Answer { return devices[i%2].On(i / 2).Join(sale) }) {
			testkit.Equal(t, "place", testkit.Read[testkit.Standing](answer).Place, 1)
		}

		testkit.Equal(t, "the next place", testkit.Read[testkit.Standing](shop.Shopper().Join(sale)).Place, 2)
		phone.Join(shop.NewSale(Plan{})).Refused("invalid_state")
		shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
		shop.Shopper().Join(sale).Refused("ended")
	}, testkit.Instances(2))
}

func TestLosingRedisAndEveryProcessNeitherOpensTheDoorNorReorders(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.Instances(2), testkit.PrivateRedis())
	sale, shoppers := queueSale(shop, 30*time.Minute), shop.Shoppers(100)
	patientCrowd(len(shoppers), func(i int) *testkit.Answer { return shoppers[i].Join(sale) })
	shop.Edit(sale, JSON{"starts_at": time.Now()})
	places := placesOn(0, shoppers, sale)
	first, last := shoppers[slices.Index(places, 1)], shoppers[slices.Index(places, len(shoppers))]
	first.AwaitTurn(sale)
	shop.Admin.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK)
	paused := last.AwaitStanding(sale, "the door is shut", func(s testkit.Standing) bool { return s.WaitSeconds == nil })

	testkit.Must(t, shop.Redis.Client.FlushAll(t.Context()).Err())
	for _, instance := range shop.Instances {
		instance.Kill()
		testkit.Must(t, instance.Restart())
	}

	for i := range shop.Instances {
		testkit.Equal(t, "places", placesOn(i, shoppers, sale), places)
		testkit.Equal(t, "the last in line", last.On(i).Standing(sale), paused)
		testkit.Equal(t, "the first is still in", first.On(i).Standing(sale).Pass != "", true)
	}
	testkit.Equal(t, "the last one's pass", paused.Pass, "")
}

func TestPeopleAreLetInAtARateThatStaffChangeLive(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := queueSale(shop, -time.Hour), shop.Shoppers(200)
		last := shoppers[199]
		// An hour with nobody in line must not save up an hour's admissions.
		shop.Exec("UPDATE sales SET mark_at = ?", sale.StartsAt.UnixMilli())
		shop.Admin.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK)
		patientCrowd(199, func(i int) *testkit.Answer { return shoppers[i].Join(sale) })
		testkit.Equal(t, "the wait while paused", testkit.Read[testkit.Standing](last.Join(sale)).WaitSeconds, nil)
		shop.Admin.Post(sale.AdminPath()+"/resume", nil).Want(http.StatusOK)

		standing := last.AwaitStanding(sale, "the line moves", func(s testkit.Standing) bool { return s.WaitSeconds != nil })

		testkit.Equal(t, "the wait at one a second", *standing.WaitSeconds, standing.Ahead+1)
		testkit.Equal(t, "the pass", standing.Pass, "")
		last.Buy(sale, nil).Refused("pass_required")
		last.Buy(sale, JSON{"pass": last.Post(sale.Path()+"/passes", JSON{"pass": "made-up"}).Pass().Pass}).Refused("pass_required")

		shop.Admin.Patch(sale.AdminPath(), JSON{"admit_per_second": 0}).Invalid("admit_per_second")
		shop.Edit(sale, JSON{"admit_per_second": 1000})
		last.On(0).Buy(sale, JSON{"pass": last.AwaitTurn(sale)}).Want(http.StatusCreated)
	}, testkit.Instances(2))
}

func TestTheWaitingRoomSaysWhenStockIsHeldOrGone(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{1}, Rules: JSON{"mode": "queue"}}), shop.Shoppers(2)
		joinInTurn(shoppers, sale)
		buyer, pass := shoppers[0], JSON{"pass": shoppers[0].AwaitTurn(sale)}
		awaitStock := func(want string) {
			shoppers[1].AwaitStanding(sale, "the stock is "+want, func(s testkit.Standing) bool { return s.Stock == want })
		}

		order := buyer.Buy(sale, pass).Order()
		awaitStock("held")
		buyer.Cancel(order).Want(http.StatusOK)
		awaitStock("available")
		buyer.PayByBank(buyer.Buy(sale, pass).Order(), nil)
		awaitStock("gone")
	}, testkit.Instances(2), testkit.WithBank())
}

func TestAskingForAPlaceDoesNotReachTheDatabase(t *testing.T) {
	t.Parallel()
	const asks = 2000
	shop := testkit.MySQL(t, testkit.PrivateMySQL())
	sale, shoppers := queueSale(shop, 0), shop.Shoppers(10)
	joinInTurn(shoppers, sale)
	extraQueries := beyondIdle(shop.Selects, idleQueries)

	answers := testkit.Crowd(asks, func(i int) *testkit.Answer { return shoppers[i%len(shoppers)].Get(sale.Path() + "/queue") })

	testkit.Equal(t, "answers", answers.Tally(), Tally{testkit.OK: asks})
	if queries := extraQueries(); queries > asks/10 {
		t.Errorf("%d asks took %d queries", asks, queries)
	}
}
