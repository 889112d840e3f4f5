package tests

import (
	"fmt"
	"net/http"
	"testing"

	"seckill/internal/testkit"
)

func TestAWholeRefundIsDueUntilConfirmedAndRestocksOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shopper := shop.NewSale(Plan{Rules: JSON{"shipping_fee": 500}}), shop.Shopper()

		order := requestRefund(shop, buyByBank(shopper, sale), nil).Order()

		testkit.Equal(t, "status", order.Status, "refund_due")
		testkit.Equal(t, "refunds", refundSummary(order), []string{"2499 staff pending"})
		shop.Admin.Post("/admin/refunds/"+order.Refunds[0].ID+"/retry", nil).Refused("invalid_state")
		for range 2 {
			order = confirmLastRefund(shop, order)
			testkit.Equal(t, "status once confirmed", order.Status, "refunded")
			testkit.Equal(t, "refunds once confirmed", refundSummary(order), []string{"2499 staff succeeded"})
		}
		testkit.Equal(t, "marking it paid again", shop.MarkPaid(order).Order().Status, "refunded")
		testkit.Equal(t, "units left", shop.Left(sale), 9)
		shopper.Buy(sale, nil).Refused("already_ordered")

		order = requestRefund(shop, order, JSON{"restock": true}).Order()

		testkit.Equal(t, "refunds after restocking", len(order.Refunds), 1)
		requestRefund(shop, order, JSON{"restock": true}).Refused("invalid_state")
		testkit.Equal(t, "units left after restocking", shop.Left(sale), 10)
		shopper.Buy(sale, nil).Want(http.StatusCreated)
	}, testkit.WithBank())
}

func TestPartialRefundsAddUpToWhatWasPaid(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
		order := buyByBank(shoppers[0], sale)

		order = confirmLastRefund(shop, requestRefund(shop, order, JSON{"amount": 500}).Order())

		testkit.Equal(t, "status after a part", order.Status, "paid")
		for _, amount := range []int{1500, -1, 0} {
			requestRefund(shop, order, JSON{"amount": amount}).Invalid("amount")
		}
		order = requestRefund(shop, order, nil).Order()
		testkit.Equal(t, "refunds", refundSummary(order), []string{"500 staff succeeded", "1499 staff pending"})
		testkit.Equal(t, "status after the rest", order.Status, "refund_due")
		requestRefund(shop, order, nil).Refused("invalid_state")
		requestRefund(shop, shoppers[1].Buy(sale, nil).Order(), nil).Refused("invalid_state")
	}, testkit.WithBank())
}

func TestRestockingEndsTheOrderAndReturnsItsUnits(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{3}, Rules: JSON{"max_quantity": 2}}), shop.Shoppers(2)
		pair := shoppers[0].PayByBank(shoppers[0].Buy(sale, JSON{"quantity": 2}).Order(), nil)
		single := buyByBank(shoppers[1], sale)
		shop.AwaitState(sale, "sold_out")

		pair = requestRefund(shop, pair, JSON{"amount": 1000, "restock": true}).Order()

		shop.AwaitState(sale, "open")
		testkit.Equal(t, "units left", shop.Left(sale), 2)
		testkit.Equal(t, "status", confirmLastRefund(shop, pair).Status, "refunded")

		shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
		requestRefund(shop, single, JSON{"restock": true}).Want(http.StatusCreated)

		testkit.Equal(t, "the variant's stock once the sale is closed", variantStock(shop, sale), testkit.SpareStock+3)
	}, testkit.WithBank())
}

func TestRefundsAtOnceNeverPayTwice(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		order := buyByBank(shop.Shopper(), shop.NewSale(Plan{}))
		path, keyed := order.AdminPath()+"/refunds", shop.Admin.WithKey("refund-1")

		retries := testkit.Crowd(10, func(i int) *testkit.Answer { return keyed.On(i).Post(path, JSON{"amount": 100}) })
		rivals := testkit.Crowd(10, func(i int) *testkit.Answer { return shop.Admin.On(i).Post(path, JSON{"amount": 1000}) })

		testkit.Equal(t, "with one key", retries.Tally(), Tally{testkit.Created: 10})
		testkit.Equal(t, "without a key", rivals.Tally(), Tally{testkit.Created: 1, "invalid_request": 9})
		keyed.Post(path, JSON{"amount": 200}).Refused("idempotency_key_reused")
		testkit.Equal(t, "refunds", refundSummary(shop.Order(order)), []string{"100 staff pending", "1000 staff pending"})
	}, testkit.WithBank(), testkit.Instances(2))
}

func requestRefund(shop *testkit.Shop, order testkit.Order, body JSON) *testkit.Answer {
	return shop.Admin.Post(order.AdminPath()+"/refunds", body)
}

func confirmLastRefund(shop *testkit.Shop, order testkit.Order) testkit.Order {
	return shop.Admin.Post("/admin/refunds/"+order.Refunds[len(order.Refunds)-1].ID+"/confirm", nil).Order()
}

// refundSummary gives the amount, reason and status of each refund.
func refundSummary(order testkit.Order) []string {
	var lines []string
	for _, refund := range order.Refunds {
		lines = append(lines, fmt.Sprint(refund.Amount, " ", refund.Reason, " ", refund.Status))
	}
	return lines
}

func TestAReturnCanBeOfSomeUnitsOrLessThePostage(t *testing.T) {
	t.Parallel()
	type parts struct {
		Status                              string
		Subtotal, Shipping, Total, Returned int
	}
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Rules: JSON{"max_quantity": 3, "shipping_fee": 495}})
		buyThree := func() testkit.Order {
			shopper := shop.Shopper()
			return shopper.PayByBank(shopper.Buy(sale, JSON{"quantity": 3}).Order(), nil)
		}
		some, all := buyThree(), buyThree()
		shop.Edit(sale, JSON{"shipping_fee": 900})

		path, keyed := some.AdminPath()+"/refunds", shop.Admin.WithKey("return-1")
		shop.Admin.Post(path, JSON{"restock_quantity": 4}).Invalid("restock_quantity")
		for range 2 {
			testkit.Equal(t, "after one unit", testkit.Read[parts](keyed.Post(path, JSON{"restock_quantity": 1})), parts{"paid", 5997, 495, 6492, 1})
		}
		keyed.Post(path, JSON{"amount": 1999}).Refused("idempotency_key_reused")
		testkit.Equal(t, "its refund", refundSummary(confirmLastRefund(shop, shop.Order(some))), []string{"1999 staff succeeded"})
		testkit.Equal(t, "units left", shop.Left(sale), 5)
		shop.Admin.Post(some.AdminPath()+"/ship", JSON{"tracking_number": "JD01"}).Want(http.StatusOK)

		all = confirmLastRefund(shop, requestRefund(shop, all, JSON{"amount": 5997, "restock": true}).Order())
		testkit.Equal(t, "a return less postage", all.Status, "refunded")
		testkit.Equal(t, "units left after it", shop.Left(sale), 8)
		wantNone(t, "the audit", shop.Run("audit"), "exception")

		requestRefund(shop, some, JSON{"restock": true}).Want(http.StatusCreated)
		testkit.Equal(t, "units left after the other two", shop.Left(sale), 10)
	}, testkit.WithBank(), testkit.MailToFiles())
}
