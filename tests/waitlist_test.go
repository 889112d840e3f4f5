package tests

import (
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func waitlisted(stock ...int) Plan { return Plan{Stock: stock, Rules: JSON{"waitlist": true}} }

func aheadOf(answer *testkit.Answer) int { return testkit.Read[struct{ Ahead int }](answer).Ahead }

// offerTo returns the one order that a shopper has, which must be held.
func offerTo(t *testing.T, shopper *testkit.Client) testkit.Order {
	t.Helper()
	orders := ordersOf(shopper)
	if len(orders) != 1 || orders[0].Status != "held" || orders[0].Quantity != 1 {
		t.Fatalf("the shopper has %+v, want one held unit", orders)
	}
	return orders[0]
}

func viaOf(shop *testkit.Shop, order testkit.Order) any {
	return shop.Events(order)[0].Detail["via"]
}

func TestReturnedUnitsGoDownTheWaitlistAndNeverToAPasserBy(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		sale, shoppers := shop.NewSale(waitlisted(1)), shop.Shoppers(4)
		buyer, first, second, third, passerBy := shoppers[0], shoppers[1], shop.SignUp(ada), shoppers[2], shoppers[3]
		order := buyer.Buy(sale, nil).Order()
		for i, waiter := range []*testkit.Client{first, second, third} {
			testkit.Equal(t, "ahead", aheadOf(waiter.Waitlist(sale, nil)), i)
		}
		var done atomic.Bool
		var hammering sync.WaitGroup
		defer hammering.Wait()
		defer done.Store(true)
		for i := range 2 {
			hammering.Go(func() {
				for !done.Load() {
					if answer := passerBy.On(i).Buy(sale, nil); !slices.Contains([]string{"sold_out", "ended"}, answer.Outcome()) {
						t.Errorf("the passer-by: %s", answer)
						return
					}
				}
			})
		}

		buyer.Cancel(order).Want(http.StatusOK)
		testkit.Equal(t, "the second's orders", len(ordersOf(second)), 0)
		declined := offerTo(t, first)
		testkit.Crowd(5, func(i int) *testkit.Answer { return first.On(i).Cancel(declined) })

		offer := offerTo(t, second)
		testkit.Equal(t, "via", viaOf(shop, offer), "waitlist")
		wantText(t, box.Await(ada, "Reserved for you").Body, "waitlist")
		second.Get(sale.Path() + "/waitlist").Refused("not_found")
		testkit.Equal(t, "ahead of the third", aheadOf(third.Get(sale.Path()+"/waitlist")), 0)

		shop.Edit(sale, JSON{"ends_at": time.Now()})
		second.Cancel(offer).Want(http.StatusOK)
		testkit.Equal(t, "orders after the end", len(shop.Orders(sale)), 3)
		first.Waitlist(sale, nil).Refused("ended")
	}, limits("POST /sales/{id}/orders=1000000/1m"))
}

func TestAWaitlistIsForASoldOutVariantAndOnePlaceEach(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(waitlisted(0, 0, 5)), shop.Shoppers(3)
		path, leaver, stayer := sale.Path()+"/waitlist", shoppers[0], shoppers[1]
		leaver.Waitlist(shop.NewSale(Plan{Stock: []int{0}}), nil).Refused("invalid_state")
		leaver.Waitlist(shop.NewSale(Plan{Stock: []int{0}, Rules: JSON{"waitlist": true, "captcha": true}}), nil).Refused("pass_required")
		leaver.Waitlist(sale, itemOf(sale, 2)).Refused("invalid_state")
		shoppers[2].Buy(sale, itemOf(sale, 2)).Want(http.StatusCreated)
		shoppers[2].Waitlist(sale, itemOf(sale, 0)).Refused("already_ordered")

		for _, answer := range testkit.Crowd(10, func(i int) *testkit.Answer { return leaver.On(i).Waitlist(sale, itemOf(sale, 0)) }) {
			testkit.Equal(t, "ahead", aheadOf(answer), 0)
		}
		leaver.Waitlist(sale, itemOf(sale, 1)).Refused("invalid_state")
		testkit.Equal(t, "ahead of the next", aheadOf(stayer.Waitlist(sale, itemOf(sale, 0))), 1)
		leaver.Delete(path).Want(http.StatusNoContent)
		leaver.Get(path).Refused("not_found")
		testkit.Equal(t, "ahead on coming back", aheadOf(leaver.Waitlist(sale, itemOf(sale, 0))), 1)
		testkit.Equal(t, "waiting", shop.Admin.Get(sale.AdminPath()).Sale().Items[0].Waiting, 2)
	}, testkit.Instances(2))
}

func TestAWaitlistPassesOverThoseWhoCannotBuy(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(waitlisted(0, 1)), shop.Shoppers(4)
		wanted := itemOf(sale, 0)
		for _, shopper := range shoppers[:3] {
			shopper.Waitlist(sale, wanted).Want(http.StatusCreated)
		}
		shoppers[0].Buy(sale, itemOf(sale, 1)).Want(http.StatusCreated)
		shop.Admin.Post("/admin/shoppers/"+shoppers[1].Account().ID+"/block", nil).Want(http.StatusOK)

		shop.Admin.Post(sale.AdminPath()+"/stock-adjustments", JSON{"variant_id": sale.Items[0].VariantID, "delta": 2}).Want(http.StatusCreated)

		offerTo(t, shoppers[2])
		shoppers[3].Buy(sale, wanted).Want(http.StatusCreated)
	})
}

func TestAUnitGoesOnOpenSaleWhenAllInLineArePassedOver(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(waitlisted(0)), shop.Shoppers(2)
		shoppers[0].Waitlist(sale, nil).Want(http.StatusCreated)
		shop.Admin.Post("/admin/shoppers/"+shoppers[0].Account().ID+"/block", nil).Want(http.StatusOK)
		shoppers[1].Buy(sale, nil).Refused("sold_out") // From here on, refusals come from memory.

		shop.Exec("UPDATE items SET stock = 1") // As a transaction leaves it that had more units than it could offer.
		testkit.Eventually(t, "the unit is sold", func() bool {
			shoppers[1].Buy(sale, nil)
			return len(ordersOf(shoppers[1])) == 1
		})
	}, manyOrders(), testkit.NoAudit())
}

func TestALatePaymentDoesNotJumpTheWaitlistEvenInAPause(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(waitlisted(1)), shop.Shoppers(2)
		order := startTransfer(shoppers[0], sale)
		shoppers[1].Waitlist(sale, nil).Want(http.StatusCreated)
		shop.Admin.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK)
		shop.Lapse(sale)
		shop.AwaitStatus(order, "expired")
		testkit.Equal(t, "units that wait for the pause to end", shop.Left(sale), 1)

		testkit.Equal(t, "the late order", shop.MarkPaid(order).Order().Status, "refund_due")

		shop.Admin.Post(sale.AdminPath()+"/resume", nil).Want(http.StatusOK)
		offerTo(t, shoppers[1])
	}, testkit.WithBank(), testkit.Instances(2))
}

//test:race
func TestTheAuditHoldsThroughDrawsAndOffersOnTwoProcesses(t *testing.T) {
	t.Parallel()
	const units, crowd = 20, 60
	shop := testkit.MySQL(t, testkit.Instances(2))
	line, lottery, shoppers := shop.NewSale(waitlisted(units)), drawSale(shop, units), shop.Shoppers(crowd)
	rush(shoppers, line)
	joins := patientCrowd(crowd, func(i int) *testkit.Answer { return shoppers[i].Waitlist(line, nil) })
	testkit.Equal(t, "joins", joins.Tally(), Tally{testkit.Created: crowd - units, "already_ordered": units})
	enterAll(shoppers, lottery)
	drawNow(t, shop, lottery)

	for range crowd / units {
		holds := append(shop.Holds(line), shop.Holds(lottery)...)
		testkit.Equal(t, "holds", len(holds), 2*units)
		var auditing sync.WaitGroup
		var breach error
		auditing.Go(func() { _, breach = shop.Try("audit") })
		patientCrowd(2*len(holds), func(i int) *testkit.Answer { return shop.Admin.On(i).Post(holds[i/2].AdminPath()+"/cancel", nil) })
		auditing.Wait()
		testkit.Must(t, breach)
	}

	testkit.Equal(t, "shoppers with a turn in each", shop.Number("SELECT COUNT(DISTINCT sale_id, user_id) FROM orders"), 2*crowd)
	testkit.Equal(t, "orders", shop.Number("SELECT COUNT(*) FROM orders"), 2*crowd)
	shop.Exec("UPDATE items SET waiting = waiting + 1 WHERE sale_id = ?", line.ID)
	wantBreach(t, shop, "a claim from nowhere", "sale "+line.ID, "in line")
	shop.Exec("UPDATE items SET waiting = 0")
}

func TestThoseWhoWaitedInVainAreToldOnceWhenTheSaleCloses(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		const bought, subject = "bought@example.com", "The waitlist has closed"
		sale, next := shop.NewSale(waitlisted(0, 1)), shop.NewSale(waitlisted(0))
		buyer, waiter := shop.SignUp(bought), shop.SignUp(ada)
		for _, shopper := range []*testkit.Client{buyer, shop.Shopper(), waiter} {
			shopper.Waitlist(sale, itemOf(sale, 0)).Want(http.StatusCreated)
		}
		buyer.Buy(sale, itemOf(sale, 1)).Want(http.StatusCreated)
		buyer.Waitlist(next, nil).Want(http.StatusCreated)
		shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
		box.Await(ada, subject+": "+sale.Product.Title)

		// The next sale's mail takes a later round, which must not repeat the first.
		shop.Admin.Post(next.AdminPath()+"/end", nil).Want(http.StatusOK)
		box.Await(bought, subject+": "+next.Product.Title)
		testkit.Equal(t, "mails to the waiter", len(box.Find(ada, subject)), 1)
		testkit.Equal(t, "mails to the buyer", len(box.Find(bought, subject)), 1)
	})
}
