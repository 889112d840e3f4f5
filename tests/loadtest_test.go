package tests

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func wantCleaned(t *testing.T, shop *testkit.Shop, shoppers, orders, units int, more ...string) {
	t.Helper()
	wantText(t, shop.Run("loadtest", "clean"), append(more, fmt.Sprintf("Removed %d test shoppers and %d orders, and returned %d units.", shoppers, orders, units))...)
}

// wantWholeFeed reads a sale's events from a number on, and wants no number to be missing.
func wantWholeFeed(t *testing.T, shop *testkit.Shop, sale testkit.Sale, first int) []testkit.Event {
	t.Helper()
	feed := feedOfSale(shop, sale)
	for i, event := range feed {
		testkit.Equal(t, "the next number", event.Number, first+i)
	}
	return feed
}

func TestCleaningRemovesTestShoppersAndKeepsAllThatIsReal(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		hook := newReceiver(t, shop.Shop, []string{}, nil)
		shop.Admin.Patch(hook.path, JSON{"enabled": false}).Want(http.StatusOK)
		sale, closed, robots := shop.NewSale(Plan{Stock: []int{6}, Rules: JSON{"waitlist": true, "payment_methods": []string{"stripe", "bank_transfer"}}}), shop.NewSale(Plan{Stock: []int{2}}), shop.Shoppers(8)
		buyer, waiter := shop.SignUp("buyer@example.com"), shop.SignUp("waiter@example.com")
		robots[0].Buy(closed, nil).Want(http.StatusCreated)
		robots[3].Buy(closed, nil).Want(http.StatusCreated)
		shop.Admin.Post(closed.AdminPath()+"/end", nil).Want(http.StatusOK)

		genuine := buyer.Buy(sale, nil).Order()
		robots[0].Cancel(robots[0].Buy(sale, nil).Order()).Want(http.StatusOK)
		held, sandbox := robots[0].Buy(sale, nil).Order(), shop.openBill(robots[1], sale)
		shop.pay(sandbox)
		shop.settle(sandbox, "paid")
		shop.Admin.Post(sandbox.AdminPath()+"/ship", JSON{"carrier": "Post", "tracking_number": "1"}).Want(http.StatusOK)
		requestRefund(shop.Shop, sandbox.Order, JSON{"amount": 100}).Want(http.StatusCreated)
		shop.settle(sandbox, "shipped", "100 staff succeeded")
		shop.stripe.GoLive()
		transferred, live, paying := buyByBank(robots[2], sale), shop.openBill(robots[3], sale), shop.openBill(robots[4], sale)
		shop.pay(live)
		shop.settle(live, "paid")
		for _, shopper := range []*testkit.Client{robots[5], robots[6], waiter} {
			shopper.Waitlist(sale, nil).Want(http.StatusCreated)
		}
		before := len(feedOfSale(shop.Shop, sale))

		wantCleaned(t, shop.Shop, 5, 5, 4, transferred.ID+" stays", live.ID+" stays", paying.ID+" stays")

		var ids []string
		for _, order := range shop.Orders(sale) {
			ids = append(ids, order.ID)
		}
		testkit.Equal(t, "the orders", ids, []string{offerTo(t, waiter).ID, paying.ID, live.ID, transferred.ID, genuine.ID})
		testkit.Equal(t, "the units left", shop.Left(sale), 1)
		testkit.Equal(t, "the closed sale's variant", shop.Number("SELECT stock FROM variants WHERE id = ?", closed.Items[0].VariantID), testkit.SpareStock+2)
		for table, want := range (Tally{
			"users WHERE kind = 'test'": 3, "sessions WHERE user_id IN (SELECT id FROM users WHERE kind = 'test')": 0,
			"checkouts": 3, "payments": 3, "refunds": 0, "shipments": 0, "waiters": 0, "checks WHERE id NOT IN (SELECT id FROM payments)": 0,
			"mails WHERE user_id NOT IN (SELECT id FROM users)": 0,
		}) {
			testkit.Equal(t, table, shop.Number("SELECT COUNT(*) FROM "+table), want)
		}
		for _, robot := range robots[:2] {
			robot.Await("/orders", "unauthenticated")
		}

		// Each lane remembers the sale as sold out.
		shop.Shoppers(2)[1].WithKey("after").Buy(sale, nil).Want(http.StatusCreated)
		wantCleaned(t, shop.Shop, 2, 1, 1)
		wantCleaned(t, shop.Shop, 0, 0, 0, live.ID+" stays")
		shop.SignUp("late@example.com").WithKey("after").Buy(sale, nil).Want(http.StatusCreated)

		feed := wantWholeFeed(t, shop.Shop, sale, 1)
		if !slices.ContainsFunc(feed[before:], func(e testkit.Event) bool { return e.Type == "sale.tests_removed" && e.Detail["quantity"] == 2.0 }) {
			t.Errorf("no event tells of the two units in %+v", feed[before:])
		}
		shop.Admin.Patch(hook.path, JSON{"enabled": true}).Want(http.StatusOK)
		hook.await(t, len(feed)+len(wantWholeFeed(t, shop.Shop, closed, 1)))
		_, number, _ := strings.Cut(held.ID, "N")
		if !slices.ContainsFunc(hook.events, func(e testkit.Event) bool {
			return fmt.Sprint(e.Number) == number && e.Type == "test.removed" && e.Test && e.OrderID == ""
		}) {
			t.Errorf("nothing stands for order %s in %+v", held.ID, hook.events)
		}
		wantNone(t, "the audit", shop.Run("audit"), "exception")
	}, allowPrivateWebhooks(), testkit.WithBank())
}

func TestCleaningChangesNoPlaceAndNoProof(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		drawn, entering, waiting, started := drawSale(shop, 1), drawSale(shop, 1), queueSale(shop, 30*time.Minute), queueSale(shop, 30*time.Minute)
		robots, people := shop.Shoppers(12), []*testkit.Client{shop.SignUp("a@example.com"), shop.SignUp("b@example.com"), shop.SignUp("c@example.com")}
		crowd := slices.Concat(robots[:6], people[:1], robots[6:], people[1:2])
		enterAll(crowd, drawn)
		enterAll(crowd, entering)
		proof := drawNow(t, shop, drawn).Body
		joinInTurn(crowd, waiting)
		joinInTurn(crowd[:8], started)
		shop.Edit(started, JSON{"starts_at": time.Now()})
		joinInTurn(crowd[8:], started)
		places := placesOn(1, people[:2], started)
		testkit.Equal(t, "the last place", places[1], 14)

		shop.Run("loadtest", "clean")

		testkit.Equal(t, "the proof", string(awaitProof(t, shop, drawn).Body), string(proof))
		testkit.Eventually(t, "a person wins", func() bool { return len(ordersOf(people[0]))+len(ordersOf(people[1])) == 1 })

		people[2].Enter(entering, nil).Want(http.StatusCreated)
		testkit.Equal(t, "the entries", len(testkit.Read[drawProof](drawNow(t, shop, entering)).ranked(t)), 3)

		shop.Edit(waiting, JSON{"starts_at": time.Now()})
		people[2].Join(waiting).Want(http.StatusCreated)
		people[2].Join(started).Want(http.StatusCreated)
		for instance := range shop.Instances {
			people[2].On(instance).AwaitStanding(waiting, "the line is shorter", func(s testkit.Standing) bool { return s.Place == 3 && s.Joined == 3 })
			testkit.Equal(t, "the places given out later", slices.Sorted(slices.Values(placesOn(instance, people[:2], waiting))), []int{1, 2})
			testkit.Equal(t, "the places given out before", placesOn(instance, []*testkit.Client{people[2], people[0], people[1]}, started), append([]int{15}, places...))
		}
	}, testkit.Instances(2))
}

func TestCleaningBesideACrowdLeavesNoOrderWithoutItsShopper(t *testing.T) {
	t.Parallel()
	const crowd = 40
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, robots := shop.NewSale(Plan{Stock: []int{crowd}}), shop.Shoppers(crowd)
		orders := rush(robots[:crowd/2], sale).Orders()
		robots[0].Cancel(orders[0]).Want(http.StatusOK)
		// The sale's first events have been pruned, but for those on the orders' timelines.
		shop.Exec("UPDATE sales SET pruned_events = ?, version = version + 1", crowd/2+2)
		shop.Exec("DELETE FROM events WHERE order_id = 0")

		// These requests have been let in, and send their bodies only after the cleaning.
		var slow []*io.PipeWriter
		answers := make(chan int)
		for token := range strings.FieldsSeq(shop.Run("loadtest", "shoppers", "--count", "2")) {
			body, rest := io.Pipe()
			request, err := http.NewRequest(http.MethodPost, shop.URL+"/api/v1"+sale.Path()+"/orders", body)
			testkit.Must(t, err)
			request.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}, "Expect": {"100-continue"}}
			go func() {
				answer, err := (&http.Transport{ExpectContinueTimeout: time.Minute, DisableKeepAlives: true}).RoundTrip(request)
				if err != nil {
					answers <- 0
					return
				}
				_ = answer.Body.Close()
				answers <- answer.StatusCode
			}()
			_, err = rest.Write([]byte("{"))
			testkit.Must(t, err)
			slow = append(slow, rest)
		}
		cleaned := make(chan error)
		go func() {
			_, err := shop.Try("loadtest", "clean")
			cleaned <- err
		}()
		rush(robots[crowd/2:], sale)
		testkit.Must(t, <-cleaned)
		for _, rest := range slow {
			_, err := rest.Write([]byte("}"))
			testkit.Must(t, errors.Join(err, rest.Close()))
			testkit.Equal(t, "the answer to a slow request", <-answers, http.StatusUnauthorized)
		}

		testkit.Equal(t, "orders", len(shop.Orders(sale)), 0)
		testkit.Equal(t, "units left", shop.Left(sale), crowd)
		wantWholeFeed(t, shop, sale, crowd/2+3)
		testkit.Equal(t, "pruned events", shop.Number("SELECT COUNT(*) FROM events WHERE number <= ?", crowd/2+2), 0)
	}, testkit.Instances(2))
}

func TestCleaningThatIsCutShortCanBeRunAgainButNotOnHold(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	order := shop.Shoppers(2)[0].Buy(shop.NewSale(Plan{}), nil).Order()
	shop.Exec("CREATE TRIGGER broken BEFORE DELETE ON orders BEGIN SELECT RAISE(ABORT, 'broken'); END")
	wantFailure(t, shop, "run this again", "loadtest", "clean")
	testkit.Equal(t, "the order's timeline", shop.Timeline(order), []string{"order.held"})
	shop.Run("audit")
	shop.Exec("DROP TRIGGER broken")

	shop.Run("restored")
	wantFailure(t, shop, "seckill reopen", "loadtest", "clean")
	shop.Run("reopen")
	wantCleaned(t, shop, 2, 1, 1)
}
