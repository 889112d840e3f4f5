package tests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"seckill/internal/testkit"
)

func rowCounts(shop *testkit.Shop) Tally {
	counts := Tally{}
	for table := range strings.FieldsSeq("users sessions products variants sales items orders events mails deliveries") {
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
			if r.ContentLength == 0 {
				first.Do(func() {
					hidden, token = strings.TrimSuffix(strings.TrimPrefix(r.URL.Path, "/api/v1"), "/orders"), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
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
		answers := []*testkit.Answer{passerBy.Get(hidden), passerBy.Post(hidden+"/orders", nil), shop.Guest.As(token).Buy(genuine, nil), shop.Guest.Get("/sales")}
		close(looked)
		testkit.Must(t, <-done)
		for _, answer := range answers[:3] {
			answer.Refused("not_found")
		}
		wantNone(t, "the list", string(answers[3].Want(http.StatusOK).Body), "Rehearsal")

		wantText(t, string(contentOf(t, report)), "<dt>Orders</dt><dd>10<", "<td>sold_out</td><td>20<", "10 orders were stored", "in a minute", "<polyline")
		wantNone(t, "the report", string(contentOf(t, report)), urlPassword)
		testkit.Equal(t, "rows", rowCounts(shop), before)
		testkit.Equal(t, "the real sale's stock", shop.Left(genuine), 5)
	}, allowPrivateWebhooks())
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
