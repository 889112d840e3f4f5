package tests

import (
	"net/http"
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
	"seckill/internal/testkit/fakestripe"
)

func newStripeDesk(t *testing.T, opts ...testkit.Option) (desk, stripeShop) {
	t.Helper()
	box := testkit.NewMailbox(t)
	shop := startStripeShop(t, testkit.Embedded, append(opts, box.Option())...)
	return openDesk(t, shop.Shop, box, shop.URL), shop
}

func (d desk) seeAttentionCount(count string) {
	d.t.Helper()
	d.Await(`document.querySelector("nav .count").innerText === "` + count + `"`)
}

func TestBrowserWaitsWhileAPaymentIsConfirmed(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded, testkit.WithBank())
	shopper := shop.SignUp(browserEmail)
	b := browser.Open(t, shop.URL)
	const confirming = "We’re checking whether your payment went through"
	// lapse ends the time to pay while Stripe has no room for questions.
	lapse := func(sale testkit.Sale) {
		shop.stripe.Throttle(1)
		shop.Lapse(sale)
	}

	sale := shop.NewSale(Plan{})
	paid := shop.openBill(shopper, sale)
	b.Visit("/sign-in?next=" + paid.Path())
	typeCredentials(b, testkit.Password)
	b.See("Pay $19.99 with Stripe")
	wantNone(t, "a short hold's ways to pay", b.Await("document.body.innerText"), "transfer")
	lapse(sale)
	shop.pay(paid)
	b.See(confirming)
	wantNone(t, "a confirming order", b.Await("document.body.innerText"), "expired", "ran out", "is over", "with Stripe", "Cancel order")
	b.Look("order-confirming")
	b.Visit("/orders")
	b.See("Confirming")
	shop.stripe.Recover()
	b.See("Paid")

	sale = shop.NewSale(Plan{})
	unpaid := shop.openBill(shopper, sale)
	b.Visit(sale.Path())
	b.See("Hold ends in")
	lapse(sale)
	b.See(confirming)
	b.Look("sale-confirming")
	b.SetLanguage("zh-CN")
	b.Visit(unpaid.Path())
	b.See("正在确认您是否已付款")
	shop.stripe.Recover()
	b.See("订单已超过保留时间")
}

func TestBrowserShowsStaffAnOrderThatIsBeingConfirmed(t *testing.T) {
	t.Parallel()
	d, shop := newStripeDesk(t)
	sale := shop.NewSale(Plan{})
	b := shop.openBill(shop.Shopper(), sale)
	shop.stripe.Throttle(1)
	shop.Lapse(sale)
	testkit.Eventually(t, "the hold waits", func() bool { return shop.countEvents(b, "order.confirming") == 1 })
	d.Visit(b.AdminPath())
	d.seeState("Confirming")
	d.See("Time up, asking the provider")
	shop.stripe.Recover()
	d.seeState("Expired")
}

func TestBrowserChoosesASalesWaysToPay(t *testing.T) {
	t.Parallel()
	d, shop := newStripeDesk(t, testkit.WithBank())
	sale := shop.NewSale(Plan{})
	type ways struct {
		Offered []string `json:"payment_methods"`
		Chosen  []string `json:"chosen_payment_methods"`
	}
	save := func() ways {
		d.Click("Save changes")
		d.See("Saved.")
		defer d.Reload()
		return testkit.Read[ways](shop.Admin.Get(sale.AdminPath()))
	}

	d.Visit(sale.AdminPath() + "/edit")
	d.See("shoppers get: Stripe.")
	d.See("Lengthens a shorter hold to 72 hours")
	d.Look("console-sale-methods")
	d.Type("Time to pay", "4320")
	d.See("shoppers get: Stripe and Bank transfer.")
	testkit.Equal(t, "the default with a long hold", save(), ways{[]string{"stripe", "bank_transfer"}, []string{}})
	d.Click("Bank transfer")
	d.See("Shoppers get: Bank transfer.")
	testkit.Equal(t, "a choice", save(), ways{[]string{"bank_transfer"}, []string{"bank_transfer"}})
	d.Click("Bank transfer")
	testkit.Equal(t, "chosen once the tick is gone", save().Chosen, []string{})
}

func TestBrowserRecordsAShortTransferAndTakesUnitsBack(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	shop := d.shop
	sale := shop.NewSale(Plan{Stock: []int{3}, Rules: JSON{"max_quantity": 3, "shipping_fee": 450}})
	d.Visit(sale.Path())
	d.Type("Quantity", "3")
	order := checkOutInBrowser(d.Browser, shop, sale)

	d.Visit(order.AdminPath())
	d.Click("Mark paid")
	d.Type("Amount that arrived (USD)", "60")
	d.See("This is $4.47 short")
	d.Look("console-mark-paid")
	d.answer("Yes, it has arrived")
	d.See("Short")
	d.seeState("Held")
	d.seeAttentionCount("1")
	d.Click("Mark paid")
	d.See("with the $60.00 that came before")
	d.answer("Yes, it has arrived")
	d.seeState("Paid")

	d.Click("Refund")
	d.Click("Put the units back in stock")
	d.Type("Units that came back", "4\n")
	d.seeFault("Units that came back", "from 1 to 3")
	d.Type("Units that came back", "1")
	testkit.Equal(t, "the price of one unit", d.Value("Amount (USD)"), "19.99")
	d.answer("Yes, refund")
	d.seeFigure("Units returned", "1 of 3")
	testkit.Equal(t, "units left", shop.Left(sale), 1)
	d.Visit(order.Path())
	d.See("Of these, returned\n1")
	d.See("Units returned: 1.")
	d.Look("order-returned")

	d.Visit(order.AdminPath())
	d.Click("Refund")
	d.Click("Put the units back in stock")
	d.Click("Leave out the shipping ($4.50)")
	d.Look("console-refund")
	d.answer("Yes, refund")
	d.seeState("Refund due")
	testkit.Equal(t, "refunds", refundSummary(shop.Order(order)), []string{"6000 wrong_amount replaced", "1999 staff pending", "3998 staff pending"})
	testkit.Equal(t, "units left at the end", shop.Left(sale), 3)
}

func TestBrowserShipsOrRestocksAfterALostDispute(t *testing.T) {
	t.Parallel()
	d, shop := newStripeDesk(t)
	shipped, kept := shop.paidBill(), shop.paidBill()
	shop.stripe.DisputeAgain(shipped.session, "won", 999)
	shop.stripe.DisputeAgain(shipped.session, "lost", 1000)
	shop.stripe.Dispute(kept.session, "lost")
	shop.deliver(shop.stripe.TakeEvents()...)

	d.Click("Attention")
	d.seeAttentionCount("2")
	d.Click(shipped.ID)
	d.See("Won\t$9.99")
	d.See("Lost\t$10.00")
	d.Look("console-disputes")
	d.decline("Ship")
	d.Click("Ship")
	d.Click("Yes, ship anyway")
	d.Type("Tracking number", "001\n")
	d.seeState("Shipped")
	d.Visit("/admin/sales/" + shipped.SaleID + "/report")
	d.seeFigure("Charged back in tests", "$10.00")
	d.seeFigure("Paid in tests", "$9.99")
	d.seeFigure("Paid", "$0.00")
	d.Look("console-report-tests")

	d.Visit(kept.AdminPath())
	d.seeAttentionCount("1")
	d.Click("Restock")
	d.answer("Yes, restock")
	d.seeAttentionCount("")
	testkit.Equal(t, "refunds of money that the bank took", len(shop.Order(kept.Order).Refunds), 0)
}

func TestBrowserSettlesWhatNeedsAPerson(t *testing.T) {
	t.Parallel()
	d, shop := newStripeDesk(t, allowPrivateWebhooks())
	d.Click("Attention")
	d.See("Nothing needs you now.")

	_, status := addFailingWebhook(t, shop.Shop)
	unchecked := shop.openBill(shop.Shopper(), shop.NewSale(Plan{}))
	show := shop.stripe.Hide(unchecked.session)
	failed := shop.paidBill()
	shop.stripe.Spoil(fakestripe.CreateRefund, fakestripe.Reject)
	requestRefund(shop.Shop, failed.Order, JSON{}).Want(http.StatusCreated)
	owed := shop.MarkPaid(addressedOrder(shop.Shopper(), shop.NewSale(Plan{}))).Order()
	requestRefund(shop.Shop, owed, JSON{}).Want(http.StatusCreated)
	parkMail(t, shop.Shop)
	shop.Exec("UPDATE mails SET subject = ?", markupName)
	d.seeAttentionCount("5")
	d.See(markupName)
	d.LookInTheDark("console-attention")

	d.clickInRow(testkit.RefusedRecipient, "Discard")
	d.answer("Yes, discard")
	d.seeAttentionCount("4")
	d.clickInRow(failed.ID, "Send again")
	d.seeAttentionCount("3")
	show()
	d.clickInRow(unchecked.ID, "Check again")
	d.seeAttentionCount("2")
	status.Store(http.StatusGone)
	// A routine attempt may come first, and take the button away.
	d.Await(`[...document.querySelectorAll("button")].find((e) => e.innerText === "Try now")?.click(), true`)
	d.See("answered that it is gone")
	status.Store(http.StatusOK)
	d.Click("Turn on")
	d.seeAttentionCount("1")
	d.clickInRow(owed.ID, "Confirm")
	d.answer("Yes, I have sent it")
	shop.AwaitStatus(owed, "refunded")
	d.See("Nothing needs you now.")

	requestRefund(shop.Shop, shop.MarkPaid(unchecked.Order).Order(), JSON{}).Want(http.StatusCreated)
	d.keepAnOwner()
	d.seeNoChanges("/admin/attention", "Refunds owed")
	d.seeAttentionCount("1")
}
