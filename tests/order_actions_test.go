package tests

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

// amended is what staff's actions show on an order.
type amended struct {
	Title, SKU  string
	VariantName string `json:"variant_name"`
	Messages    []struct{ Text string }
}

func TestStaffSwapAnOrdersVariant(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{2, 2, 1, 1}, Rules: JSON{"waitlist": true}}), shop.Shoppers(3)
		rename := func(i int, name string) {
			shop.Admin.Patch("/admin/variants/"+sale.Items[i].VariantID, JSON{"name": name, "sku": name}).Want(http.StatusOK)
		}
		shop.Edit(sale, JSON{"items": []JSON{{"variant_id": sale.Items[3].VariantID, "price": 1}}})
		buyer := shoppers[0].WithKey("first")
		order := shoppers[0].PayByBank(buyer.Buy(sale, itemOf(sale, 0)).Order(), nil)
		shoppers[1].Buy(sale, itemOf(sale, 2)).Want(http.StatusCreated)
		swap := func(i int) *testkit.Answer { return shop.Admin.Post(order.AdminPath()+"/swap", itemOf(sale, i)) }

		swap(3).Invalid("another price")
		swap(2).Refused("insufficient_stock")
		testkit.Equal(t, "joining the waitlist", shoppers[2].Post(sale.Path()+"/waitlist", itemOf(sale, 2)).Status/100, 2)
		swap(2).Refused("invalid_state")
		rename(1, "Large")
		before := len(shop.Timeline(order))
		swap(1).Want(http.StatusOK)
		swap(1).Want(http.StatusOK)
		rename(1, "Huge")
		shop.Admin.Patch("/admin/products/"+sale.Product.ID, JSON{"title": "Teapot"}).Want(http.StatusOK)

		testkit.Equal(t, "events", shop.Timeline(order)[before:], []string{"order.swapped"})
		testkit.Equal(t, "names", testkit.Read[amended](buyer.Get(order.Path())), amended{Title: "Kettle", VariantName: "Large", SKU: "Large"})
		testkit.Equal(t, "a retried purchase", buyer.Buy(sale, itemOf(sale, 0)).Order().ID, order.ID)
		items := shop.Admin.Get(sale.AdminPath()).Sale().Items
		testkit.Equal(t, "units left", []int{items[0].Stock, items[1].Stock}, []int{2, 1})

		shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
		swap(0).Want(http.StatusOK)
		variants := shop.Admin.Get("/admin/products/" + sale.Product.ID).Product().Variants
		testkit.Equal(t, "stock after a swap in a closed sale", []int{variants[0].Stock, variants[1].Stock},
			[]int{testkit.SpareStock + 1, testkit.SpareStock + 2})
		shop.Admin.Post(order.AdminPath()+"/ship", JSON{"tracking_number": "1"}).Want(http.StatusOK)
		swap(1).Refused("invalid_state")
	}, testkit.WithBank())
}

func TestReasonsReachTheShopperAndNotesDoNot(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	const email = "ann@example.com"
	shop := testkit.Embedded(t, testkit.WithBank(), box.Option())
	sale, ann := shop.NewSale(Plan{}), shop.SignUp(email)
	held := ann.Buy(sale, nil).Order()
	for range 2 {
		shop.Admin.Post(held.AdminPath()+"/cancel", JSON{"reason": "Dear Ann: broken."}).Want(http.StatusOK)
	}
	paid := ann.PayByBank(ann.Buy(sale, nil).Order(), JSON{"email": email})
	requestRefund(shop, paid, JSON{"amount": 5800}).Invalid("$19.99")
	requestRefund(shop, paid, JSON{"reason": strings.Repeat("x", 1001)}).Invalid("reason")
	for range 2 {
		shop.Admin.Post(paid.AdminPath()+"/notes", JSON{"text": "Dear Ann phoned."}).Want(http.StatusNoContent)
	}
	for range 2 {
		shop.Admin.WithKey("k").Post(paid.AdminPath()+"/refunds", JSON{"amount": 1999, "reason": "Dear Ann: late."}).Want(http.StatusCreated)
	}

	wantText(t, box.Await(email, "is cancelled").Body, "Dear Ann: broken.")
	wantText(t, box.Await(email, "Money is coming back").Body, "Dear Ann: late.")
	testkit.Equal(t, "messages", fmt.Sprint(testkit.Read[amended](ann.Get(held.Path())).Messages), "[{Dear Ann: broken.}]")
	testkit.Equal(t, "the shopper sees the note", strings.Contains(string(ann.Get(paid.Path()).Body), "phoned"), false)
	notes := testkit.Read[testkit.List[struct{ Text string }]](shop.Admin.Get(paid.AdminPath() + "/notes"))
	testkit.Equal(t, "notes", fmt.Sprint(notes.Data), "[{Dear Ann phoned.} {Dear Ann: late.}]")

	for range 2 {
		shop.Admin.Post(paid.AdminPath()+"/block", JSON{"reason": "Dear Ann: reselling."}).Want(http.StatusOK)
	}
	wantText(t, box.Await(email, "is blocked").Body, "Dear Ann: reselling.")
	ann.Await("/account", "unauthenticated")
	testkit.Equal(t, "blocks", shop.Number("SELECT COUNT(*) FROM events WHERE type = 'order.shopper_blocked'"), 1)
	testkit.Equal(t, "events with the text", shop.Number("SELECT COUNT(*) FROM events WHERE detail LIKE '%Dear%'"), 0)
	testkit.Equal(t, "log entries with the text", shop.Number("SELECT COUNT(*) FROM actions WHERE body LIKE '%Dear%'"), 0)
	testkit.Equal(t, "the refund's figures are logged", shop.Number(`SELECT COUNT(*) FROM actions WHERE body = '{"amount":1999}'`) > 0, true)
}

func TestStaffSendAMailAgainToTheMendedAddress(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, testkit.WithBank(), box.Option())
	order := buyByBank(shop.SignUp("ann@example.com"), shop.NewSale(Plan{}))
	for _, number := range []string{"WRONG", "RIGHT"} {
		shop.Admin.Post(order.AdminPath()+"/ship", JSON{"tracking_number": number}).Want(http.StatusOK)
	}
	testkit.Eventually(t, "both mails are sent", func() bool { return len(box.Find("shopper@example.com", "has shipped")) == 2 })
	shop.Admin.Put(order.AdminPath()+"/address", testkit.AddressRequest(JSON{"email": "mended@example.com"})).Want(http.StatusOK)

	type mail struct {
		Number int `json:"event_number"`
	}
	mails := testkit.Read[testkit.List[mail]](shop.Admin.Get(order.AdminPath() + "/mails")).Data
	testkit.Equal(t, "mails that are still true", len(mails), 2)
	shop.Admin.Post(order.AdminPath()+"/mails", JSON{"event_number": mails[0].Number - 1}).Invalid("event_number")
	shop.Admin.Post(order.AdminPath()+"/mails", JSON{"event_number": mails[0].Number}).Want(http.StatusNoContent)
	wantText(t, box.Await("mended@example.com", "has shipped").Body, "RIGHT")
}

func TestATableOfParcelsIsPreviewedByItsHeaders(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
	paid, sent := buyByBank(shoppers[0], sale), buyByBank(shoppers[1], sale)
	shop.Admin.Post(sent.AdminPath()+"/ship", JSON{"carrier": "UPS", "tracking_number": "+1Z"}).Want(http.StatusOK)
	send := func(table []byte) *testkit.Answer {
		return shop.Admin.With("Content-Type", "application/octet-stream").Post("/admin/shipment-previews", table)
	}
	preview := func(table []byte) string {
		type row struct {
			Outcome, Carrier, Reason string
			Number                   string `json:"tracking_number"`
		}
		var rows []string
		for _, r := range testkit.Read[testkit.List[row]](send(table)).Data {
			rows = append(rows, strings.Join(strings.Fields(r.Outcome+" "+r.Number+" "+r.Carrier+" "+r.Reason), " "))
		}
		return strings.Join(rows, "; ")
	}
	ids := strings.NewReplacer("PAID", paid.ID, "paid", strings.ToLower(paid.ID), "SENT", sent.ID)
	for table, want := range map[string]string{
		"PAID,,UPS":                  "no_number UPS",
		"PAID\t\tBuyer Nr8":          "no_number Buyer Nr8",
		"PAID,JD0146,DHL":            "ships JD0146 DHL",
		`"PAID","1Z015"`:             "ships 1Z015",
		"paid 1Z03\r\n\r\nSENT; +1Z": "ships 1Z03; unchanged +1Z UPS",
		"PAID,1\nPAID,2":             "refused 1 order_listed_twice; refused 2 order_listed_twice",
		"PAID,1\nPAID,1":             "ships 1; unchanged 1",
		"SENT,2":                     "corrects 2 UPS",
		"PAID,9.40011E+21":           "refused 9.40011E+21 code_in_exponent_form",
		"PAID,1,2,3\nS9N9,1":         "refused 1 2 parcel_needs_header; refused 1 no_such_thing",
		"Name;TRACKING Number;Order ID\n\"A;\nB\";007;PAID": "ships 007",
		"carrier\ttracking\torder\nDHL\t1,2\tPAID":          "ships 1,2 DHL",
	} {
		testkit.Equal(t, table, preview([]byte(ids.Replace(table))), want)
	}
	for _, format := range []string{"csv", "xlsx"} {
		testkit.Equal(t, format, preview(shop.Admin.Get("/admin/exports/orders?format="+format).Body), "unchanged +1Z UPS; no_number")
	}
	send([]byte("order_id,name\n" + paid.ID + ",Ann")).Invalid("tracking_number")
	send([]byte(paid.ID + `,"1`)).Invalid("row 1")

	shop.Admin.Post("/admin/shipments", JSON{"shipments": []JSON{
		{"order_id": paid.ID, "tracking_number": "1"}, {"order_id": paid.ID, "tracking_number": "2"},
		{"order_id": sent.ID, "tracking_number": "+1Z"},
	}}).Want(http.StatusOK)
	testkit.Equal(t, "shipping events", shop.Number("SELECT COUNT(*) FROM events WHERE type = 'order.shipped'"), 1)
}
