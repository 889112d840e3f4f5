package tests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

func rowCounts(shop *testkit.Shop) Tally {
	counts := Tally{}
	for table := range strings.FieldsSeq("users sessions products variants sales items orders events deliveries entries waiters draws access_codes checkouts payments checks") {
		counts[table] = shop.Number("SELECT COUNT(*) FROM " + table)
	}
	return counts
}

const urlPassword = "opensesame"

func withPassword(address string) string {
	return strings.Replace(address, "//", "//staff:"+urlPassword+"@", 1)
}

func TestARehearsalIsHiddenReportsAndLeavesNothing(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		genuine, passerBy := shop.NewSale(Plan{Stock: []int{5}}), shop.Shopper()
		held := addressedOrder(passerBy, genuine)
		receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a webhook was called") }))
		defer receiver.Close()
		shop.Admin.Post("/admin/webhooks", JSON{"url": receiver.URL}).Want(http.StatusCreated)
		before := rowCounts(shop)

		// The proxy sees the rehearsal's first request, and looks at the shop while it waits.
		var hidden, token string
		var first sync.Once
		arrived, looked, done := make(chan struct{}), make(chan struct{}), make(chan error, 1)
		target, _ := url.Parse(shop.URL)
		forward := httputil.NewSingleHostReverseProxy(target)
		proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, "/captchas") {
				first.Do(func() {
					hidden, token = strings.TrimSuffix(strings.TrimPrefix(r.URL.Path, "/api/v1"), "/captchas"), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
					close(arrived)
					<-looked
				})
			}
			forward.ServeHTTP(w, r)
		}))
		defer proxy.Close()
		report := filepath.Join(t.TempDir(), "report.html")
		go func() {
			_, err := shop.Try("rehearse", "--url", withPassword(proxy.URL), "--rate", "30", "--duration", "1s", "--units", "10", "--connections", "8", "--report", report)
			done <- err
		}()
		select {
		case err := <-done:
			t.Fatalf("the rehearsal sent no crowd: %v", err)
		case <-arrived:
		}
		rehearser := shop.Guest.As(token)
		answers := []*testkit.Answer{
			shop.Guest.Get("/sales"), passerBy.Get(hidden), passerBy.Post(hidden+"/orders", nil), passerBy.Post(hidden+"/captchas", nil),
			rehearser.Buy(genuine, nil), rehearser.Post(genuine.Path()+"/captchas", nil), rehearser.Waitlist(genuine, nil), rehearser.Join(genuine),
		}
		pretended := passerBy.Pay(held, "test")
		shop.Admin.Post("/admin"+hidden+"/items", JSON{"variant_id": genuine.Items[0].VariantID, "price": 1, "stock": 0}).Refused("invalid_state")
		close(looked)
		testkit.Must(t, <-done)
		for _, answer := range answers[1:] {
			answer.Refused("not_found")
		}
		pretended.Invalid("method")
		wantNone(t, "the list", string(answers[0].Want(http.StatusOK).Body), "Rehearsal")

		wantText(t, string(contentOf(t, report)), "<dt>Orders</dt><dd>10<", "<dt>Paid</dt><dd>10<", "All 10 units were gone after", "<td>get a captcha</td><td>30<", "<td>sold_out</td><td>20<", "10 orders were stored", "in a minute", "<polyline")
		wantNone(t, "the report", string(contentOf(t, report)), urlPassword)
		testkit.Equal(t, "rows", rowCounts(shop), before)
		testkit.Equal(t, "mails to its shoppers", shop.Number("SELECT COUNT(*) FROM mails WHERE user_id <> ?", held.UserID), 0)
		testkit.Equal(t, "the real sale's stock", shop.Left(genuine), 4)
	}, allowPrivateWebhooks())
}

func TestARehearsalTakesTheJourneyOfTheSaleThatItCopies(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	later := time.Now().Add(30 * time.Minute)
	room := shop.NewSale(Plan{Products: 2, Stock: []int{1, 2}, Rules: JSON{
		"mode": "queue", "admit_per_second": 1000, "max_orders": 2, "captcha": true, "code_required": true, "waitlist": true,
		"require_verified_email": true, "ship_countries": []string{"JP"}, "starts_at": later,
	}})
	draw := shop.NewSale(Plan{Rules: JSON{"mode": "draw", "starts_at": later}})
	before := rowCounts(shop)
	rehearse := func(args ...string) (string, error) {
		return shop.Try(append([]string{"rehearse", "--url", shop.URL, "--rate", "12", "--duration", "1s", "--report", filepath.Join(t.TempDir(), "r.html")}, args...)...)
	}

	printed, err := rehearse("--like", room.ID)
	testkit.Must(t, err)
	wantText(t, strings.Join(strings.Fields(printed), " "), "join the waiting room 12 0", "get a captcha", "get a pass", "check out 6 0", "pay 6 0",
		"0 not served", "All 6 units were gone after", "The last shopper knew", "6 had paid")
	printed, err = rehearse("--like", draw.ID)
	testkit.Must(t, err)
	wantText(t, printed, "12 shoppers entered the draw.")
	testkit.Equal(t, "rows", rowCounts(shop), before)

	_, err = rehearse("--like", "99")
	wantText(t, fmt.Sprint(err), "--like 99: There is no such sale.")
}

func TestWrkLoadsASaleWithACaptchaToItsEnd(t *testing.T) {
	t.Parallel()
	wrk, shop := localserver.Binary(testkit.Need(t, "wrk")), testkit.Embedded(t, testkit.WithBank())
	for script, status := range map[string]string{"purchase.lua": "held", "journey.lua": "paid"} {
		sale := shop.NewSale(Plan{Rules: JSON{"mode": "queue", "captcha": true, "code_required": true}})
		tokens := filepath.Join(t.TempDir(), "tokens.txt")
		testkit.Must(t, os.WriteFile(tokens, []byte(shop.Run("loadtest", "shoppers", "--count", "8", "--sale", sale.ID)), 0o600))
		_, err := wrk.Run(t.Context(), localserver.Env{"ADMIN_TOKEN": shop.Admin.Token},
			"-t1", "-c4", "-d60s", "--timeout", "30s", "-s", "../bench/wrk/"+script, shop.URL, "--", tokens, sale.ID)
		testkit.Must(t, err)
		testkit.Equal(t, script, shop.Number("SELECT COUNT(*) FROM orders WHERE sale_id = ? AND status = ?", sale.ID, status), 8)
	}

	strict := shop.NewSale(Plan{Rules: JSON{"require_verified_email": true}})
	_, err := shop.Try("loadtest", "shoppers", "--count", "1", "--sale", strict.ID)
	wantText(t, fmt.Sprint(err), "require_verified_email")
}

func TestARehearsalAgainstAnotherShopSaysSoAndCleansUp(t *testing.T) {
	t.Parallel()
	shop, other := testkit.Embedded(t), testkit.Embedded(t)
	before := rowCounts(shop)
	for address, fault := range map[string]string{
		withPassword(other.URL):                            "does not answer as this shop",
		withPassword(other.URL) + "x":                      "--url must be",
		"staff:" + urlPassword + "@127.0.0.1":              "--url must be",
		"http://127.0.0.1:1/" + urlPassword + "@127.0.0.1": "--url must be",
	} {
		printed, err := shop.Try("rehearse", "--url", address, "--rate", "5")
		// The test's own error repeats the command line.
		said := printed + strings.Replace(fmt.Sprint(err), address, "", 1)
		wantText(t, said, fault)
		wantNone(t, "the output", said, urlPassword)
	}
	testkit.Equal(t, "rows", rowCounts(shop), before)
}
