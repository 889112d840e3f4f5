package promises

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

// A fresh fake Stripe gives these ids to its first two sessions.
const (
	openSession     = "cs_fake1"
	disputedSession = "cs_fake2"
)

var (
	// farOff is when the fixtures' sales, holds, sessions and links end.
	farOff = time.Date(2100, time.January, 1, 0, 0, 0, 0, time.UTC)
	// buyers each have an order in the sale "first come", and are named for what became of it.
	buyers = []string{"expired", "transfer", "card", "disputed", "shipped", "refund-due", "refunded", "cancelled"}
	// entrants take part in the waiting rooms, the draws and the waitlist, in this order.
	entrants = []string{"first", "second", "third"}
	// everyone is shuffled and ranked, as another algorithm could give three people the same order by chance.
	everyone = slices.Concat(entrants, buyers)
)

// fill runs a new shop on a binary until it holds some of everything.
func (f *fixture) fill(binary localserver.Binary) {
	f.Serve(binary)
	f.Tokens = map[string]string{"admin": run(f.t, binary, f.Env, "admin", "token")}
	f.SaleIDs, f.OrderIDs, f.Admin = map[string]string{}, map[string]string{}, f.as("admin")
	f.fillAccounts()
	f.fillOrders()
	f.fillCatalog()
	f.fillLines()
	f.fillDraws()
	f.fillOutboxes(binary)
}

func (f *fixture) newSale(name string, units int, rules JSON) testkit.Sale {
	all := JSON{"ends_at": farOff}
	maps.Copy(all, rules)
	sale := f.NewSale(testkit.Plan{Title: name, Stock: []int{units}, Rules: all})
	f.SaleIDs[name] = sale.ID
	return sale
}

func (f *fixture) fillAccounts() {
	for _, name := range everyone {
		f.Tokens[name] = f.SignUp(emailOf(name)).Token
	}
	f.as("third").Patch("/account", JSON{"language": "zh"}).Want(http.StatusOK)
	f.Admin.Post("/admin/shoppers/"+f.SignUp(emailOf("blocked")).Account().ID+"/block", nil).Want(http.StatusOK)

	twoStep := f.Hire(f.box, emailOf("manager"), "manager").Enrol()
	f.TOTPSecret, f.RecoveryCode = twoStep.Secret, twoStep.RecoveryCodes[0]
}

// fillOrders leaves the orders "shipped" and "cancelled" one step short, for fillOutboxes.
func (f *fixture) fillOrders() {
	sale := f.newSale("first come", 20, JSON{"max_quantity": 2, "shipping_fee": 500, "ship_countries": []string{"DE", "CN"}, "time_zone": "Europe/Berlin"})
	for _, name := range buyers {
		f.OrderIDs[name] = f.as(name).WithKey(name).Buy(sale, nil).Order().ID
		if name == "expired" {
			f.Lapse(sale)
			f.AwaitStatus(f.order(name), "expired")
		}
	}
	pay := func(name, method string) {
		f.as(name).Checkout(f.order(name), JSON{"email": emailOf(name)}).Want(http.StatusOK)
		f.as(name).Pay(f.order(name), method).Want(http.StatusCreated)
	}
	pay("transfer", "bank_transfer")
	pay("card", "stripe")
	pay("disputed", "stripe")
	f.disputeAtStripe()
	f.tellOfStripe()
	f.awaitDispute("open")

	for _, name := range []string{"shipped", "refund-due", "refunded"} {
		pay(name, "bank_transfer")
		f.MarkPaid(f.order(name)).Want(http.StatusOK)
	}
	f.Admin.Post(f.order("refund-due").AdminPath()+"/refunds", nil).Order()
	refund := f.Admin.Post(f.order("refunded").AdminPath()+"/refunds", JSON{"restock": true}).Order().Refunds[0]
	f.Admin.Post("/admin/refunds/"+refund.ID+"/confirm", nil).Want(http.StatusOK)
}

func (f *fixture) disputeAtStripe() {
	f.stripe.Pay(disputedSession)
	f.stripe.Dispute(disputedSession, "needs_response")
}

func (f *fixture) fillCatalog() {
	f.Admin.Patch("/admin/shop", JSON{"name": "Example Shop", "colour": "#cc2c16", "time_zone": "Asia/Shanghai"}).Want(http.StatusOK)
	product := f.Admin.Post("/admin/products", JSON{
		"title": "急須 🍵", "description": "It's 100% clay;\na \\ is no escape.",
		"variants": []JSON{{"sku": "POT-S", "name": "Small", "price": 1200, "stock": 5}, {"sku": "POT-L", "name": "Large", "price": 1800, "stock": 5}},
	}).Product()
	var picture bytes.Buffer
	testkit.Must(f.t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))))
	f.Admin.With("Content-Type", "image/png").Post(product.Path()+"/pictures", picture.Bytes()).Want(http.StatusCreated)

	request := testkit.SaleRequest(product, 2, 3)
	request["draft"], request["ends_at"] = true, farOff
	f.SaleIDs["draft"] = f.Admin.Post("/admin/sales", request).Sale().ID
	f.Admin.Post(f.newSale("ended", 1, nil).AdminPath()+"/end", nil).Want(http.StatusOK)
}

func (f *fixture) fillLines() {
	later := f.newSale("later room", 3, JSON{"mode": "queue", "starts_at": farOff.Add(-time.Hour)})
	started := f.newSale("started room", 3, JSON{"mode": "queue", "starts_at": farOff.Add(-time.Hour)})
	for _, name := range entrants {
		f.as(name).Join(later).Want(http.StatusCreated)
	}
	for _, name := range everyone {
		f.as(name).Join(started).Want(http.StatusCreated)
	}
	f.Edit(started, JSON{"starts_at": time.Now()})
	for _, name := range everyone {
		f.as(name).AwaitTurn(started)
	}

	soldOut := f.newSale("waitlist", 1, JSON{"waitlist": true})
	f.as("first").Buy(soldOut, nil).Want(http.StatusCreated)
	f.as("second").Waitlist(soldOut, nil).Want(http.StatusCreated)
	f.as("third").Waitlist(soldOut, nil).Want(http.StatusCreated)

	coded := f.newSale("codes", 3, JSON{"code_required": true})
	codes := f.MakeCodes(coded, JSON{"count": 2})
	f.UsedCode, f.UnusedCode = codes[0].Code, codes[1].Code
	f.as("first").Redeem(coded, f.UsedCode).Pass()
}

func (f *fixture) fillDraws() {
	finished := f.newSale("finished draw", 1, JSON{"mode": "draw"})
	waiting := f.newSale("waiting draw", 1, JSON{"mode": "draw", "beacon": "the next round of a public beacon"})
	open := f.newSale("open draw", 1, JSON{"mode": "draw"})
	for _, name := range everyone {
		f.as(name).Enter(finished, nil).Want(http.StatusCreated)
		f.as(name).Enter(waiting, nil).Want(http.StatusCreated)
	}
	for _, name := range entrants {
		f.as(name).Enter(open, nil).Want(http.StatusCreated)
	}
	f.Edit(finished, JSON{"ends_at": time.Now()})
	f.Edit(waiting, JSON{"ends_at": time.Now()})
	f.awaitHolder(finished)
	f.awaitDraw(waiting, "entries_hash")
}

// fillOutboxes leaves mail and webhook calls in both stages of the transactional
// outbox: as rows that could not be sent, and as events that nothing has read.
func (f *fixture) fillOutboxes(binary localserver.Binary) {
	var status atomic.Int32
	status.Store(http.StatusOK)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(int(status.Load())) }))
	f.t.Cleanup(receiver.Close)
	webhook := testkit.Read[struct{ ID, Secret string }](f.Admin.Post("/admin/webhooks", JSON{"url": receiver.URL}))
	f.WebhookID, f.WebhookSecret = webhook.ID, webhook.Secret
	awaitRows := func(n int, rows string) {
		testkit.Eventually(f.t, rows+" has its rows", func() bool { return f.Number("SELECT COUNT(*) FROM "+rows) == n })
	}

	f.Edit(f.sale("first come"), JSON{"hold_seconds": 600})
	awaitRows(1, "deliveries WHERE status = 'delivered'")
	awaitRows(0, "sales s LEFT JOIN cursors c ON c.sale_id = s.id AND c.reader = 'mail' WHERE COALESCE(c.number, 0) < s.last_event")
	awaitRows(0, "mails")

	status.Store(http.StatusBadGateway)
	f.box.Down.Store(true)
	f.Admin.Post(f.order("shipped").AdminPath()+"/ship", JSON{"carrier": "Post", "tracking_number": "0012345"}).Want(http.StatusOK)
	f.Admin.Post("/admin/invitations", JSON{"email": emailOf("invited"), "role": "read_only"}).Want(http.StatusCreated)
	awaitRows(1, "deliveries WHERE status = 'pending' AND attempts > 0")
	awaitRows(2, "mails")

	f.Serve(binary, "--no-jobs")
	f.as("cancelled").Cancel(f.order("cancelled")).Want(http.StatusOK)
	for _, name := range []string{"shipped", "cancelled"} {
		events := f.Events(f.order(name))
		f.Backlog = append(f.Backlog, events[len(events)-1].Number)
	}
}
