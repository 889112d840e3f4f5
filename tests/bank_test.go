package tests

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func TestABankTransferHasItsOwnHoldAndIsPaidOnce(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shopper := shop.NewSale(Plan{}), shop.Shopper()
		order := shopper.Buy(sale, nil).Order()
		shopper.Pay(order, "bank_transfer").Refused("invalid_state")
		shopper.Checkout(order, nil).Want(http.StatusOK)

		payment := testkit.Read[testkit.Payment](shopper.Pay(order, "bank_transfer"))

		testkit.Equal(t, "the payment", payment, testkit.Payment{
			ID: payment.ID, Method: "bank_transfer", Status: "open", Amount: testkit.SalePrice, Currency: "USD",
			Reference: order.ID, Instructions: testkit.BankInstructions,
		})
		expiry := shop.Order(order).ExpiresAt
		testkit.Equal(t, "the hold", expiry.Sub(order.CreatedAt).Round(time.Hour), 48*time.Hour)
		testkit.Equal(t, "pressing again", testkit.Read[testkit.Payment](shopper.On(1).Pay(order, "bank_transfer")), payment)
		testkit.Equal(t, "the hold after pressing again", shop.Order(order).ExpiresAt, expiry)

		marks := testkit.Crowd(10, func(i int) *testkit.Answer { return shop.Admin.On(i).Post(order.AdminPath()+"/mark-paid", nil) })

		testkit.Equal(t, "answers", marks.Tally(), Tally{testkit.OK: 10})
		payment.Status, payment.Applied = "paid", true
		testkit.Equal(t, "payments", shopper.Get(order.Path()).Order().Payments, []testkit.Payment{payment})
		testkit.Equal(t, "timeline", shop.Timeline(order),
			[]string{"order.held", "order.addressed", "payment.started", "order.extended", "payment.received", "order.paid"})
		shopper.Cancel(order).Refused("invalid_state")
		shopper.Checkout(order, nil).Refused("invalid_state")
		shopper.Pay(order, "bank_transfer").Refused("invalid_state")
	}, testkit.WithBank(), testkit.Setting("SECKILL_BANK_HOLD", "48h"), testkit.Instances(2))
}

func TestALateTransferBuysTheUnitOrGoesBack(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shoppers := shop.Shoppers(2)
		for _, c := range []struct {
			name      string
			stock     int
			meanwhile func(testkit.Sale)
			status    string
			left      int
		}{
			{"the unit is free", 1, func(testkit.Sale) {}, "paid", 0},
			{"the unit is sold", 1, func(sale testkit.Sale) { awaitPurchase(t, shoppers[1], sale) }, "refund_due", 0},
			{"the shopper ordered again", 2, func(sale testkit.Sale) { awaitPurchase(t, shoppers[0], sale) }, "refund_due", 1},
			{"the sale is closed", 1, func(sale testkit.Sale) { shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK) }, "refund_due", 0},
		} {
			sale := shop.NewSale(Plan{Stock: []int{c.stock}})
			order := startTransfer(shoppers[0], sale)
			shop.Lapse(sale)
			shop.AwaitStatus(order, "expired")
			c.meanwhile(sale)

			shop.MarkPaid(order).Want(http.StatusOK)
			order = shop.MarkPaid(order).Order()

			testkit.Equal(t, c.name+": status", order.Status, c.status)
			testkit.Equal(t, c.name+": units left", shop.Left(sale), c.left)
			if c.status == "paid" {
				testkit.Equal(t, c.name+": refunds", len(order.Refunds), 0)
				continue
			}
			testkit.Equal(t, c.name+": refunds", refundSummary(order), []string{"1999 late_payment pending"})
			testkit.Equal(t, c.name+": once confirmed", confirmLastRefund(shop, order).Status, "refunded")
		}
	}, testkit.WithBank(), manyOrders())
}

func TestATransferForACancelledOrderGoesBack(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{})
		order := startTransfer(shop.Shopper(), sale)
		for range 2 {
			testkit.Equal(t, "cancelled by staff", shop.Admin.Post(order.AdminPath()+"/cancel", nil).Order().Status, "cancelled")
		}

		testkit.Equal(t, "status", shop.MarkPaid(order).Order().Status, "refund_due")
		testkit.Equal(t, "units left", shop.Left(sale), 10)
	}, testkit.WithBank())
}

func TestTransfersThatArriveAsTheHoldsLapseKeepTheirUnits(t *testing.T) {
	t.Parallel()
	const units = 30
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Stock: []int{units}, Rules: JSON{"hold_seconds": 1}})
		orders := rush(shop.Shoppers(units), sale).Orders()
		testkit.Eventually(t, "the holds are due", func() bool { return time.Now().After(orders[0].ExpiresAt) })

		patientCrowd(units, func(i int) *testkit.Answer { return shop.Admin.On(i).Post(orders[i].AdminPath()+"/mark-paid", nil) })

		testkit.Equal(t, "paid orders", orderIDs(findOrders(shop, "status=paid")), orderIDs(orders))
		testkit.Equal(t, "units left", shop.Left(sale), 0)
	}, testkit.WithBank(), testkit.Instances(2))
}

func TestOnlyAWholeTransferPaysAnOrder(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{})
		for _, c := range []struct {
			name    string
			amounts []int
			status  string
			refunds []string
		}{
			{"short", []int{1000, 1000}, "held", []string{"1000 wrong_amount pending"}},
			{"topped up", []int{1000, 1999}, "paid", []string{"1000 wrong_amount replaced"}},
			{"too much", []int{2500, 2500}, "paid", []string{"501 wrong_amount pending"}},
		} {
			order := startTransfer(shop.Shopper(), sale)
			shop.Admin.Post(order.AdminPath()+"/mark-paid", JSON{"amount": 0}).Invalid("amount")
			for _, amount := range c.amounts {
				order = shop.Admin.Post(order.AdminPath()+"/mark-paid", JSON{"amount": amount}).Order()
			}
			testkit.Equal(t, c.name+": status", order.Status, c.status)
			testkit.Equal(t, c.name+": refunds", refundSummary(order), c.refunds)
		}
		shop.Lapse(sale)
		testkit.Eventually(t, "the short order's unit is back", func() bool { return shop.Left(sale) == 8 })
		testkit.Equal(t, "orders that are owed their money", len(findOrders(shop, "status=refund_due")), 1)
	}, testkit.WithBank())
}

func TestASaleOffersATransferOnlyIfThatCannotLockItsUnits(t *testing.T) {
	t.Parallel()
	type offer struct {
		PaymentMethods []string `json:"payment_methods"`
	}
	s, both := startStripeShop(t, testkit.Embedded, testkit.WithBank(), testkit.Setting("SECKILL_BANK_HOLD", "2h")), []string{"stripe", "bank_transfer"}
	for _, c := range []struct {
		rules JSON
		want  []string
	}{
		{JSON{}, []string{"stripe"}},
		{JSON{"hold_seconds": 7200}, both},
		{JSON{"payment_methods": both}, both},
		{JSON{"payment_methods": []string{"bank_transfer"}}, []string{"bank_transfer"}},
	} {
		sale, shopper := s.NewSale(Plan{Rules: c.rules}), s.Shopper()
		testkit.Equal(t, "the sale's methods", testkit.Read[offer](s.Guest.Get(sale.Path())).PaymentMethods, c.want)
		order := addressedOrder(shopper, sale)
		for _, method := range both {
			if answer := shopper.Pay(order, method); slices.Contains(c.want, method) {
				answer.Want(http.StatusCreated)
			} else {
				answer.Invalid("method")
			}
		}
	}
	s.Admin.Patch(s.NewSale(Plan{}).AdminPath(), JSON{"payment_methods": []string{"cheque"}}).Invalid("payment_methods[0]")
}

// startTransfer buys a unit and asks how to pay for it by bank.
func startTransfer(shopper *testkit.Client, sale testkit.Sale) testkit.Order {
	order := addressedOrder(shopper, sale)
	shopper.Pay(order, "bank_transfer").Want(http.StatusCreated)
	return order
}

// buyByBank buys a unit and has it marked paid.
func buyByBank(shopper *testkit.Client, sale testkit.Sale) testkit.Order {
	return shopper.PayByBank(shopper.Buy(sale, nil).Order(), nil)
}
