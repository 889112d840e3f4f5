package tests

import (
	"net/http"
	"testing"

	"seckill/internal/testkit"
)

type listedSession struct {
	ID, Agent string
	Current   bool
}

type accountExport struct {
	Account  testkit.User
	Sessions []listedSession
	Orders   []testkit.Order
}

func sessionsOf(c *testkit.Client) []listedSession {
	return testkit.Read[testkit.List[listedSession]](c.Get("/account/sessions")).Data
}

func TestSessionsAreListedAndRevoked(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		laptop := shop.SignUp(ada)
		phone := shop.Guest.Holding(shop.Guest.With("User-Agent", "Phone 手机").SignIn(ada, ""))
		phone.AwaitEverywhere("/orders", testkit.OK)
		sessions := sessionsOf(laptop)
		if len(sessions) != 2 || sessions[0].Agent != "Phone 手机" || sessions[0].Current || !sessions[1].Current {
			t.Fatalf("the sessions are %+v, want the phone's and then the current one", sessions)
		}

		laptop.Delete("/account/sessions/" + sessions[0].ID).Want(http.StatusNoContent)

		phone.AwaitEverywhere("/orders", "unauthenticated")
		testkit.Equal(t, "sessions left", sessionsOf(laptop), sessions[1:])
	}, testkit.Instances(2))
}

func TestChangingThePasswordEndsOtherSessionsAndOpenLinks(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		laptop := shop.SignUp(ada)
		phone := shop.Guest.Holding(shop.Guest.SignIn(ada, ""))
		phone.AwaitEverywhere("/orders", testkit.OK)
		pending := changeEmail(phone, box, bob)

		laptop.Post("/account/password", JSON{"password": testkit.Password, "new_password": "short"}).Invalid("new_password")
		laptop.Post("/account/password", JSON{"password": testkit.Password, "new_password": newPassword}).Want(http.StatusNoContent)

		phone.AwaitEverywhere("/orders", "unauthenticated")
		laptop.On(1).Get("/orders").Want(http.StatusOK)
		confirmEmail(shop.Guest, pending).Invalid("token")
		shop.Guest.SignIn(ada, "").Refused("unauthenticated")
		shop.Guest.Post("/sessions", JSON{"email": ada, "password": newPassword}).Want(http.StatusCreated)
	})
}

func TestAnAccountKeepsItsLanguage(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shopper := shop.Guest.Holding(shop.Guest.Post("/accounts", JSON{"email": ada, "password": testkit.Password, "language": "zh"}))
	language := func() any { return testkit.Read[JSON](shopper.Get("/account"))["language"] }
	testkit.Equal(t, "the language", language(), "zh")
	shopper.Patch("/account", JSON{"language": "tlh"}).Invalid("language")
	shopper.Patch("/account", JSON{"role": "owner"}).Invalid("role")
	shopper.Patch("/account", JSON{"language": "en"}).Want(http.StatusOK)
	testkit.Equal(t, "the language", language(), "en")
}

func TestADeletedAccountLeavesItsOrdersWithoutPersonalDetails(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		shopper := shop.Unconfirmed(ada)
		link := box.Link(ada, confirmSubject)
		order := shopper.Buy(shop.NewSale(Plan{}), nil).Order()
		shopper.Post("/account/deletion", testkit.Proof("")).Refused("invalid_state")
		shopper.PayByBank(order, JSON{"email": ada, "name": "Ada Lovelace"})
		shop.Admin.Put(order.AdminPath()+"/address", testkit.AddressRequest(JSON{"email": ada, "name": "Ada Lovelace", "line1": "2 Analytical Way"})).Want(http.StatusOK)
		shopper.Post("/account/deletion", testkit.Proof("")).Refused("invalid_state")
		shop.Admin.Post(order.AdminPath()+"/ship", JSON{"tracking_number": "TRACK-1"}).Want(http.StatusOK)
		box.Await(ada, "has shipped")

		export := testkit.Read[accountExport](shopper.Get("/account/export").WantHeader("Cache-Control", "no-store"))
		testkit.Equal(t, "the export", export, accountExport{shopper.Account(), sessionsOf(shopper), []testkit.Order{shopper.Get(order.Path()).Order()}})
		wantText(t, databaseText(t, shop), ada, "Lovelace", "Analytical")

		shopper.Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)

		wantNone(t, "the database", databaseText(t, shop), ada, "Lovelace", "Analytical", "$argon2id$")
		kept := shop.Order(order)
		if kept.Status != "shipped" || kept.Total != order.Total {
			t.Errorf("the order is now %+v", kept)
		}
		shop.Admin.Get("/admin/exports/orders").Want(http.StatusOK)
		shopper.AwaitEverywhere("/orders", "unauthenticated")
		shop.Guest.SignIn(ada, "").Refused("unauthenticated")
		confirmEmail(shop.Guest, link).Invalid("token")
		shop.Admin.Post("/admin/shoppers/"+order.UserID+"/unblock", nil).Refused("not_found")
		testkit.Equal(t, "orders of a new account at the address", len(ordersOf(shop.SignUp(ada))), 0)
	}, testkit.WithBank())
}

func TestAnAccountThatIsOwedMoneyOrHasADisputeStays(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		shopper := shop.SignUp(ada)
		wantRefusal := func(reason string) {
			wantText(t, shopper.Post("/account/deletion", testkit.Proof("")).Refused("invalid_state").Problem.Detail, reason)
		}
		order := shop.MarkPaid(addressedOrder(shopper, shop.NewSale(Plan{}))).Order()
		shop.Admin.Post(order.AdminPath()+"/ship", JSON{"tracking_number": "1"}).Want(http.StatusOK)
		order = requestRefund(shop.Shop, order, JSON{"amount": 1000}).Order()
		wantRefusal("owed a refund")
		confirmLastRefund(shop.Shop, order)

		bill := shop.paidBill()
		shop.Admin.Post(bill.AdminPath()+"/ship", JSON{"tracking_number": "2"}).Want(http.StatusOK)
		shop.stripe.Dispute(bill.session, "needs_response")
		shop.deliver(shop.stripe.TakeEvents()...)
		awaitAttention(t, shop.Admin, "dispute_open 1")
		shop.Exec("UPDATE users SET kind = 'person', email = ?, password_hash = ? WHERE id = ?",
			bob, cells(t, shop.Shop, "SELECT password_hash FROM users WHERE email IS NOT NULL")[0], bill.UserID)
		shopper.Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)

		shopper = shop.Guest.Holding(shop.Guest.SignIn(bob, ""))
		wantRefusal("open dispute")
		shop.stripe.Dispute(bill.session, "won")
		shop.deliver(shop.stripe.TakeEvents()...)
		awaitAttention(t, shop.Admin)
		shopper.Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)
	})
}
