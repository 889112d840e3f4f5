package tests

import (
	"net/http"
	"strconv"
	"testing"

	"seckill/internal/testkit"
)

func TestOneShopperGetsEachHousehold(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{20}}), shop.Shoppers(10)
		orders := make([]testkit.Order, len(shoppers))
		for i, shopper := range shoppers {
			orders[i] = shopper.Buy(sale, nil).Order()
		}
		send := func(i int, street string) *testkit.Answer {
			return shoppers[i].On(i).Checkout(orders[i], JSON{"line1": street, "name": "Shopper " + strconv.Itoa(i)})
		}

		send(0, "Hauptstraße 1").Want(http.StatusOK)
		send(1, "Hauptstraße 1").Want(http.StatusOK)
		shop.Edit(sale, JSON{"one_per_address": true})
		send(1, "Hauptstr. 1").Want(http.StatusOK)
		refused := send(2, "HAUPTSTR.1")
		refused.Refused("address_limit")
		wantNone(t, "the refusal", string(refused.Body), orders[0].ID, orders[1].ID, "Shopper 0")
		send(2, "Hauptstr. 1, Whg. 2").Want(http.StatusOK)
		send(2, "Hauptstr. 1").Refused("address_limit")
		testkit.Equal(t, "the address after a refusal", shop.Order(orders[2]).Address.Line1, "Hauptstr. 1, Whg. 2")

		shoppers[0].Cancel(orders[0]).Want(http.StatusOK)
		send(1, "Ring 5").Want(http.StatusOK)
		send(2, "Hauptstr. 1").Want(http.StatusOK)
		send(3, "Hauptstr. 1").Refused("address_limit")
		shop.Admin.Post(orders[3].AdminPath()+"/let-through", nil).Want(http.StatusOK)
		send(3, "Hauptstr. 1").Want(http.StatusOK)

		race := testkit.Crowd(6, func(i int) *testkit.Answer { return send(4+i, "Am Markt 7") })
		testkit.Equal(t, "refusals in a race of six", race.Tally()["address_limit"], 5)
	})
}

func TestALatePaymentTakesNoHouseholdBackAndErasureFreesOne(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	sale, ann := shop.NewSale(Plan{Rules: JSON{"one_per_address": true}}), shop.SignUp("ann@example.com")
	late := addressedOrder(shop.Shopper(), sale)
	shop.Lapse(sale)
	shop.AwaitStatus(late, "expired")
	sent := buyByBank(ann, sale)
	testkit.Equal(t, "the late order", shop.MarkPaid(late).Order().Status, "refund_due")

	shop.Admin.Post(sent.AdminPath()+"/ship", JSON{"tracking_number": "1Z01"}).Want(http.StatusOK)
	next := shop.Shopper()
	order := next.Buy(sale, nil).Order()
	next.Checkout(order, nil).Refused("address_limit")
	ann.Post("/account/deletion", JSON{"password": testkit.Password}).Want(http.StatusNoContent)
	next.Checkout(order, nil).Want(http.StatusOK)
}

func TestAGroupIsFoundAndCancelledAndItsUnitsGoToTheLine(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{5}, Rules: JSON{"waitlist": true}}), shop.Shoppers(6)
		var orders []testkit.Order
		for i, address := range []JSON{
			{"line1": "1 Main Street"}, {"line1": "1 main st."}, {"line1": "1 MAIN ST", "phone": "+49 (0)170 1234567"},
			{"line1": "2 Main Street", "phone": "0170/123 45 67"}, {"line1": "3 Main Street", "phone": "0171 1234567"},
		} {
			orders = append(orders, shoppers[i].Checkout(shoppers[i].Buy(sale, nil).Order(), address).Order())
		}
		shop.MarkPaid(orders[0]).Want(http.StatusOK)
		shop.MarkPaid(orders[1]).Want(http.StatusOK)
		shop.Admin.Post(orders[0].AdminPath()+"/ship", JSON{"tracking_number": "1Z01"}).Want(http.StatusOK)
		shoppers[5].Post(sale.Path()+"/waitlist", nil)
		type group struct {
			Shares   []string
			Shoppers int
		}
		groups := func() []group { return testkit.ReadAll[group](shop.Admin, sale.AdminPath()+"/groups?limit=1") }
		cancel := func(ids ...string) *testkit.Answer {
			return shop.Admin.Post(sale.AdminPath()+"/cancellations", JSON{"order_ids": ids, "reason": "One each."})
		}

		testkit.Equal(t, "groups", groups(), []group{{[]string{"address"}, 3}, {[]string{"phone"}, 2}})
		cancel(orders[2].ID, "S999N1").Invalid("order_ids")
		for range 2 {
			cancel(orders[0].ID, orders[1].ID, orders[2].ID).Want(http.StatusOK)
		}
		testkit.Equal(t, "statuses", []string{shop.Order(orders[0]).Status, shop.Order(orders[1]).Status, shop.Order(orders[2]).Status},
			[]string{"shipped", "refund_due", "cancelled"})
		testkit.Equal(t, "refunds", refundSummary(shop.Order(orders[1])), []string{"1999 staff pending"})
		testkit.Equal(t, "orders of the first in line", len(testkit.ReadAll[testkit.Order](shoppers[5], "/orders?status=held")), 1)
		testkit.Equal(t, "groups that are left", len(groups()), 0)
	}, testkit.WithBank())
}

func TestBrowserLetsAnOrderThroughAndCancelsAGroup(t *testing.T) {
	t.Parallel()
	d := newDesk(t, testkit.WithBank())
	shop := d.shop
	sale := shop.NewSale(Plan{Rules: JSON{"one_per_address": true}})
	first := buyByBank(shop.SignUp("ann@example.com"), sale)
	second := shop.Guest.Holding(shop.Guest.SignIn(browserEmail, "")).Buy(sale, nil).Order()

	d.Visit(second.Path())
	typeAddress(d.Browser)
	d.Type("Postcode", "10115\n")
	d.See("one shopper for each address")
	d.Visit(second.AdminPath())
	d.Click("Let through")
	d.answer("Yes, let it through")
	d.Visit(second.Path())
	d.Click("Continue to payment")
	d.See("Change address")

	d.Visit(sale.AdminPath() + "/groups")
	d.See("Same address")
	d.Await(`document.querySelector("main details").open = true`)
	d.Look("console-groups")
	d.Click("Cancel group")
	d.See("Untick an order")
	d.Look("console-cancel-group")
	d.answer("Yes, cancel them")
	d.See("No two shoppers share")
	testkit.Equal(t, "statuses", []string{shop.Order(first).Status, shop.Order(second).Status}, []string{"refund_due", "held"})
}
