package tests

import (
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

var oldestPattern = regexp.MustCompile(`seckill_job_oldest_seconds\{name="(.*)"\} (\d+)`)

func TestHealthChecksFollowTheServer(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shop.Guest.Page("/healthz").Want(http.StatusOK)
		shop.Guest.Page("/readyz").Want(http.StatusOK)
		shop.Env["SECKILL_LISTEN"] = strings.TrimPrefix(shop.URL, "http://")
		shop.Run("healthcheck")

		testkit.Must(t, shop.Instances[0].Freeze())
		defer func() { testkit.Must(t, shop.Instances[0].Thaw()) }()
		if _, err := shop.Try("healthcheck"); err == nil {
			t.Error("the health check passed on a frozen server")
		}
	})
}

func TestMetricsAreOffUnlessSet(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	testkit.Equal(t, "the private listener", shop.Instances[0].MetricsURL, "")
	shop.Guest.Page("/metrics").Want(http.StatusNotFound)
}

func TestMetricsAreOnThePrivateListenerAlone(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithMetrics())
	sale := shop.NewSale(Plan{Stock: []int{3}})
	rush(shop.Shoppers(5), sale)

	shop.Guest.Page("/metrics").Want(http.StatusNotFound)
	shop.Guest.Page("/debug/pprof/").Want(http.StatusNotFound)
	if metrics := shop.Metrics(0); !strings.Contains(metrics, `seckill_purchases_total{outcome="placed"} 3`+"\n") {
		t.Errorf("want three orders counted in:\n%s", metrics)
	}
}

func TestLogsAreJSONWithoutSecretsOrALineForEachPurchase(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		const crowd = 200
		shopper := shop.SignUp(ada)
		rush(shop.Shoppers(crowd), shop.NewSale(Plan{Stock: []int{crowd / 2}}))

		log := shop.Instances[0].Log()
		for line := range strings.Lines(log) {
			if !json.Valid([]byte(line)) {
				t.Errorf("this line is not JSON: %s", line)
			}
		}
		if lines := strings.Count(log, "\n"); lines >= crowd/2 {
			t.Errorf("%d purchases logged %d lines", crowd, lines)
		}
		for _, secret := range []string{testkit.Password, shopper.Token, shop.Admin.Token} {
			if strings.Contains(log, secret) {
				t.Errorf("the log holds %q", secret)
			}
		}
	})
}

func TestTheServerTellsItsTime(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	before := time.Now().Truncate(time.Millisecond)
	now := testkit.Read[struct{ Now time.Time }](shop.Guest.Get("/time")).Now
	if after := time.Now(); now.Before(before) || now.After(after) {
		t.Errorf("the time is %s, want one from %s to %s", now, before, after)
	}
}

func TestAServerShowsTheBacklogOfAWorkerThatIsDown(t *testing.T) {
	t.Parallel()
	eachStarter(t, func(t *testing.T, start starter) {
		box := testkit.NewMailbox(t)
		shop := start(t, testkit.WithMetrics(), testkit.WithBank(), allowPrivateWebhooks(), box.Option(), testkit.Instances(1))
		var isUp atomic.Bool
		path, _ := newEndpoint(t, shop, func(w http.ResponseWriter, _ *http.Request) {
			if !isUp.Load() {
				w.WriteHeader(http.StatusBadGateway)
			}
		})
		box.Down.Store(true)
		shopper, queued, ended, drawn := shop.Unconfirmed(ada), shop.NewSale(waitlisted(1)), shop.NewSale(Plan{}), drawSale(shop, 1)
		for _, name := range []string{"send mail", "call webhooks"} {
			// Whichever instance leases a task counts its failure.
			testkit.Eventually(t, name+" has failed", func() bool {
				return slices.ContainsFunc(shop.Instances, func(instance *localserver.Server) bool {
					return shop.Metric(instance, `seckill_job_failures_total{name="`+name+`"}`) > 0
				})
			})
		}

		shop.Serve(testkit.Binary(t), "--no-jobs")
		order := shopper.Buy(queued, nil).Order()
		for _, waiter := range shop.Shoppers(2) {
			waiter.Waitlist(queued, nil).Want(http.StatusCreated)
		}
		shopper.Cancel(order).Want(http.StatusOK)
		shopper.PayByBank(shopper.Buy(ended, nil).Order(), nil)
		shop.Lapse(queued)
		shop.Exec("UPDATE sales SET starts_at = 1, ends_at = 2, version = version + 1 WHERE id IN (?, ?)", ended.ID, drawn.ID)
		shop.Exec("INSERT INTO checks (id, order_id, priority, status, attempts, last_error, next_attempt_at) SELECT id, order_id, 0, 'pending', 0, '', 1 FROM payments")
		shop.Exec("UPDATE items SET stock = stock + 1 WHERE sale_id = ?", queued.ID) // One unit is owed to the waitlist.

		ages := func() map[string]int {
			ages := map[string]int{}
			for _, series := range oldestPattern.FindAllStringSubmatch(shop.Metrics(0), -1) {
				ages[series[1]], _ = strconv.Atoi(series[2])
			}
			return ages
		}
		testkit.Equal(t, "jobs with a backlog", len(ages()), 11)
		testkit.Eventually(t, "every job is behind", func() bool { return slices.Min(slices.Collect(maps.Values(ages()))) > 0 })

		shop.Exec("UPDATE items SET stock = stock - 1 WHERE sale_id = ?", queued.ID)
		shop.Exec("DELETE FROM checks")
		box.Down.Store(false)
		isUp.Store(true)
		shop.Admin.Patch(path, JSON{}).Want(http.StatusOK)
		shop.Restart()
		testkit.Eventually(t, "no job is behind", func() bool { return slices.Max(slices.Collect(maps.Values(ages()))) == 0 })
		for name := range ages() {
			wantText(t, shop.Metrics(0), `seckill_job_failures_total{name="`+name+`"}`)
			wantText(t, string(contentOf(t, "../deploy/alerts.yml")), name)
		}
	})
}
