package tests

import (
	"cmp"
	"net/http"
	"testing"

	"seckill/internal/testkit"
)

const parcelFee = 450

func newParcelSale(shop *testkit.Shop) testkit.Sale {
	return shop.NewSale(Plan{Products: 4, Stock: []int{5}, Rules: JSON{"max_orders": 4, "shipping_fee": parcelFee}})
}

func buyItem(shopper *testkit.Client, sale testkit.Sale, i int) testkit.Order {
	return shopper.Buy(sale, itemOf(sale, i)).Order()
}

func TestCheckoutWaivesTheFeeOnlyAgainstAPaidUnshippedOrder(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, ann, bob := newParcelSale(shop), shop.SignUp("ann@example.com"), shop.SignUp("bob@example.com")
		first, second, third := buyItem(ann, sale, 0), buyItem(ann, sale, 1), buyItem(ann, sale, 2)
		wantFee := func(what string, answer *testkit.Answer, fee int) {
			t.Helper()
			stored := testkit.Read[struct{ Shipping, Total int }](shop.Admin.Get(answer.Order().AdminPath()))
			testkit.Equal(t, what, []int{answer.Order().Total, stored.Total, stored.Shipping}, []int{testkit.SalePrice + fee, testkit.SalePrice + fee, fee})
		}
		home, away := JSON{"line1": "1 High Street"}, JSON{"line1": "2 Low Street"}

		wantFee("the first order", ann.Checkout(first, home), parcelFee)
		wantFee("beside an unpaid order", ann.Checkout(second, home), parcelFee)
		shop.MarkPaid(first).Want(http.StatusOK)
		wantFee("the same address again, once that is paid", ann.Checkout(second, home), 0)
		wantFee("another address", ann.Checkout(second, away), parcelFee)
		wantFee("another spelling", ann.Checkout(second, JSON{"line1": "1  HIGH street", "phone": "123"}), 0)
		wantFee("another shopper", bob.Checkout(buyItem(bob, sale, 0), home), parcelFee)
		wantText(t, string(ann.Get("/account/address?sale_id="+sale.ID).Body), `"joins":"`+first.ID+`"`, "1 High Street")

		ann.Pay(second, "bank_transfer").Want(http.StatusCreated)
		wantFee("another address after a payment has started", ann.Checkout(second, away), 0)
		shop.MarkPaid(second).Want(http.StatusOK)
		shop.Admin.Post(first.AdminPath()+"/ship", JSON{"tracking_number": "1Z01"}).Want(http.StatusOK)
		testkit.Equal(t, "the order that moved away", shop.Order(second).Status, "paid")
		wantFee("beside a shipped order", ann.Checkout(third, home), parcelFee)
	}, testkit.WithBank())
}

func TestAParcelShipsAsOneAndARefundKeepsItsFee(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	sale, ann := newParcelSale(shop), shop.SignUp("ann@example.com")
	var orders []testkit.Order
	for i := range 4 {
		orders = append(orders, ann.PayByBank(buyItem(ann, sale, i), nil))
	}
	first, second, third, fourth := orders[0], orders[1], orders[2], orders[3]
	numbers := func() (all []string) {
		for _, order := range orders {
			all = append(all, cmp.Or(shop.Order(order).Shipment, &testkit.Shipment{}).TrackingNumber)
		}
		return all
	}

	refunded := confirmLastRefund(shop, requestRefund(shop, first, JSON{}).Order())
	testkit.Equal(t, "the default refund", []any{refunded.Status, refunded.Refunds[0].Amount}, []any{"refunded", testkit.SalePrice})
	requestRefund(shop, first, JSON{}).Want(http.StatusConflict)
	wantNone(t, "the audit", shop.Run("audit"), "breach:", first.ID)
	exported := workbookRows(t, string(shop.Admin.Get("/admin/exports/orders?format=xlsx").Body))
	wantCells(t, exported[first.ID], map[string]string{"parcel": ""})
	wantCells(t, exported[fourth.ID], map[string]string{"parcel": second.ID})

	type row struct {
		OrderID       string `json:"order_id"`
		Outcome, With string
	}
	table := []byte("order_id,tracking_number\n" + second.ID + ",A\n" + third.ID + ",\n" + fourth.ID + ",B")
	preview := shop.Admin.With("Content-Type", "application/octet-stream").Post("/admin/shipment-previews", table)
	testkit.Equal(t, "the preview", testkit.Read[testkit.List[row]](preview).Data,
		[]row{{second.ID, "ships", ""}, {fourth.ID, "ships", ""}, {third.ID, "ships", second.ID}})
	rows := []JSON{{"order_id": second.ID, "tracking_number": "A"}, {"order_id": fourth.ID, "tracking_number": "B"}}
	shop.Admin.Post("/admin/shipments", JSON{"shipments": rows}).Want(http.StatusOK)
	testkit.Equal(t, "after the list", numbers(), []string{"", "A", "A", "B"})
	shop.Admin.Post(third.AdminPath()+"/ship", JSON{"tracking_number": "C"}).Want(http.StatusOK)
	testkit.Equal(t, "after a correction", numbers(), []string{"", "C", "C", "B"})
	shop.Admin.Post(third.AdminPath()+"/ship", JSON{"tracking_number": "D", "alone": true}).Want(http.StatusOK)
	testkit.Equal(t, "after a correction of one", numbers(), []string{"", "C", "D", "B"})

	for _, order := range orders[1:] {
		requestRefund(shop, order, JSON{}).Want(http.StatusCreated)
	}
	testkit.Equal(t, "the fee, once no order needs it", requestRefund(shop, first, JSON{}).Order().Refunds[1].Amount, parcelFee)
}

func TestAShopperSavesAnAddress(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		ann := shop.SignUp("ann@example.com")
		known := func() string { return string(ann.Get("/account/address").Want(http.StatusOK).Body) }
		ann.Put("/account/address", testkit.AddressRequest(JSON{"line1": ""})).Invalid("line1")
		for _, street := range []string{"Old Lane", "New Lane"} {
			ann.Put("/account/address", testkit.AddressRequest(JSON{"line1": street})).Want(http.StatusOK)
		}
		wantText(t, known(), "New Lane", `"saved":true`)
		wantText(t, string(ann.Get("/account/export").Body), "New Lane")
		wantNone(t, "another shopper's address", string(shop.Shopper().Get("/account/address").Body), "Lane")
		ann.Delete("/account/address").Want(http.StatusNoContent)
		wantText(t, known(), `"address":null`)

		ann.Put("/account/address", testkit.AddressRequest(nil)).Want(http.StatusOK)
		ann.Post("/account/deletion", JSON{"password": testkit.Password}).Want(http.StatusNoContent)
		testkit.Equal(t, "addresses after the erasure", shop.Number("SELECT COUNT(*) FROM saved_addresses"), 0)
	})
}

func TestBrowserSavesAnAddressAndJoinsAParcel(t *testing.T) {
	t.Parallel()
	d := newDesk(t, testkit.WithBank())
	shop := d.shop
	sale := newParcelSale(shop)
	shopper := shop.Guest.Holding(shop.Guest.SignIn(browserEmail, ""))

	d.Visit("/account")
	d.Click("Save your address")
	typeAddress(d.Browser)
	d.Type("Postcode", "10115\n")
	d.See("Your address is saved.")
	d.Look("account-address")

	first, second := buyItem(shopper, sale, 0), buyItem(shopper, sale, 1)
	d.Visit(first.Path())
	d.Click("Continue to payment")
	d.See("Change address")
	shop.MarkPaid(first).Want(http.StatusOK)
	d.Visit(second.Path())
	d.See("both travel in one parcel")
	d.Click("Continue to payment")
	d.See("shares a parcel with " + first.ID + ". You save $4.50 on shipping.")
	d.Look("order-joined")
	testkit.Equal(t, "the total", shop.MarkPaid(second).Order().Total, testkit.SalePrice)

	d.Visit(first.AdminPath())
	d.Click("Refund")
	testkit.Equal(t, "the suggested refund", d.Value("Amount (USD)"), "19.99")
	d.answer("Go back")
	d.Click("Ship")
	d.See("Also " + second.ID)
	d.Look("console-ship-parcel")
	d.Type("Tracking number", "1Z01\n")
	d.seeState("Shipped")
	testkit.Equal(t, "the joined order", shop.Order(second).Status, "shipped")
	d.Visit("/admin/orders")
	d.See("Parcel " + first.ID + " · 2 orders")
	d.Look("console-orders-parcel")
}
