package tests

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

type action struct {
	UserID                    string `json:"user_id"`
	Actor, Method, Path, Body string
}

func newToken(shop *testkit.Shop, name, role string) testkit.Session {
	return testkit.Read[testkit.Session](shop.Admin.Post("/admin/tokens", JSON{"name": name, "role": role}))
}

func listUsers(c *testkit.Client, path string) []testkit.User {
	return testkit.ReadAll[testkit.User](c, path)
}

func setRole(c *testkit.Client, user testkit.User, role string) *testkit.Answer {
	return c.Patch("/admin/staff/"+user.ID, JSON{"role": role})
}

func TestARoleChangeReachesEveryInstance(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		member := shop.Hire(box, ada, "read_only")
		user := member.Account()
		testkit.Equal(t, "the staff", listUsers(shop.Admin, "/admin/staff?limit=1"), []testkit.User{{ID: user.ID, Email: ada, Role: "read_only", Kind: "person", Language: "en", EmailVerified: true}})
		member.AwaitEverywhere("/admin/webhooks", "forbidden")

		setRole(shop.Admin, user, "emperor").Invalid("role")
		setRole(shop.Admin, user, "manager").Want(http.StatusOK)
		member.AwaitEverywhere("/admin/webhooks", testkit.OK)

		setRole(shop.Admin, user, "shopper").Want(http.StatusOK)
		member.AwaitEverywhere("/admin/orders", "forbidden")
		testkit.Equal(t, "staff left", len(listUsers(shop.Admin, "/admin/staff?limit=1")), 0)
	})
}

func TestAnInvitationDoesNotOpenAnExistingAccount(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		shopper := shop.SignUp(ada)
		code := shopper.Enrol().RecoveryCodes[0]
		link := invite(shop.Admin, box, ada, "manager")

		acceptInvitation(shop.Guest, link, newPassword).Refused("unauthenticated")
		acceptInvitation(shop.Guest, link, testkit.Password).Refused("code_required")
		shopper.Get("/admin/orders").Refused("forbidden")

		member := shop.Guest.Holding(shop.Guest.Post("/invitations/accept", JSON{"token": link.Token, "password": testkit.Password, "code": code}))
		testkit.Equal(t, "the account", member.Account(), shopper.Account())
		member.Get("/admin/webhooks").Want(http.StatusOK)
	})
}

func TestAnInvitationEndsWhenWithdrawnOrItsSenderGoes(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option())
	shop.Admin.Post("/admin/invitations", JSON{"email": bob, "role": "shopper"}).Invalid("role")
	link := invite(shop.Admin, box, bob, "manager")
	open := listUsers(shop.Admin, "/admin/invitations?limit=1")
	testkit.Equal(t, "invitations", open, []testkit.User{{ID: open[0].ID, Email: bob, Role: "manager"}})

	shop.Admin.Delete("/admin/invitations/" + open[0].ID).Want(http.StatusNoContent)
	acceptInvitation(shop.Guest, link, newPassword).Invalid("token")

	sender := newToken(shop, "Leaked", "owner")
	link = invite(shop.Guest.As(sender.Token), box, bob, "owner")
	shop.Admin.Delete("/admin/tokens/" + sender.User.ID).Want(http.StatusNoContent)
	acceptInvitation(shop.Guest, link, newPassword).Invalid("token")
}

func TestAnInvitationSaysWhyItsMailHasNotGone(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		shop.Admin.Post("/admin/invitations", JSON{"email": testkit.RefusedRecipient, "role": "manager"}).Want(http.StatusCreated)
		invite(shop.Admin, box, bob, "manager")
		awaitMails(t, shop, "status = 'parked'", 1)

		open := testkit.ReadAll[JSON](shop.Admin, "/admin/invitations?limit=10")
		testkit.Equal(t, "the error of the mail that went", open[0]["mail_error"], nil)
		wantText(t, fmt.Sprint(open[1]["mail_error"]), "no such mailbox")
	})
}

func TestTheShopKeepsItsLastOwner(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		first := shop.Hire(box, ada, "owner")
		setRole(first, first.Account(), "manager").Refused("invalid_state")
		first.Post("/account/deletion", testkit.Proof("")).Refused("invalid_state")

		owners := []testkit.User{first.Account(), shop.Hire(box, bob, "owner").Account()}
		answers := testkit.Crowd(2, func(i int) *testkit.Answer { return setRole(shop.Admin.On(i), owners[i], "shopper") })
		testkit.Equal(t, "removing both at once", answers.Tally(), Tally{testkit.OK: 1, "invalid_state": 1})
	})
}

func TestATokenHasANameAndARoleUntilItIsRevoked(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shop.Admin.Post("/admin/tokens", JSON{"name": " ", "role": "owner"}).Invalid("name")
		token := newToken(shop, "Reports", "read_only")
		program := shop.Guest.As(token.Token)
		program.AwaitEverywhere("/admin/orders", testkit.OK)
		program.Post("/admin/products", nil).Refused("forbidden")
		printed := shop.Guest.As(strings.TrimSpace(shop.Run("admin", "token", "--name", "Warehouse", "--role", "manager"))).Account()
		testkit.Equal(t, "the printed token", printed, testkit.User{ID: printed.ID, Name: "Warehouse", Role: "manager", Kind: "token", Language: "en"})
		testkit.Equal(t, "the tokens", listUsers(shop.Admin, "/admin/tokens?limit=2"), []testkit.User{printed, token.User, shop.Admin.Account()})

		shop.Admin.Delete("/admin/tokens/" + token.User.ID).Want(http.StatusNoContent)

		program.AwaitEverywhere("/admin/orders", "unauthenticated")
		testkit.Equal(t, "tokens left", listUsers(shop.Admin, "/admin/tokens?limit=2"), []testkit.User{printed, shop.Admin.Account()})
		shop.Admin.Delete("/admin/tokens/" + shop.Shopper().Account().ID).Refused("not_found")
	}, testkit.Instances(2))
}

func TestATokenEndsWithItsMakersRoleOrRescue(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		mint := func(maker *testkit.Client, name string) *testkit.Client {
			return maker.Holding(maker.Post("/admin/tokens", JSON{"name": name, "role": "owner"}))
		}
		makers := func() map[string]string {
			found := map[string]string{}
			for _, token := range testkit.ReadAll[struct {
				Name  string
				Maker struct{ Kind, Name string }
			}](shop.Admin, "/admin/tokens?limit=2") {
				found[token.Name] = strings.TrimSpace(token.Maker.Kind + " " + token.Maker.Name)
			}
			return found
		}
		old := mint(shop.Hire(box, bob, "owner"), "Old")
		shop.Exec("UPDATE users SET maker_id = 0 WHERE name = 'Old'") // Release 1 stored no maker.

		for how, end := range map[string]func(maker *testkit.Client){
			"demoted": func(maker *testkit.Client) { setRole(shop.Admin, maker.Account(), "manager").Want(http.StatusOK) },
			"rescued": func(maker *testkit.Client) { shop.Run("admin", "owner", maker.Account().Email) },
			"erased": func(maker *testkit.Client) {
				maker.Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)
			},
		} {
			email := how + "@example.com"
			maker := shop.Hire(box, email, "owner")
			child := mint(maker, "Child")
			grandchild := mint(child, "Grandchild")
			grandchild.AwaitEverywhere("/admin/orders", testkit.OK)
			link := invite(grandchild, box, ada, "owner")
			testkit.Equal(t, "the makers", makers(), map[string]string{
				"command line": "command_line", "Old": "unknown", "Child": "person " + email, "Grandchild": "token Child",
			})

			end(maker)

			wantOnly(t, testkit.Crowd(2, func(i int) *testkit.Answer {
				return child.On(i).Post("/admin/tokens", JSON{"name": "Late", "role": "owner"})
			}), "forbidden", "unauthenticated")
			child.AwaitEverywhere("/admin/orders", "unauthenticated")
			grandchild.AwaitEverywhere("/admin/orders", "unauthenticated")
			acceptInvitation(shop.Guest, link, newPassword).Invalid("token")
		}
		shop.Run("admin", "owner", bob)
		successor := mint(old, "Successor")
		shop.Admin.Delete("/admin/tokens/" + old.Account().ID).Want(http.StatusNoContent)
		successor.AwaitEverywhere("/admin/orders", "unauthenticated")
	})
}

func TestABlockedShopperIsOutUntilUnblocked(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shopper, sale := shop.SignUp(ada), shop.NewSale(Plan{})
		shop.SignUp(bob)
		user := shopper.Account()
		shopper.AwaitEverywhere("/orders", testkit.OK)
		testkit.Equal(t, "shoppers found", listUsers(shop.Admin, "/admin/shoppers?q=ADA"), []testkit.User{user})
		testkit.Equal(t, "shoppers found by a wildcard", len(listUsers(shop.Admin, "/admin/shoppers?q=%25")), 0)

		testkit.Equal(t, "blocked", shop.Admin.Post("/admin/shoppers/"+user.ID+"/block", nil).User().Blocked, true)
		shopper.AwaitEverywhere("/orders", "unauthenticated")
		shopper.Buy(sale, nil).Refused("unauthenticated")
		shop.Guest.SignIn(ada, "").Refused("forbidden")
		shop.Guest.Post("/sessions", JSON{"email": ada, "password": newPassword}).Refused("unauthenticated")

		shop.Admin.Post("/admin/shoppers/"+user.ID+"/unblock", nil).Want(http.StatusOK)
		shop.Guest.Holding(shop.Guest.SignIn(ada, "")).Buy(sale, nil).Want(http.StatusCreated)
		shop.Admin.Post("/admin/shoppers/"+shop.Admin.Account().ID+"/block", nil).Refused("not_found")
	}, testkit.Instances(2))
}

func TestTheLogSaysWhoChangedWhat(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		sale, manager, token := shop.NewSale(Plan{}), shop.Hire(box, ada, "manager"), newToken(shop, "Warehouse", "manager")
		order := shop.Shopper().Buy(sale, nil).Order()
		log := func() []action { return testkit.ReadAll[action](shop.Admin, "/admin/actions?limit=3") }
		before := log()

		manager.Patch(sale.AdminPath(), `{"max_quantity":2}`).Want(http.StatusOK)
		manager.Patch(sale.AdminPath(), JSON{"max_quantity": -1}).Invalid("max_quantity")
		manager.Delete("/admin/products/7").Refused("not_found")
		manager.Get(sale.AdminPath()).Want(http.StatusOK)
		shop.Guest.As(token.Token).Post(order.AdminPath()+"/cancel", nil).Want(http.StatusOK)
		shop.Admin.Delete("/admin/tokens/" + token.User.ID).Want(http.StatusNoContent)

		testkit.Equal(t, "the log", log(), append([]action{
			{shop.Admin.Account().ID, "command line", "DELETE", "/api/v1/admin/tokens/" + token.User.ID, ""},
			{token.User.ID, "Warehouse", "POST", "/api/v1" + order.AdminPath() + "/cancel", ""},
			{manager.Account().ID, ada, "PATCH", "/api/v1" + sale.AdminPath(), `{"max_quantity":2}`},
		}, before...))
	})
}

func TestTheCommandLineMakesAnOwnerAndRescuesOne(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		makeOwner := func(email string) *testkit.Client {
			password := strings.TrimSuffix(shop.Run("admin", "owner", email), "\n")
			return shop.Guest.Holding(shop.Guest.Post("/sessions", JSON{"email": email, "password": password}))
		}
		makeOwner(bob).Get("/admin/staff").Want(http.StatusOK)
		wantFailure(t, shop, "must be an address", "admin", "owner", "no address")

		old := shop.SignUp(ada)
		old.Enrol()
		id := old.Account().ID
		shop.Exec("UPDATE users SET blocked = 1 WHERE id = ?", id)

		testkit.Equal(t, "the rescued account", makeOwner(ada).Account(), testkit.User{ID: id, Email: ada, Role: "owner", Kind: "person", Language: "en", EmailVerified: true})
		old.AwaitEverywhere("/orders", "unauthenticated")
		shop.Guest.SignIn(ada, "").Refused("unauthenticated")
	})
}
