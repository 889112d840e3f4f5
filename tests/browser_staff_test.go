package tests

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"seckill/internal/testkit"
)

func TestBrowserManagesShoppersAndStaff(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	shop := d.shop
	shopper := shop.SignUp("o'neil@example.com")
	shop.SignUp("zoe@example.com")
	order := shopper.Buy(shop.NewSale(Plan{}), nil).Order()
	blocked := func() bool { return testkit.ReadAll[testkit.User](shop.Admin, "/admin/shoppers?q=o")[0].Blocked }

	d.Type("Email starts with", "o'n\n")
	d.Await(`location.search && document.querySelectorAll("tbody tr").length === 1`)
	d.decline("Block")
	testkit.Equal(t, "blocked after a refusal", blocked(), false)
	d.Click("Block")
	d.answer("Yes, block")
	testkit.Equal(t, "blocked", blocked(), true)
	d.Look("console-shoppers")
	d.Click("Unblock")
	d.See("They can sign in again.")
	testkit.Equal(t, "blocked at last", blocked(), false)
	d.Click("See orders")
	d.See(order.ID)

	helper := shop.Hire(d.box, "packer@example.com", "read_only")
	invitations := func() int { return len(testkit.ReadAll[JSON](shop.Admin, "/admin/invitations?limit=10")) }
	d.Click("Staff")
	d.Click("Invite someone")
	d.Type("Email", "new\n")
	d.seeFault("Email", "doesn’t look like an email address")
	d.Type("Email", "new@example.com\n")
	d.box.Await("new@example.com", inviteSubject)
	d.decline("Withdraw")
	testkit.Equal(t, "invitations after a refusal", invitations(), 1)
	d.Look("console-staff")
	d.Click("Withdraw")
	d.answer("Yes, withdraw it")
	testkit.Equal(t, "invitations", invitations(), 0)

	d.clickInRow("packer@", "Change role")
	d.Click("Manager")
	d.answer("Save the role")
	d.Await(`!document.querySelector("[aria-busy=true]")`)
	d.decline("Remove")
	testkit.Equal(t, "role", helper.Account().Role, "manager")
	d.Click("Remove")
	d.answer("Yes, remove")
	helper.Await("/admin/orders", "forbidden")

	d.keepAnOwner()
	d.seeNoChanges("/admin/shoppers", "zoe@example.com", "Search")
	d.seeNoChanges("/admin/staff", "Your role cannot open this")
}

func TestBrowserManagesTokensAndWebhooksAndLogsIt(t *testing.T) {
	t.Parallel()
	d := newDesk(t, allowPrivateWebhooks())
	shop := d.shop

	d.Click("API tokens")
	d.Click("New token")
	d.Type("Name", markupName)
	d.Click("Manager")
	d.answer("Make the token")
	program := shop.Guest.As(d.Value("Your new token"))
	testkit.Equal(t, "the token's name", program.Account().Name, markupName)
	d.See(markupName)
	d.Look("console-tokens")
	d.Reload()
	d.clickInRow("秒杀", "Revoke")
	d.answer("Go back")
	testkit.Equal(t, "the token is shown again", d.Await(`String(Boolean(document.querySelector("[name=secret]")))`), "false")
	sale := shop.NewSale(Plan{})
	program.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK)
	d.clickInRow("秒杀", "Revoke")
	d.answer("Yes, revoke it")
	program.Await("/admin/orders", "unauthenticated")
	d.Click("New token")
	d.Type("Name", "Till")
	d.Click("Checkout")
	d.answer("Make the token")
	till := shop.Guest.As(d.Value("Your new token"))
	till.Get(shop.Shopper().Buy(shop.NewSale(Plan{}), nil).Order().AdminPath()).Want(http.StatusOK)
	till.Get("/admin/orders").Refused("forbidden")

	var calls atomic.Int64
	system := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { calls.Add(1) }))
	t.Cleanup(system.Close)
	type webhook struct {
		ID      string
		Events  []string
		Enabled bool
	}
	webhooks := func() []webhook { return testkit.ReadAll[webhook](shop.Admin, "/admin/webhooks?limit=10") }
	d.Click("Webhooks")
	d.Click("New webhook")
	d.Type("Address", strings.Replace(system.URL, "http", "ftp", 1)+"\n")
	d.seeFault("Address", "http")
	d.Type("Address", system.URL)
	d.Click("sale.resumed")
	d.Look("console-webhook-form")
	d.answer("Save the webhook")
	secret := d.Value("Signing secret")
	wantText(t, secret, "whsec_")
	id := webhooks()[0].ID
	shop.Admin.Post(sale.AdminPath()+"/resume", nil).Want(http.StatusOK)
	testkit.Eventually(t, "the event is delivered", func() bool {
		return len(testkit.ReadAll[delivery](shop.Admin, "/admin/webhooks/"+id+"/deliveries?status=delivered")) == 1
	})
	d.Click(system.URL)
	d.See("HTTP 200")
	d.Click("New secret")
	d.answer("Yes, make one")
	wantText(t, d.Value("Signing secret"), "whsec_")
	wantNone(t, "the new secret", d.Value("Signing secret"), secret)
	d.Look("console-webhook")
	d.Click("Send again")
	testkit.Eventually(t, "the event comes again", func() bool { return calls.Load() == 2 })
	d.Await(`document.querySelector("td[data-title=Attempts]").textContent === "2"`)

	d.Click("Edit")
	d.Click("order.paid")
	d.Click("Save the webhook")
	d.See("The webhook is saved.")
	d.Click("Turn off")
	d.seeState("Off")
	d.decline("Delete")
	stored := webhooks()[0]
	testkit.Equal(t, "enabled", stored.Enabled, false)
	wantText(t, strings.Join(stored.Events, " "), "order.paid", "sale.resumed")
	d.Click("Delete")
	d.Click("Yes, delete it")
	d.See("No webhooks yet.")
	testkit.Equal(t, "webhooks", len(webhooks()), 0)

	d.Click("Log")
	d.See("Deleted the webhook 127.0.0.1")
	d.See("Turned off the webhook")
	d.See("Paused the sale of")
	d.See(markupName)
	d.Look("console-log")
	d.Type("Name, email or order", "秒杀 pause\n")
	d.Await(`document.querySelectorAll("tbody tr").length === 1`)
	d.See("Paused the sale of")
}
