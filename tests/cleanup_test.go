package tests

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func TestOldEventsGoOnceEveryReaderHasThem(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		read, shopper := shop.NewSale(Plan{}), shop.Shopper()
		order := shopper.Buy(read, nil).Order()
		paused := newReceiver(t, shop, []string{}, nil)
		shop.Admin.Patch(paused.path, JSON{"enabled": false}).Want(http.StatusOK)
		unread := shop.NewSale(Plan{})
		shopper.Cancel(order).Want(http.StatusOK)
		shop.Exec("UPDATE events SET at = 1")
		shop.Exec("UPDATE orders SET created_at = 1")
		shop.Exec("UPDATE sessions SET expires_at = 1 WHERE user_id = ?", shop.Shopper().Account().ID)
		shop.Exec("INSERT INTO erased_buyers VALUES (?, 0), (?, ?)", []byte("of a former sale"), []byte("of an open sale."), read.ID)
		shop.Exec("INSERT INTO spent_tokens VALUES (?, 1), (?, ?)", []byte("an expired token"), []byte("one in its grace"), time.Now().UnixMilli())

		stored := func(sale testkit.Sale) int {
			return shop.Number("SELECT last_event - pruned_events FROM sales WHERE id = ?", sale.ID)
		}
		testkit.Eventually(t, "what all have read is gone", func() bool { return stored(read) == 1 })
		testkit.Eventually(t, "the old session is gone", func() bool { return shop.Number("SELECT COUNT(*) FROM sessions WHERE expires_at = 1") == 0 })
		testkit.Eventually(t, "only the old token is forgotten", func() bool { return shop.Number("SELECT COUNT(*) FROM spent_tokens") == 1 })
		testkit.Eventually(t, "only the open sale's buyer is kept", func() bool { return shop.Number("SELECT COUNT(*) FROM erased_buyers") == 1 })
		testkit.Equal(t, "events that the webhook has yet to read", stored(unread), 1)
		testkit.Equal(t, "an old cursor is told", watch(t, testkit.DialEvents, shopper, read, 1).event(), "3 reload")
		testkit.Equal(t, "a cursor within what is kept", watch(t, testkit.DialEvents, shopper, read, 2).event(), "3 order.cancelled")
		shop.Admin.Get(read.AdminPath() + "/events?after=1").Refused("cursor_expired")
		testkit.Equal(t, "the feed", len(testkit.ReadAll[JSON](shop.Admin, read.AdminPath()+"/events?after=0")), 1)

		shop.Admin.Delete(paused.path).Want(http.StatusNoContent)
		testkit.Eventually(t, "the rest is gone", func() bool { return stored(read)+stored(unread) == 0 })
		testkit.Equal(t, "rows of the sales' own events", shop.Number("SELECT COUNT(*) FROM events WHERE order_id = 0"), 0)
		testkit.Equal(t, "the order's timeline", shop.Timeline(order), []string{"order.held", "order.cancelled"})
		testkit.Eventually(t, "the counts are summed up", func() bool { return shop.Number("SELECT COUNT(*) FROM activity WHERE at = 0") > 0 })
		testkit.Equal(t, "the sale's totals", testkit.Read[struct{ Totals map[string]int }](shop.Admin.Get(read.AdminPath()+"/live")).Totals, map[string]int{"placed": 1})
	}, testkit.Setting("SECKILL_EVENT_RETENTION", "2s"), allowPrivateWebhooks())
}

func TestOldRowsGoUnlessTheyAreStillPending(t *testing.T) {
	t.Parallel()
	const old, recent, stays, goes = true, false, true, false
	const delivered, parked, pending = "status = 'delivered'", "status = 'parked'", "status = 'pending', next_attempt_at = 1 << 50"
	tables := map[string][]struct {
		old    bool
		change string
		stays  bool
	}{
		"links":      {{recent, "expires_at = 1", goes}, {old, "created_at = 1", stays}},
		"activity":   {{old, "at = 1", goes}, {recent, "at = at", stays}},
		"mails":      {{old, parked, goes}, {old, pending + ", link_id = 0", stays}, {recent, parked, stays}},
		"deliveries": {{old, delivered, goes}, {old, parked, goes}, {old, pending, stays}, {recent, delivered, stays}, {recent, parked, stays}},
	}
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		idsIn := func(table string) []string { return cells(t, shop, "SELECT id FROM "+table+" ORDER BY id") }
		confirmEmail(shop.Unconfirmed(ada), box.Link(ada, confirmSubject)).Want(http.StatusNoContent)
		testkit.Equal(t, "links that can still confirm", shop.Number("SELECT COUNT(*) FROM links WHERE purpose = 'confirm-email'"), 0)
		testkit.Eventually(t, "the sent mail is gone", func() bool { return idsIn("mails") == nil })

		// The shop makes the rows itself. Mail to this address is never sent, so it is kept.
		shop.Unconfirmed(testkit.RefusedRecipient)
		shop.Guest.Post("/password-resets", JSON{"email": testkit.RefusedRecipient}).Want(http.StatusNoContent)
		shop.Admin.Post("/admin/invitations", JSON{"email": testkit.RefusedRecipient, "role": "manager"}).Want(http.StatusCreated)
		newReceiver(t, shop, []string{}, nil)
		rush(shop.Shoppers(5), shop.NewSale(Plan{Stock: []int{4}}))
		for table, rows := range tables {
			testkit.Eventually(t, "there are enough "+table, func() bool { return len(idsIn(table)) >= len(rows) })
		}
		for _, instance := range shop.Instances {
			testkit.Must(t, instance.Stop())
		}

		doomed, kept := map[string][]string{}, map[string][]string{}
		for table, rows := range tables {
			ids := idsIn(table)
			for i, row := range rows {
				id := ids[i]
				if row.old {
					id = strconv.Itoa(i + 1) // An id begins with its row's time.
				}
				shop.Exec("UPDATE " + table + " SET id = " + id + ", " + row.change + " WHERE id = " + ids[i])
				if row.stays {
					kept[table] = append(kept[table], id)
				} else {
					doomed[table] = append(doomed[table], id)
				}
			}
		}

		shop.Restart() // The clean-up runs at once, and then not for minutes.

		for table := range tables {
			left := func(ids []string) int {
				return shop.Number("SELECT COUNT(*) FROM " + table + " WHERE id IN (" + strings.Join(ids, ", ") + ")")
			}
			testkit.Eventually(t, "the outlived "+table+" are gone", func() bool { return left(doomed[table]) == 0 })
			testkit.Equal(t, table+" that stay", left(kept[table]), len(kept[table]))
		}
	}, allowPrivateWebhooks())
}
