package tests

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

// eachWithMail runs a scenario on the embedded shop, and on two processes on MySQL.
func eachWithMail(t *testing.T, scenario func(*testing.T, *testkit.Shop, *testkit.Mailbox), opts ...testkit.Option) {
	t.Helper()
	eachStarter(t, func(t *testing.T, start starter) {
		box := testkit.NewMailbox(t)
		scenario(t, start(t, append(slices.Clip(opts), box.Option())...), box)
	})
}

func TestEachStepOfAnOrderIsMailedOnce(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		const to, title = "shopper@example.com", `茶壶 <b>"=1+1"</b> 🫖`
		shopper := shop.SignUp(to)
		order := buyByBank(shopper, shop.NewSale(Plan{Title: title}))
		shop.Admin.Post(order.AdminPath()+"/ship", JSON{"carrier": "Post", "tracking_number": "TRACK-1"}).Want(http.StatusOK)
		confirmLastRefund(shop, requestRefund(shop, order, JSON{"amount": 820}).Order())

		letters := map[string]string{
			"Reserved for you: " + title: "Finish your order", "How to pay": testkit.BankInstructions, "is paid": "Thank you",
			"has shipped": "TRACK-1", "coming back": "$8.20", "refunded": "$8.20",
		}
		for subject, text := range letters {
			wantText(t, box.Await(to, subject).Body, text, title, "$19.99", order.Path())
		}
		testkit.Eventually(t, "no mail waits", func() bool { return shop.Number("SELECT COUNT(*) FROM mails") == 0 })
		testkit.Equal(t, "mails about the order", len(box.Find(to, ""))-len(box.Find(to, "Confirm")), len(letters))
	}, testkit.WithBank())
}

func TestMailWaitsForItsServerAndNoAddressBlocksAnother(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		box.Down.Store(true)
		sale := shop.NewSale(Plan{})
		shop.SignUp(testkit.RefusedRecipient).Buy(sale, nil).Want(http.StatusCreated)
		order := shop.SignUp("late@example.com").Buy(sale, nil).Order()
		shop.Lapse(sale)
		shop.AwaitStatus(order, "expired")
		testkit.Eventually(t, "the shop has tried twice", func() bool { return box.TurnedAway.Load() >= 2 })
		testkit.Equal(t, "attempts used up by the outage", shop.Number("SELECT COUNT(*) FROM mails WHERE attempts > 0"), 0)

		box.Down.Store(false)
		box.Await("late@example.com", "Reserved")
		box.Await("late@example.com", "has expired")

		testkit.Eventually(t, "the refused mail is parked", func() bool {
			shop.Exec("UPDATE mails SET attempts = 99, next_attempt_at = 1 WHERE status = 'pending' AND attempts > 0")
			return shop.Number("SELECT COUNT(*) FROM mails WHERE status = 'parked' AND last_error LIKE '%no such mailbox%'") > 0
		})
		wantText(t, shop.Run("audit"), "could not be delivered")
	})
}

func TestALatePayerIsToldWhyTheMoneyComesBack(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := startStripeShop(t, testkit.Embedded, box.Option())
	sale := shop.NewSale(Plan{Stock: []int{1}})
	shopper := shop.Shopper()
	order := addressedOrder(shopper, sale)
	shop.Lapse(sale)
	shop.AwaitStatus(order, "expired")
	awaitPurchase(t, shop.Shopper(), sale)
	shop.MarkPaid(order).Want(http.StatusOK)
	wantText(t, box.Await("shopper@example.com", "coming back").Body, "arrived after the order had ended", "$19.99")
}

func TestWithoutAServerMailGoesToTheDataFolder(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_CURRENCY", "KWD"))
	shop.SignUp("shopper@example.com").Buy(shop.NewSale(Plan{}), nil).Want(http.StatusCreated)
	testkit.Eventually(t, "the mail is a file", func() bool {
		files, _ := filepath.Glob(filepath.Join(shop.Env["SECKILL_DATA_DIR"], "mail", "*.eml"))
		for _, file := range files {
			raw, _ := os.ReadFile(file)
			if mail, err := testkit.ParseMail(raw); err == nil && mail.To == "shopper@example.com" && strings.Contains(mail.Body, "1.999") {
				return true
			}
		}
		return false
	})
}
