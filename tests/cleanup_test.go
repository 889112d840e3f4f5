package tests

import (
	"net/http"
	"testing"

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

		stored := func(sale testkit.Sale) int {
			return shop.Number("SELECT last_event - pruned_events FROM sales WHERE id = ?", sale.ID)
		}
		testkit.Eventually(t, "what all have read is gone", func() bool { return stored(read) == 1 })
		testkit.Eventually(t, "the old session is gone", func() bool { return shop.Number("SELECT COUNT(*) FROM sessions WHERE expires_at = 1") == 0 })
		testkit.Equal(t, "events that the webhook has yet to read", stored(unread), 1)
		testkit.Equal(t, "an old cursor is told", watch(t, testkit.DialEvents, shopper, read, 1).event(), "3 reload")
		testkit.Equal(t, "a cursor within what is kept", watch(t, testkit.DialEvents, shopper, read, 2).event(), "3 order.cancelled")
		shop.Admin.Get(read.AdminPath() + "/events?after=1").Refused("cursor_expired")
		testkit.Equal(t, "the feed", len(testkit.ReadAll[JSON](shop.Admin, read.AdminPath()+"/events?after=0")), 1)

		shop.Admin.Delete(paused.path).Want(http.StatusNoContent)
		testkit.Eventually(t, "the rest is gone", func() bool { return stored(read)+stored(unread) == 0 })
		testkit.Equal(t, "rows of events", shop.Number("SELECT COUNT(*) FROM events"), 0)
	}, testkit.Setting("SECKILL_EVENT_RETENTION", "2s"), allowPrivateWebhooks())
}
