package tests

import (
	"cmp"
	"net/http"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

const (
	lastSecondPayers = 400
	// Of the holders, one in so many opens the page and never pays.
	idlerEvery  = 11
	pageHolders = lastSecondPayers * idlerEvery / (idlerEvery - 1)
	pageIdlers  = pageHolders - lastSecondPayers
)

// The shop and Stripe both run at their usual rates, so most of this test is waiting.
func TestStripePayersAtTheLastSecondAllKeepTheirUnits(t *testing.T) {
	t.Parallel()
	for name, hasFaults := range map[string]bool{"with every notice": false, "with lost notices and a killed worker": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shop := startStripeShop(t, testkit.MySQL, testkit.Setting("SECKILL_NO_JOBS", "true"), stripeRate("20"))
			shop.stripe.AllowRate(25)
			worker := shop.Worker()
			sale, shoppers := shop.NewSale(waitlisted(pageHolders)), shop.Shoppers(pageHolders+2*pageIdlers)
			bills := shop.openBills(shoppers[:pageHolders], sale)
			for _, waiter := range shoppers[pageHolders:] {
				testkit.Equal(t, "joining the waitlist fails", waiter.Waitlist(sale, nil).Status >= http.StatusBadRequest, false)
			}

			want := map[string]string{}
			for i, b := range bills {
				if want[b.ID] = "expired"; i%idlerEvery != 0 {
					want[b.ID] = "paid"
					shop.pay(b)
				}
			}
			ends := time.Now().Add(2 * time.Second)
			shop.Exec("UPDATE orders SET expires_at = ?", ends.UnixMilli())
			notices := slices.DeleteFunc(shop.stripe.TakeEvents(), func(e fakestripe.Event) bool { return e.Type != "checkout.session.completed" })
			if hasFaults {
				notices = notices[:len(notices)*4/5]
			}
			wantOnly(t, testkit.Crowd(len(notices), func(i int) *testkit.Answer { return shop.notify(0, notices[i]) }), "204")

			shop.awaitSettled(pageHolders / 2)
			if hasFaults {
				worker.Kill()
				shop.Worker()
			}
			shop.awaitSettled(pageHolders)

			settled, got := time.Since(ends), Tally{}
			for _, order := range shop.Orders(sale) {
				got[order.Status]++
				testkit.Equal(t, "order "+order.ID, order.Status, cmp.Or(want[order.ID], "held"))
			}
			t.Logf("%v, %s after the holds ended, with %d of Stripe's refusals for speed", got, settled.Round(time.Second), shop.stripe.RateLimited())
			testkit.Equal(t, "orders, with the waitlist's offers", got, Tally{"paid": lastSecondPayers, "expired": pageIdlers, "held": pageIdlers})
			testkit.Equal(t, "refunds", shop.stripe.Calls(fakestripe.CreateRefund), 0)
			testkit.Equal(t, "pages still open", slices.ContainsFunc(shop.stripe.Books(), func(s fakestripe.Session) bool { return s.Status == "open" }), false)
		})
	}
}

// openBills takes a crowd to Stripe's page, as fast as the shop's pace allows.
func (s stripeShop) openBills(shoppers []*testkit.Client, sale testkit.Sale) []bill {
	orders, answers := rush(shoppers, sale).Orders(), make(testkit.Answers, len(shoppers))
	testkit.Equal(s.t, "orders", len(orders), len(shoppers))
	var tabs errgroup.Group
	tabs.SetLimit(20)
	for i, shopper := range shoppers {
		tabs.Go(func() error {
			shopper.Checkout(orders[i], nil)
			answers[i] = repeatWhileBusy(func() *testkit.Answer { return shopper.Pay(orders[i], "stripe") })
			return nil
		})
	}
	testkit.Must(s.t, tabs.Wait())
	bills := make([]bill, len(orders))
	for i, order := range orders {
		bills[i] = bill{order, testkit.Read[testkit.Payment](answers[i]).Reference}
	}
	return bills
}

// awaitSettled waits until so many holds have ended, for as long as more keep ending.
func (s stripeShop) awaitSettled(orders int) {
	s.t.Helper()
	for settled := 0; settled < orders; {
		before := settled
		testkit.Eventually(s.t, "more holds end", func() bool {
			settled = s.Number("SELECT COUNT(*) FROM orders WHERE status <> 'held'")
			return settled > before
		})
	}
}
