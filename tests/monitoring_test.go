package tests

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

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
