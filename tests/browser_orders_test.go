package tests

import (
	"maps"
	"net/http"
	"slices"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
	"seckill/internal/testkit/fakestripe"
)

func TestBrowserTakesAnOrderFromHeldToRestocked(t *testing.T) {
	t.Parallel()
	d := newDesk(t, testkit.WithBank())
	shop := d.shop
	sale := shop.NewSale(Plan{Title: markupName, Stock: []int{2}})
	order, unwanted := shop.Shopper().Buy(sale, nil).Order(), shop.Shopper().Buy(sale, nil).Order()

	d.Visit(unwanted.AdminPath())
	d.decline("Cancel order")
	d.decline("Mark paid")
	testkit.Equal(t, "status after two refusals", shop.Order(unwanted).Status, "held")
	d.Click("Cancel order")
	d.answer("Yes, cancel it")
	testkit.Equal(t, "status", shop.Order(unwanted).Status, "cancelled")

	d.Visit(order.AdminPath())
	d.See(markupName)
	d.Click("Extend hold")
	d.answer("Give more time")
	d.See("Hold extended")
	testkit.Equal(t, "the extension", shop.Order(order).ExpiresAt.Sub(order.ExpiresAt), 30*time.Minute)

	d.Click("Add an address")
	d.Choose("Country", "Germany")
	for label, text := range map[string]string{"Full name": `<b>"王"</b>`, "Street address": "Ring 1", "Town or city": "Berlin", "Email": "buyer@example.com"} {
		d.Type(label, text)
	}
	d.Click("Save the address")
	d.seeFault("Postcode", "required")
	d.Type("Postcode", "10115\n")
	d.See(`<b>"王"</b>`)
	testkit.Equal(t, "postcode", shop.Order(order).Address.Postcode, "10115")

	d.Click("Mark paid")
	d.answer("Yes, it has arrived")
	d.Click("Ship")
	d.Type("Carrier", "DHL")
	d.Type("Tracking number", "001\n")
	d.Click("Correct the tracking")
	d.Type("Tracking number", "002\n")
	d.seeFigure("Tracking number", "002")
	testkit.Equal(t, "shipment", *shop.Order(order).Shipment, testkit.Shipment{Carrier: "DHL", TrackingNumber: "002"})

	d.decline("Refund")
	testkit.Equal(t, "refunds after a refusal", len(shop.Order(order).Refunds), 0)
	d.Click("Refund")
	d.Type("Amount (USD)", "20\n")
	d.seeFault("Amount (USD)", "$19.99")
	d.Type("Amount (USD)", "4,99\n")
	d.decline("Confirm")
	testkit.Equal(t, "the refund after a refusal", shop.Order(order).Refunds[0].Status, "pending")
	d.Look("console-order")
	d.Click("Confirm")
	d.answer("Yes, I have sent it")
	d.See("Refund succeeded")
	testkit.Equal(t, "the part refunded", shop.Order(order).Refunds[0].Amount, 499)

	d.Click("Refund")
	testkit.Equal(t, "the rest", d.Value("Amount (USD)"), "15.00")
	d.answer("Yes, refund")
	d.seeState("Refund due")
	d.decline("Restock")
	testkit.Equal(t, "units left without a restock", shop.Left(sale), 1)
	d.Click("Restock")
	d.answer("Yes, restock")
	d.See("Units back in stock")
	testkit.Equal(t, "units left", shop.Left(sale), 2)

	d.keepAnOwner()
	d.seeNoChanges(order.AdminPath(), "Timeline")
}

func TestBrowserRestocksAFreeOrder(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	sale := newFreeSale(d.shop)
	d.Visit(sale.Path())
	order := checkOutInBrowser(d.Browser, d.shop, sale)
	typeAddress(d.Browser)
	d.Type("Postcode", "10115")
	d.Click("Confirm free order")
	d.See("nothing to pay")

	d.Visit(order.AdminPath())
	d.Click("Restock")
	d.answer("Yes, restock")
	d.See("The units are back in stock.")
	testkit.Equal(t, "units left", d.shop.Left(sale), 1)
	d.Visit(order.Path())
	d.See("Your order is cancelled")
}

func TestBrowserShowsARefundedOrderThatKeepsItsUnits(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	sale := shop.NewSale(Plan{})
	order := buyByBank(shop.SignUp(browserEmail), sale)
	refunded := confirmLastRefund(shop, requestRefund(shop, order, JSON{"restock": false, "reason": "<b>Lost</b> on the way."}).Order())
	testkit.Equal(t, "status", refunded.Status, "refunded")

	b := browser.Open(t, shop.URL)
	b.Visit("/sign-in?next=" + sale.Path())
	typeCredentials(b, testkit.Password)
	b.See("You already have an order in this sale")
	b.Visit(order.Path())
	b.See("<b>Lost</b> on the way.")
	b.Look("order-with-reason")
}

func TestBrowserFindsExportsAndShipsOrders(t *testing.T) {
	t.Parallel()
	d := newDesk(t, testkit.WithBank())
	shop := d.shop
	sale := shop.NewSale(Plan{Title: markupName})
	buyer, other := shop.SignUp("ada.buyer@example.com"), shop.Shopper()
	first, second := buyByBank(buyer, sale), buyByBank(other, sale)
	unpaid := shop.Shopper().Buy(sale, nil).Order()
	seeOnly := func(order testkit.Order) {
		d.Await(`[...document.querySelectorAll("tbody a")].map((e) => e.innerText).join() === "` + order.ID + `"`)
	}

	d.Visit("/admin/orders?sale_id=" + sale.ID)
	d.See("1 × " + markupName)
	d.Look("console-orders")
	exported := workbookRows(t, d.Download("Export", "orders.xlsx"))
	for _, order := range []testkit.Order{first, second, unpaid} {
		wantCells(t, exported[order.ID], map[string]string{"product": markupName})
	}
	d.Type("Name, address, email or number", "ada.buyer@example.com\n")
	seeOnly(first)
	d.Choose("Status", "Held")
	d.Click("Search")
	d.See("No order matches.")
	d.Visit("/admin/orders?status=held")
	seeOnly(unpaid)
	testkit.Equal(t, "orders in the list's export", len(workbookRows(t, d.Download("Export", "orders.xlsx"))), 1)
	d.Click(unpaid.ID)
	d.See("Timeline")
	d.Await(`document.querySelector("a.back").search === "?status=held"`)
	d.Visit("/admin/orders")

	d.Click("Ship many")
	d.Type("Carrier", "UPS")
	d.Type("Orders and tracking numbers", first.ID+", 1Z 01\n"+unpaid.ID+",1Z02\n\n"+second.ID+" 1Z03")
	d.Click("Preview")
	d.See("Refused: 1. Ships: 2.")
	d.Look("console-ship-many")
	testkit.Equal(t, "status during the preview", shop.Order(first).Status, "paid")
	d.Click("Mark shipped")
	d.See("Done: 2 of 2.")
	testkit.Equal(t, "first parcel", *shop.Order(first).Shipment, testkit.Shipment{Carrier: "UPS", TrackingNumber: "1Z 01"})
	testkit.Equal(t, "second parcel", shop.Order(second).Shipment.TrackingNumber, "1Z03")

	d.keepAnOwner()
	d.seeNoChanges("/admin/orders", unpaid.ID, "Search")
	d.seeNoChanges(unpaid.AdminPath(), "Timeline")
}

func TestBrowserSendsAFailedRefundAgain(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := startStripeShop(t, testkit.Embedded, box.Option())
	d := openDesk(t, shop.Shop, box, shop.URL)
	paid := shop.paidBill()
	sale := testkit.Sale{ID: paid.SaleID}
	left := shop.Left(sale)

	shop.stripe.Spoil(fakestripe.CreateRefund, fakestripe.Reject)
	d.Visit(paid.AdminPath())
	d.Click("Refund")
	d.Click("Put the units back in stock")
	d.answer("Yes, refund")
	shop.settle(paid, "refund_due", "1999 staff failed")
	testkit.Equal(t, "units left", shop.Left(sale), left+1)

	d.See("This request is not allowed.")
	d.Look("console-refund-failed")
	d.Click("Send again")
	shop.settle(paid, "refunded", "1999 staff replaced", "1999 staff succeeded")
}

func TestBrowserActsOnTickedOrdersAndWordsOutcomesTruly(t *testing.T) {
	t.Parallel()
	d := newDesk(t, testkit.WithBank())
	shop := d.shop
	sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(4)
	first, second := buyByBank(shoppers[0], sale), buyByBank(shoppers[1], sale)
	held, late := shoppers[2].Buy(sale, nil).Order(), shoppers[3].Buy(sale, nil).Order()

	d.Visit(late.AdminPath())
	d.Click("Mark paid")
	d.See("Has the money arrived?")
	shoppers[3].Cancel(late).Want(http.StatusOK)
	d.answer("Yes, it has arrived")
	d.See("it has not paid the order. You owe the shopper $19.99.")

	d.Visit(second.AdminPath())
	d.Click("Refund")
	d.Click("Put the units back in stock")
	d.Type("Amount (USD)", "5\n")
	d.See("the shop keeps $14.99")
	d.See("Tick this, or refund more.")
	d.Look("console-refund")
	d.answer("Go back")

	d.Visit("/admin/orders")
	d.Click("Tick all that match")
	d.Look("console-orders-ticked")
	d.Click("Refund ticked")
	d.See("$39.98 goes back")
	d.Type("Reason for the shopper", "The batch is faulty.")
	d.Click("Yes, refund 2 orders")
	d.See("Done: 2 of 2.")
	d.Look("console-progress")
	testkit.Equal(t, "statuses", []string{shop.Order(first).Status, shop.Order(second).Status, shop.Order(held).Status},
		[]string{"refund_due", "refund_due", "held"})

	d.Visit(first.AdminPath())
	d.Click("Add a note")
	d.Type("Note", "Phoned on Monday.")
	d.Click("Save the note")
	d.See("Staff only")
	d.See("The batch is faulty.")
	d.Look("console-order-notes")

	swapFilterCancelAndBlock(t, d)
}

func swapFilterCancelAndBlock(t *testing.T, d desk) {
	shop := d.shop
	sale := shop.NewSale(Plan{Stock: []int{5, 5}})
	small := itemOf(sale, 0)
	ann, bob := shop.SignUp("ann@example.com"), shop.SignUp("bob@example.com")
	paid, held := ann.PayByBank(ann.Buy(sale, small).Order(), nil), bob.Buy(sale, small).Order()
	returned := shop.MarkPaid(shop.SignUp("cy@example.com").Buy(sale, small).Order()).Order()
	requestRefund(shop, returned, JSON{"amount": 500, "restock": true}).Want(http.StatusCreated)
	tick := func(order testkit.Order) {
		d.Await(`document.querySelector("[aria-label='Tick ` + order.ID + `']").click(), true`)
	}

	d.Visit(sale.AdminPath() + "/report")
	d.seeFigure("Still to refund", "$5.00")
	d.seeFigure("Owed for returns", "$14.99")

	d.Visit(paid.AdminPath())
	d.Click("Swap variant")
	d.Choose("New variant", "Size 2")
	d.answer("Yes, swap it")
	d.See("Variant swapped")
	testkit.Equal(t, "the new variant", shop.Order(paid).VariantID, sale.Items[1].VariantID)

	shop.Admin.Post(paid.AdminPath()+"/ship", JSON{"tracking_number": "1Z01"}).Want(http.StatusOK)
	d.box.Await("shopper@example.com", "has shipped")
	shop.Admin.Put(paid.AdminPath()+"/address", testkit.AddressRequest(JSON{"email": "mended@example.com"})).Want(http.StatusOK)
	d.Click("Send a mail again")
	d.See("It goes to mended@example.com.")
	d.answer("Send it")
	wantText(t, d.box.Await("mended@example.com", "has shipped").Body, "1Z01")

	d.Visit("/admin/orders")
	// No time zone puts an order more than a day from its date in UTC.
	search := func(from, to int) {
		d.See("Placed until")
		setClockTime(d.Browser, "created_from", paid.CreatedAt.AddDate(0, 0, from).Format(time.DateOnly))
		setClockTime(d.Browser, "created_to", paid.CreatedAt.AddDate(0, 0, to).Format(time.DateOnly))
		d.Click("Search")
	}
	search(2, 3)
	d.See("No order matches.")
	search(2, -2)
	d.See("“Placed until” must not be before “Placed from”.")
	search(-2, 2)
	d.See("Owed for return")

	tick(paid)
	tick(held)
	d.See("2 ticked")
	exported := workbookRows(t, d.Download("Export ticked", "orders.xlsx"))
	testkit.Equal(t, "the ticked export", slices.Sorted(maps.Keys(exported)), slices.Sorted(slices.Values([]string{paid.ID, held.ID})))
	d.Click("Cancel ticked")
	d.See("1 order will be left out")
	d.Click("Yes, cancel 1 order")
	d.See("Done: 1 of 1.")
	d.answer("Close")
	d.Await(`document.querySelector("tbody").innerText.includes("Cancelled")`)
	testkit.Equal(t, "statuses", []string{shop.Order(paid).Status, shop.Order(held).Status}, []string{"shipped", "cancelled"})

	tick(held)
	d.Click("Block their shoppers")
	d.Click("Yes, block 1 shopper")
	d.See("Done: 1 of 1.")
	bob.Await("/account", "unauthenticated")
	ann.Get("/orders").Want(http.StatusOK)
}
