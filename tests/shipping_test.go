package tests

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestStaffFindOrders(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, other := shop.NewSale(Plan{}), shop.NewSale(Plan{})
		first, second := shop.SignUp("first@example.com"), shop.SignUp("second@example.com")
		paid := first.PayByBank(first.Buy(sale, nil).Order(), JSON{"email": "parcels@example.com"})
		held, rival := first.Buy(other, nil).Order(), second.Buy(sale, nil).Order()

		for query, want := range map[string][]testkit.Order{
			"q=First@Example.com":                   {paid, held},
			"q=parcels@example.com":                 {paid},
			"q=" + strings.ToLower(rival.ID):        {rival},
			"q=" + paid.Payments[0].Reference:       {paid},
			"q=first@example.com&status=held":       {held},
			"status=held&sale_id=" + sale.ID:        {rival},
			"user_id=" + paid.UserID:                {paid, held},
			"q=" + url.QueryEscape("%@example.com"): nil,
			"q=" + url.QueryEscape("' OR ''='"):     nil,
		} {
			testkit.Equal(t, query, orderIDs(findOrders(shop, query)), orderIDs(want))
		}
		testkit.Equal(t, "the account's email", paid.Email, "first@example.com")
		shop.Admin.Get("/admin/orders?status=lost").Invalid("status")
		shop.Admin.Get("/admin/orders?user_id=nobody").Invalid("user_id")
		shop.Admin.Get("/admin/orders/S9N9/events").Refused("not_found")
	}, testkit.WithBank())
}

func TestStaffFixAnAddressAndShip(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shopper := shop.Shopper()
		order := shopper.Buy(shop.NewSale(Plan{}), nil).Order()
		ship := func(number string) *testkit.Answer {
			return shop.Admin.Post(order.AdminPath()+"/ship", JSON{"carrier": "Post", "tracking_number": number})
		}
		fix := func(changes JSON) *testkit.Answer {
			return shop.Admin.Put(order.AdminPath()+"/address", testkit.AddressRequest(changes))
		}
		ship("1").Refused("invalid_state")
		before := len(shop.Timeline(shopper.PayByBank(order, nil)))

		fix(JSON{"postcode": ""}).Invalid("postcode")
		fix(JSON{"line1": "2 Market Street"}).Want(http.StatusOK)
		ship(strings.Repeat("1", 101)).Invalid("tracking_number")
		ship("0012").Want(http.StatusOK)

		testkit.Equal(t, "timeline", shop.Timeline(order)[before:], []string{"order.addressed", "order.shipped"})
		ship("0013").Want(http.StatusOK)
		shop.Admin.Post(order.AdminPath()+"/cancel", nil).Refused("invalid_state")
		requestRefund(shop, order, JSON{"amount": 1}).Want(http.StatusCreated)
		order = shopper.Get(order.Path()).Order()
		testkit.Equal(t, "status", order.Status, "shipped")
		testkit.Equal(t, "street", order.Address.Line1, "2 Market Street")
		testkit.Equal(t, "shipment", order.Shipment, &testkit.Shipment{Carrier: "Post", TrackingNumber: "0013"})
	}, testkit.WithBank())
}

func TestAnOrderPaidBeforeCheckoutShipsOnceItHasAnAddress(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shopper, parcel := shop.Shopper(), JSON{"carrier": "Post", "tracking_number": "1"}
		order := shop.MarkPaid(shopper.Buy(shop.NewSale(Plan{}), nil).Order()).Order()

		shop.Admin.Post(order.AdminPath()+"/ship", parcel).Refused("invalid_state")
		shopper.Checkout(order, nil).Want(http.StatusOK)

		testkit.Equal(t, "status", shop.Admin.Post(order.AdminPath()+"/ship", parcel).Order().Status, "shipped")
	}, testkit.WithBank())
}

func TestShippingInBulkGoesPastRefusals(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
		first, second := buyByBank(shoppers[0], sale), buyByBank(shoppers[0], shop.NewSale(Plan{}))
		unpaid := shoppers[1].Buy(sale, nil).Order()
		type result struct {
			OrderID string `json:"order_id"`
			Shipped bool
			Code    string
		}
		want := []result{{first.ID, true, ""}, {unpaid.ID, false, "invalid_state"}, {"S9N9", false, "not_found"}, {second.ID, true, ""}}
		var parcels []JSON
		for _, r := range want {
			parcels = append(parcels, JSON{"order_id": r.OrderID, "carrier": "Post", "tracking_number": "T-" + r.OrderID})
		}

		for range 2 {
			got := testkit.Read[testkit.List[result]](shop.Admin.Post("/admin/shipments", JSON{"shipments": parcels}))
			testkit.Equal(t, "results", got.Data, want)
		}

		testkit.Equal(t, "shipping events", shop.Number("SELECT COUNT(*) FROM events WHERE type = 'order.shipped'"), 2)
		testkit.Equal(t, "tracking number", shop.Order(second).Shipment.TrackingNumber, "T-"+second.ID)
		shop.Admin.Post("/admin/shipments", JSON{"shipments": slices.Repeat(parcels[:1], 501)}).Invalid("shipments")
	}, testkit.WithBank())
}

// findOrders returns every order that staff find with a query.
func findOrders(shop *testkit.Shop, query string) []testkit.Order {
	return testkit.ReadAll[testkit.Order](shop.Admin, "/admin/orders?"+query)
}
