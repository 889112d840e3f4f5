package tests

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

// snapshot returns a function that takes a shop's MySQL database back to this moment, and tells nobody.
func snapshot(t *testing.T, shop *testkit.Shop) (goBack func()) {
	t.Helper()
	tables := cells(t, shop, "SHOW TABLES")
	for _, table := range tables {
		shop.Exec("CREATE TABLE `was_" + table + "` AS SELECT * FROM `" + table + "`")
	}
	return func() {
		tx, err := shop.DB.Begin()
		testkit.Must(t, err)
		statements := []string{"SET SESSION foreign_key_checks = 0"}
		for _, table := range tables {
			statements = append(statements, "DELETE FROM `"+table+"`", "INSERT INTO `"+table+"` SELECT * FROM `was_"+table+"`")
		}
		for _, statement := range statements {
			_, err := tx.Exec(statement)
			testkit.Must(t, err)
		}
		testkit.Must(t, tx.Commit())
	}
}

func TestARestoredShopWaitsAndThenLearnsWhatWasPaid(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	s, file := startStripeShop(t, testkit.Embedded, box.Option(), allowPrivateWebhooks()), filepath.Join(t.TempDir(), "shop.db")
	testkit.Must(t, s.DB.Close())
	sold, calm, shoppers := s.NewSale(Plan{}), s.NewSale(Plan{}), s.Shoppers(5)
	refundable := s.paidBill()
	paidLater, waiting := addressedOrder(shoppers[0], calm), addressedOrder(shoppers[1], calm)
	hook := newReceiver(t, s.Shop, []string{"order.cancelled", "order.paid"}, nil)
	s.Admin.Patch(hook.path, JSON{"enabled": false}).Want(http.StatusOK)
	shoppers[2].Cancel(shoppers[2].Buy(calm, nil).Order()).Want(http.StatusOK)
	s.Run("backup", file)

	s.pay(s.pressPay(shoppers[0], paidLater))
	stray, unpaid, lostSale := s.openBill(shoppers[3], sold), s.openBill(shoppers[4], sold), s.NewSale(Plan{})
	s.pay(stray)
	testkit.Must(t, s.Instances[0].Stop())
	wantText(t, s.Run("restore", file), "seckill reopen")
	s.Restart()

	s.Admin.Get("/admin/orders").Refused("unauthenticated")
	s.RenewAdmin()
	newcomer := s.Shopper()
	newcomer.Buy(calm, nil).Refused("paused")
	requestRefund(s.Shop, refundable.Order, nil).Refused("paused")
	s.Admin.Post("/admin/sales", testkit.SaleRequest(s.NewProduct("Mug", 1), 1)).Refused("paused")
	s.Admin.Patch(hook.path, JSON{"enabled": true}).Want(http.StatusOK)
	s.Admin.Get(calm.AdminPath() + "/events?after=1").Refused("cursor_expired")
	wantText(t, s.Run("audit"), "on hold")
	wantFailure(t, s.Shop, "stays on hold", "reopen", "--stripe-secret-key", "", "--stripe-webhook-secret", "")
	testkit.Equal(t, "calls of the webhook while on hold", len(hook.log(s.Shop, "delivered")), 0)

	report := s.Run("reopen")
	wantText(t, report, "no order: $19.99", stray.ID, "paused: sale "+sold.ID, "found their orders: 1")
	wantNone(t, "the report", report, unpaid.ID+",")
	testkit.Equal(t, "the order that was paid since", s.Order(paidLater).Status, "paid")
	testkit.Equal(t, "the page that was open", s.atStripe(unpaid).Status, "expired")
	testkit.Equal(t, "the hold was extended", s.Order(waiting).ExpiresAt.After(waiting.ExpiresAt), true)
	numbers := hook.await(t, 2)
	testkit.Equal(t, "the backlog from before the backup comes first", numbers[0] < 100 && numbers[1] > 10_000_000, true)
	awaitSelling(s.Shop, newcomer, calm)
	newcomer.Buy(sold, nil).Refused("paused")
	s.Admin.Post(sold.AdminPath()+"/resume", nil).Want(http.StatusOK)
	awaitSelling(s.Shop, newcomer, sold)
	s.Admin.Get(stray.AdminPath()).Refused("not_found")
	s.NewSale(Plan{})
	s.Guest.Get(lostSale.Path()).Refused("not_found")
	wantText(t, s.Run("reopen"), "not on hold")
}

func TestNothingExpiresOrIsMailedOnHold(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		sale := shop.NewSale(Plan{})
		order := addressedOrder(shop.Shopper(), sale)
		shop.Run("restored")
		awaitHold(t, shop)
		shop.Lapse(sale)
		shop.Exec("UPDATE shop SET held_since = held_since - 3600000")
		shop.Admin.Post("/admin/invitations", JSON{"email": bob, "role": "manager"}).Want(http.StatusCreated)
		// The live view's counts are stored once a second, and the other jobs run more often.
		for presses := range 2 {
			shop.Shopper().Buy(sale, nil).Refused("paused")
			testkit.Eventually(t, "the press is counted", func() bool {
				return shop.Number("SELECT COALESCE(SUM(presses), 0) FROM activity WHERE outcome = 'paused'") > presses
			})
		}
		testkit.Equal(t, "the lapsed hold", shop.Order(order).Status, "held")
		testkit.Equal(t, "mails to the invited", len(box.Find(bob, "")), 0)

		shop.Run("reopen")
		box.Await(bob, "")
		testkit.Equal(t, "the hold has an hour more", time.Until(shop.Order(order).ExpiresAt).Round(time.Hour), time.Hour)
	})
}

// awaitHold waits until every server has started over on hold, and gets a new token.
func awaitHold(t *testing.T, shop *testkit.Shop) {
	t.Helper()
	for _, instance := range shop.Instances {
		testkit.Eventually(t, "the server is on hold", func() bool {
			_, after, _ := strings.Cut(instance.Log(), "is on hold until seckill reopen")
			return strings.Contains(after, "listening")
		})
	}
	shop.Admin.Get("/admin/orders").Refused("unauthenticated")
	shop.RenewAdmin()
}

func TestAMySQLThatHasGoneBackPutsTheShopOnHold(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ stopped, sells bool }{
		"an order, under running servers": {false, true},
		"an order, while stopped":         {true, true},
		"an edit, while stopped":          {true, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shop := testkit.MySQL(t, testkit.Instances(2))
			sale, shopper := shop.NewSale(Plan{}), shop.Shopper()
			goBack := snapshot(t, shop)
			if c.sells {
				shopper.Buy(sale, nil).Want(http.StatusCreated)
			} else {
				shop.Admin.Patch(sale.Product.Path(), JSON{"title": "Teapot"}).Want(http.StatusOK)
			}
			if c.stopped {
				for _, instance := range shop.Instances {
					testkit.Must(t, instance.Stop())
				}
			}
			goBack()
			if c.stopped {
				shop.Restart()
			} else if answer := shopper.Buy(sale, nil); answer.Status == http.StatusCreated {
				t.Errorf("the lost order's id was used again: %s", answer)
			}
			awaitHold(t, shop)
			newcomer := shop.Shopper()
			shop.AwaitState(sale, "paused")
			newcomer.Buy(sale, nil).Refused("paused")
			shop.Run("reopen")
			awaitSelling(shop, newcomer, sale)
		})
	}
}

func TestAMySQLThatCanLoseACommitIsRefused(t *testing.T) {
	t.Parallel()
	server := testkit.StartMySQL(t, localserver.MySQLOptions{BinaryLog: true})
	shop := testkit.Proxied(t, testkit.Wiring{Binary: testkit.Binary(t), MySQL: server, Proxy: func(_ int, address string) string { return address }})
	sale := shop.NewSale(Plan{})
	for _, setting := range []string{"innodb_flush_log_at_trx_commit", "sync_binlog"} {
		shopper := shop.Shopper()
		shop.Exec("SET GLOBAL " + setting + " = 2")
		if setting != "sync_binlog" { // A job logs its failures once a minute.
			testkit.Eventually(t, "the server notices by itself", func() bool { return strings.Contains(shop.Instances[0].Log(), setting+" is 2") })
		}
		shop.Guest.Page("/readyz").Want(http.StatusServiceUnavailable)
		shopper.Buy(sale, nil).Refused("unavailable")
		wantText(t, refusalToStart(t, shop.Env, setting), setting+" is 2")
		wantFailure(t, shop, setting+" is 2", "audit")

		shop.Exec("SET GLOBAL " + setting + " = 1")
		shop.Guest.Page("/readyz").Want(http.StatusOK)
		shopper.Buy(sale, nil).Want(http.StatusCreated)
	}
}

// awaitSelling waits until a sale is open, and buys from it.
func awaitSelling(shop *testkit.Shop, shopper *testkit.Client, sale testkit.Sale) {
	shop.AwaitState(sale, "open")
	shopper.WithKey("after-the-hold").Buy(sale, nil).Want(http.StatusCreated)
}
