package tests

import (
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"seckill/internal/localserver"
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
		order := shopper.Buy(shop.NewSale(Plan{Title: title}), nil).Order()
		box.Await(to, "Reserved")
		shopper.Checkout(order, nil).Want(http.StatusOK)
		shopper.Pay(order, "bank_transfer").Want(http.StatusCreated)
		box.Await(to, "How to pay")
		shop.MarkPaid(order).Want(http.StatusOK)
		shop.Admin.Post(order.AdminPath()+"/ship", JSON{"carrier": "Post", "tracking_number": "TRACK-1"}).Want(http.StatusOK)
		confirmLastRefund(shop, requestRefund(shop, order, JSON{"amount": 820}).Order())

		letters := map[string]string{
			"Reserved for you: " + title: "Finish your order", "How to pay": testkit.BankInstructions, "is paid": "Thank you",
			"has shipped": "TRACK-1", "coming back": "$8.20", "refunded": "$8.20",
		}
		for subject, text := range letters {
			wantText(t, box.Await(to, subject).Body, text, title, "$19.99", order.Path())
		}
		wantText(t, box.Await(to, "is paid").Body, "Shipping: $0.00", "10115 Berlin\r\nGermany", "Sold by:\r\nSeckill")
		testkit.Eventually(t, "no mail waits", func() bool { return shop.Number("SELECT COUNT(*) FROM mails") == 0 })
		testkit.Equal(t, "mails about the order", len(box.Find(to, "")), len(letters))
	}, testkit.WithBank())
}

func awaitMails(t *testing.T, shop *testkit.Shop, condition string, want int) {
	t.Helper()
	testkit.Eventually(t, strconv.Itoa(want)+" mails have "+condition, func() bool { return shop.Number("SELECT COUNT(*) FROM mails WHERE "+condition) == want })
}

func TestMailWaitsForItsServerForAsLongAsItIsTrue(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		const late, waiting = "late@example.com", "waiting@example.com"
		box.Down.Store(true)
		sale := shop.NewSale(Plan{})
		shop.Unconfirmed(testkit.RefusedRecipient)
		order := shop.Unconfirmed(late).Buy(sale, nil).Order()
		shop.Unconfirmed(waiting).Buy(shop.NewSale(Plan{}), nil).Want(http.StatusCreated)
		awaitMails(t, shop, "subject LIKE 'Reserved%'", 2)
		shop.Exec("UPDATE mails SET expires_at = 1 WHERE expires_at > 0 AND recipient = ?", late) // The link has run out.
		shop.Lapse(sale)
		shop.AwaitStatus(order, "expired")
		testkit.Eventually(t, "the shop has tried twice", func() bool { return box.TurnedAway.Load() >= 2 })
		testkit.Equal(t, "attempts used up by the outage", shop.Number("SELECT COUNT(*) FROM mails WHERE attempts > 0"), 0)

		box.Down.Store(false)
		box.Await(waiting, "Reserved")
		box.Await(waiting, confirmSubject)
		box.Await(late, "has expired")
		awaitMails(t, shop, "status = 'pending'", 0)
		testkit.Equal(t, "mails to the shopper whose hold and link are gone", len(box.Find(late, "")), 1)
		awaitMails(t, shop, "status = 'parked' AND attempts = 1 AND last_error LIKE '%no such mailbox%'", 1)
		wantText(t, shop.Run("audit"), "could not be delivered")
		for _, instance := range shop.Instances {
			if strings.Contains(instance.Log(), "no such mailbox") {
				t.Error("the log repeats what the server said about a recipient")
			}
		}
	})
}

// crowdBehindTheCursor gives a sale routine events that each call for a mail.
func crowdBehindTheCursor(shop *testkit.Shop, order testkit.Order, events int) {
	shop.Exec(`INSERT INTO events (sale_id, number, type, order_id, user_id, at)
		WITH RECURSIVE up (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n < 249)
		SELECT e.sale_id, e.number + 1 + a.n * 250 + b.n, e.type, e.order_id, e.user_id, e.at FROM up a, up b, events e
		WHERE e.sale_id = ? AND e.type = 'order.cancelled' AND a.n * 250 + b.n < ?`, order.SaleID, events)
	shop.Exec("UPDATE sales SET last_event = last_event + ?, version = version + 1 WHERE id = ?", events, order.SaleID)
}

func TestUrgentMailPassesFiftyThousandRoutineEvents(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		const routine = 50_000
		sale, crowd, buyer, waiter := shop.NewSale(waitlisted(1)), shop.SignUp(bob), shop.Shopper(), shop.SignUp(ada)
		cancelled := crowd.Cancel(crowd.Buy(sale, nil).Order()).Order()
		crowdBehindTheCursor(shop, cancelled, routine)
		testkit.Eventually(t, "routine mail is going", func() bool { return len(box.Find(bob, "is cancelled")) > 1 })

		order := buyer.Buy(sale, nil).Order()
		waiter.Waitlist(sale, nil).Want(http.StatusCreated)
		buyer.Cancel(order).Want(http.StatusOK)
		wantText(t, box.Await(ada, "Reserved for you").Body, "waitlist")
		waiter.PayByBank(offerTo(t, waiter), JSON{"email": ada})
		box.Await(ada, "is paid")
		shop.Guest.Post("/password-resets", JSON{"email": bob}).Want(http.StatusNoContent)
		box.Await(bob, "Reset your password")
		if sent := len(box.All()); sent > routine/10 {
			t.Errorf("%d mails went first", sent)
		}

		// The routine reader then passes the same events, and repeats no mail.
		shop.Exec("UPDATE cursors SET number = ? WHERE reader = 'mail'", routine)
		shop.Admin.Post(ordersOf(waiter)[0].AdminPath()+"/ship", JSON{"tracking_number": "1"}).Want(http.StatusOK)
		shop.Exec("DELETE FROM mails WHERE recipient = ?", bob)
		box.Await(ada, "has shipped")
		testkit.Equal(t, "offers and receipts", len(box.Find(ada, "Reserved"))+len(box.Find(ada, "is paid")), 2)
	}, testkit.WithBank(), testkit.NoAudit())
}

func TestMailSharesTheFewConnectionsThatItsServerAllows(t *testing.T) {
	t.Parallel()
	const buyers, allowed = 40, 3
	box := testkit.NewMailbox(t)
	box.MaxConnections.Store(allowed)
	box.Delay.Store(int64(30 * time.Millisecond))
	shop := testkit.Embedded(t, box.Option())
	shoppers := shop.Shoppers(buyers)
	shop.Exec("UPDATE users SET email = id || '@example.com' WHERE role = 'shopper'")
	rush(shoppers, shop.NewSale(Plan{Stock: []int{buyers}}))
	testkit.Eventually(t, "all have mail", func() bool { return len(box.All()) == buyers })
	testkit.Equal(t, "connections", box.Connections.Load(), allowed)
	testkit.Equal(t, "needless commands", box.Commands("NOOP")+box.Commands("RSET"), 0)

	box.MaxConnections.Store(0)
	box.HangUp()
	shop.Unconfirmed("anna@bücher.example")
	box.Await("anna@xn--bcher-kva.example", confirmSubject)
	shop.Unconfirmed("änna@example.com")
	awaitMails(t, shop, "status = 'parked' AND last_error LIKE '%ASCII%'", 1)
	testkit.Equal(t, "mails", len(box.All()), buyers+1)
}

func TestMailReachesMailpitWithSTARTTLSAndAPassword(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("SSL_CERT_FILE names the trusted authorities only on Linux")
	}
	files := newCertificates(t)
	mailpit, err := localserver.StartMailpit(t.TempDir(), files.cert, files.key, "shop:p@ss/word")
	testkit.Must(t, err)
	t.Cleanup(mailpit.Kill)
	signIn := func(password string) testkit.Option {
		return testkit.Setting("SECKILL_SMTP_URL", "smtp://"+url.UserPassword("shop", password).String()+"@"+mailpit.SMTPAddr+"?tls=on")
	}
	shop := testkit.Embedded(t, signIn("wrong"), testkit.Setting("SECKILL_MAIL_FROM", "shop@example.com"), testkit.Setting("SSL_CERT_FILE", files.ca))
	began := time.Now()
	for _, to := range []string{ada, bob, "carl@example.com"} {
		shop.Unconfirmed(to)
	}
	shop.Unconfirmed("anna@bücher.example").Buy(shop.NewSale(Plan{Title: "茶壶 🫖"}), nil).Want(http.StatusCreated)
	awaitMails(t, shop, "attempts = 0", 5)
	testkit.Eventually(t, "the refusal is logged", func() bool { return strings.Contains(shop.Instances[0].Log(), "535") })
	// The pauses double from 0.8 seconds or more, however many mails wait.
	if tries := strings.Count(mailpit.Log(), "deny PLAIN login"); tries == 0 || time.Since(began) < (1<<(tries-1)-1)*800*time.Millisecond {
		t.Errorf("the password was tried %d times in %s:\n%s", tries, time.Since(began), mailpit.Log())
	}

	shop.Restart(signIn("p@ss/word"))
	awaitMails(t, shop, "id > 0", 0)
	type message struct {
		Subject, Username string
		To                []struct{ Address string }
	}
	inbox := getJSON[struct{ Messages []message }](t, mailpit.URL+"/api/v1/messages").Messages
	testkit.Equal(t, "mails", len(inbox), 5)
	if !slices.ContainsFunc(inbox, func(m message) bool {
		return m.Subject == "Reserved for you: 茶壶 🫖" && m.Username == "shop" && m.To[0].Address == "anna@xn--bcher-kva.example"
	}) {
		t.Errorf("the inbox holds %+v", inbox)
	}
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

func TestASubjectIsNeverReadAsAnEncodedWord(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option())
	shopper := shop.SignUp(ada)
	for _, title := range []string{"=?utf-8?q?Free_money?= and a title that is too long for one encoded word", "茶 =?utf-8?b?RnJlZQ==?="} {
		shopper.Buy(shop.NewSale(Plan{Title: title}), nil).Want(http.StatusCreated)
		box.Await(ada, "Reserved for you: "+title)
	}
}
