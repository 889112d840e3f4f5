package tests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

type concern struct {
	ID, Name, Subject, Method, Error string
	OrderID                          string `json:"order_id"`
	Amount                           int
	Parked                           bool
}

type concerns struct {
	Kind  string
	Count int
	More  bool
	Items []concern
}

func attentionOf(staff *testkit.Client) []concerns {
	return testkit.Read[testkit.List[concerns]](staff.Get("/admin/attention")).Data
}

// awaitAttention waits until the list is exactly the kinds with their counts, as in "refund_owed 2".
func awaitAttention(t *testing.T, staff *testkit.Client, want ...string) (groups []concerns) {
	t.Helper()
	var got []string
	defer func() {
		if t.Failed() {
			t.Logf("attention was last %q", got)
		}
	}()
	testkit.Eventually(t, fmt.Sprintf("attention is %q", want), func() bool {
		groups, got = attentionOf(staff), nil
		for _, group := range groups {
			got = append(got, fmt.Sprint(group.Kind, " ", group.Count))
		}
		return slices.Equal(got, want)
	})
	return groups
}

// parkMail signs up an address that the mailbox refuses, and skips the day of attempts at its one mail.
func parkMail(t *testing.T, shop *testkit.Shop) {
	t.Helper()
	shop.Unconfirmed(testkit.RefusedRecipient)
	testkit.Eventually(t, "the mail is parked", func() bool {
		shop.Exec("UPDATE mails SET attempts = 99, next_attempt_at = 1 WHERE status = 'pending' AND attempts > 0")
		return shop.Number("SELECT COUNT(*) FROM mails WHERE status = 'parked'") > 0
	})
}

// addFailingWebhook adds a webhook that is called for each new sale. Its address answers with the status, at first 502.
func addFailingWebhook(t *testing.T, shop *testkit.Shop) (path string, status *atomic.Int64) {
	t.Helper()
	status = &atomic.Int64{}
	status.Store(http.StatusBadGateway)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(int(status.Load())) }))
	t.Cleanup(server.Close)
	created := shop.Admin.Post("/admin/webhooks", JSON{"url": server.URL, "events": []string{"sale.created"}})
	return "/admin/webhooks/" + testkit.Read[struct{ ID string }](created).ID, status
}

func TestAttentionListsMoneyUntilItIsSettled(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		disputed, unrefunded := shop.paidBill(), shop.paidBill()
		transfer := shop.MarkPaid(addressedOrder(shop.Shopper(), shop.NewSale(Plan{}))).Order()
		testkit.Equal(t, "kinds at first", len(attentionOf(shop.Admin)), 0)

		transfer = requestRefund(shop.Shop, transfer, JSON{"amount": 500}).Order()
		shop.stripe.Spoil(fakestripe.CreateRefund, fakestripe.Reject)
		requestRefund(shop.Shop, unrefunded.Order, JSON{}).Want(http.StatusCreated)
		shop.stripe.Dispute(disputed.session, "needs_response")
		shop.deliver(shop.stripe.TakeEvents()...)
		groups := awaitAttention(t, shop.Admin, "dispute_open 1", "refund_failed 1", "refund_owed 1")
		testkit.Equal(t, "the disputed order", groups[0].Items[0].OrderID, disputed.ID)
		testkit.Equal(t, "the refund owed", groups[2].Items[0], concern{ID: transfer.Refunds[0].ID, OrderID: transfer.ID, Method: "bank_transfer", Amount: 500})

		confirmLastRefund(shop.Shop, transfer)
		shop.stripe.BeginRefundsAs("pending")
		shop.Admin.Post("/admin/refunds/"+groups[1].Items[0].ID+"/retry", nil).Want(http.StatusOK)
		shop.stripe.Dispute(disputed.session, "lost")
		shop.deliver(shop.stripe.TakeEvents()...)
		awaitAttention(t, shop.Admin, "dispute_lost 1")

		shop.Admin.Post(disputed.AdminPath()+"/ship", JSON{"tracking_number": "1", "ship_anyway": true}).Want(http.StatusOK)
		awaitAttention(t, shop.Admin)
		shop.Exec("UPDATE refunds SET created_at = ?", time.Now().AddDate(0, 0, -4).UnixMilli())
		testkit.Equal(t, "the slow refund's order", awaitAttention(t, shop.Admin, "refund_owed 1")[0].Items[0].OrderID, unrefunded.ID)
	})
}

func TestAttentionListsAFailingCheckUntilItWorks(t *testing.T) {
	t.Parallel()
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		b := shop.openBill(shop.Shopper(), shop.NewSale(Plan{}))
		show := shop.stripe.Hide(b.session)
		testkit.Eventually(t, "the check is parked", func() bool {
			shop.Exec("UPDATE checks SET attempts = 99, next_attempt_at = 1 WHERE status = 'pending' AND attempts > 0")
			return shop.Number("SELECT COUNT(*) FROM checks WHERE status = 'parked'") > 0
		})
		check := awaitAttention(t, shop.Admin, "check_failing 1")[0].Items[0]
		if check.OrderID != b.ID || !check.Parked || check.Error == "" {
			t.Errorf("want order %s, parked and with its cause: %+v", b.ID, check)
		}
		show()
		shop.Admin.Post(b.AdminPath()+"/payment-checks", nil).Want(http.StatusNoContent)
		awaitAttention(t, shop.Admin)
	})
}

func TestAttentionNamesAKeysMissingPermission(t *testing.T) {
	t.Parallel()
	fake := fakestripe.Start(t)
	fake.Withhold(fakestripe.ReadDisputes)
	shop := testkit.Embedded(t, stripeSettings(fake.URL)...)
	fault := awaitAttention(t, shop.Admin, "provider_fault 1")[0].Items[0]
	wantText(t, fault.Name+" "+strings.ToLower(fault.Error), "Stripe", "dispute")
}

func TestAttentionShowsMessagesToManagersAndNeverAMailsLink(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		reader, manager := shop.Hire(box, ada, "read_only"), shop.Hire(box, bob, "manager")
		webhook, status := addFailingWebhook(t, shop)
		order := buyByBank(shop.Shopper(), shop.NewSale(Plan{}))
		requestRefund(shop, order, JSON{}).Want(http.StatusCreated)
		parkMail(t, shop)
		groups := awaitAttention(t, manager, "refund_owed 1", "webhook_failing 1", "mail_parked 1")
		awaitAttention(t, reader, "refund_owed 1")
		mail := groups[2].Items[0]
		wantText(t, groups[1].Items[0].Error, "502")
		wantText(t, fmt.Sprint(mail), testkit.RefusedRecipient, "Confirm", "no such mailbox")

		// A spam filter may quote the link that it objects to.
		_, token, _ := strings.Cut(cells(t, shop, "SELECT body FROM mails WHERE status = 'parked'")[0], "#")
		token = strings.Fields(token)[0]
		shop.Exec("UPDATE mails SET last_error = ? WHERE status = 'parked'", "550 listed: https://shop.example/confirm-email#"+token)
		wantNone(t, "attention", string(manager.Get("/admin/attention").Body), token)

		shop.Exec("UPDATE mails SET recipient = ? WHERE status = 'parked'", "mended@example.com")
		manager.Post("/admin/parked-mails/"+mail.ID+"/retry", nil).Want(http.StatusNoContent)
		manager.Delete("/admin/parked-mails/" + mail.ID).Refused("not_found")
		wantText(t, box.Await("mended@example.com", "Confirm").Body, token)
		manager.Patch(webhook, JSON{"enabled": false}).Want(http.StatusOK)
		awaitAttention(t, manager, "refund_owed 1")
		status.Store(http.StatusGone)
		manager.Patch(webhook, JSON{"enabled": true}).Want(http.StatusOK)
		awaitAttention(t, manager, "refund_owed 1", "webhook_off 1")
	}, testkit.WithBank(), allowPrivateWebhooks())
}

func TestAttentionIsBoundedAndParkedMailGoesAllAtOnce(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		const more = 2100         // This takes more than one transaction.
		firstID := int64(1) << 62 // The clean-up takes a low id for an old mail.
		fill := func(from, n int, status string) {
			rows := make([]string, n)
			for i := range rows {
				rows[i] = fmt.Sprintf("(%d, 0, 'late@example.com', 'News', 'Text', '%s', 36, '', %d, 1)", firstID+int64(from+i), status, time.Now().Add(time.Hour).UnixMilli())
			}
			shop.Exec("INSERT INTO mails (id, user_id, recipient, subject, body, status, attempts, last_error, next_attempt_at, created_at) VALUES " + strings.Join(rows, ","))
		}
		fill(0, 1, "pending")
		fill(1, more, "parked")
		parked := awaitAttention(t, shop.Admin, "mail_parked 1000")[0]
		testkit.Equal(t, "listed", len(parked.Items), 50)
		testkit.Equal(t, "more", parked.More, true)

		shop.Admin.Delete("/admin/parked-mails/nonsense").Refused("not_found")
		shop.Admin.Delete("/admin/parked-mails/" + parked.Items[0].ID).Want(http.StatusNoContent)
		testkit.Equal(t, "mails after one has gone", shop.Number("SELECT COUNT(*) FROM mails"), more)
		shop.Admin.Delete("/admin/parked-mails").Want(http.StatusNoContent)
		testkit.Equal(t, "mails left", cells(t, shop, "SELECT status FROM mails"), []string{"pending"})

		fill(1, 3, "parked")
		shop.Admin.Post("/admin/parked-mails/retry", nil).Want(http.StatusNoContent)
		testkit.Eventually(t, "the three are sent", func() bool { return len(box.Find("late@example.com", "News")) == 3 })
		awaitAttention(t, shop.Admin)
	})
}

func TestAttentionSaysThatTheShopIsOnHold(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.NewMailbox(t).Option())
	shop.Exec("UPDATE shop SET held_since = ?", time.Now().UnixMilli())
	awaitAttention(t, shop.Admin, "shop_on_hold 1")
	shop.Guest.Post("/accounts", testkit.Credentials(ada)).Refused("paused")
	shop.Run("reopen")
	awaitAttention(t, shop.Admin)
}
