package tests

import (
	"net/http"
	"slices"
	"testing"

	"seckill/internal/testkit"
)

// marks is what an order says of tests.
type marks struct {
	Test     bool
	Payments []struct{ Test bool }
}

// marksOf lists an order's mark, and then its payments'.
func marksOf(answer *testkit.Answer) []bool {
	m := testkit.Read[marks](answer)
	all := []bool{m.Test}
	for _, payment := range m.Payments {
		all = append(all, payment.Test)
	}
	return all
}

func feedOfSale(shop *testkit.Shop, sale testkit.Sale) []testkit.Event {
	return testkit.ReadAll[testkit.Event](shop.Admin, sale.AdminPath()+"/events?limit=500")
}

func TestTestOrdersAndPaymentsAreMarkedAndCountedApart(t *testing.T) {
	t.Parallel()
	type totals struct {
		Units, Orders  Tally
		Paid, Refunded int
	}
	type report struct {
		totals
		Test totals
	}
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		hook, sale := newReceiver(t, shop.Shop, []string{}, nil), shop.NewSale(Plan{})
		robot, trying, paying := shop.Shopper().WithKey("once"), shop.SignUp("trying@example.com").WithKey("once"), shop.SignUp("paying@example.com")
		testkit.Equal(t, "a test shopper's Buy", marksOf(robot.Buy(sale, nil)), []bool{true})
		testkit.Equal(t, "a person's Buy", marksOf(trying.Buy(sale, nil)), []bool{false})
		held := robot.Buy(sale, nil).Order()

		tried := shop.openBill(trying, sale)
		testkit.Equal(t, "at the sandbox's page", marksOf(trying.Get(tried.Path())), []bool{false, true})
		shop.pay(tried)
		shop.settle(tried, "paid")
		requestRefund(shop.Shop, tried.Order, JSON{"amount": 100}).Want(http.StatusCreated)
		shop.settle(tried, "paid", "100 staff succeeded")
		shop.stripe.GoLive()
		genuine := shop.openBill(paying, sale)
		shop.pay(genuine)
		shop.settle(genuine, "paid")

		testkit.Equal(t, "bought in the sandbox", marksOf(trying.Get(tried.Path())), []bool{true, true})
		testkit.Equal(t, "bought with real money", marksOf(paying.Get(genuine.Path())), []bool{false, false})
		testkit.Equal(t, "the replays", []bool{marksOf(robot.Buy(sale, nil))[0], marksOf(trying.Buy(sale, nil))[0]}, []bool{true, true})

		feed, marked := feedOfSale(shop.Shop, sale), map[string][]string{}
		for _, event := range feed {
			if event.Test {
				marked[event.OrderID] = append(marked[event.OrderID], event.Type)
			}
		}
		marked[tried.ID] = slices.DeleteFunc(marked[tried.ID], func(kind string) bool { return kind == "order.extended" })
		testkit.Equal(t, "the marked events", marked, map[string][]string{
			held.ID:  {"order.held"},
			tried.ID: {"payment.started", "payment.received", "order.paid", "refund.pending", "refund.succeeded"},
		})
		hook.await(t, len(feed))
		testkit.Equal(t, "the webhook's events", hook.events, feed)

		orders := func(held, paid int) Tally {
			return Tally{"held": held, "paid": paid, "shipped": 0, "expired": 0, "cancelled": 0, "refund_due": 0, "refunded": 0}
		}
		testkit.Equal(t, "the report", testkit.Read[report](shop.Admin.Get(sale.AdminPath()+"/report")), report{
			totals{Tally{"allotted": 10, "left": 7, "held": 0, "sold": 1, "given_back": 0}, orders(0, 1), testkit.SalePrice, 0},
			totals{Tally{"held": 1, "sold": 1}, orders(1, 1), testkit.SalePrice, 100},
		})
	}, allowPrivateWebhooks())
}

func TestTheDemosPaymentIsATest(t *testing.T) {
	t.Parallel()
	shop := testkit.Demo(t)
	shopper := shop.SignUp("ada@example.com")
	order := addressedOrder(shopper, shop.NewSale(Plan{}))
	shopper.Pay(order, "test").Want(http.StatusCreated)
	shop.AwaitStatus(order, "paid")
	testkit.Equal(t, "the marks", marksOf(shopper.Get(order.Path())), []bool{true, true})
}
