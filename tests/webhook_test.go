package tests

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"seckill/internal/testkit"
)

type delivery struct {
	ID               string
	Attempts, Number int
	LastError        string `json:"last_error"`
}

// receiver is a merchant's system. It refuses the first call for each number in flaky.
type receiver struct {
	path   string
	mu     sync.Mutex
	flaky  map[int]bool
	events []testkit.Event
}

func newReceiver(t *testing.T, shop *testkit.Shop, events []string, flaky map[int]bool) *receiver {
	t.Helper()
	r := &receiver{flaky: flaky}
	var verifier *standard.Webhook
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.mu.Lock()
		defer r.mu.Unlock()
		body, _ := io.ReadAll(request.Body)
		var payload struct{ Data testkit.Event }
		if err := verifier.Verify(body, request.Header); err != nil || json.Unmarshal(body, &payload) != nil {
			t.Errorf("the call %s is not signed JSON: %v", body, err)
		}
		if r.flaky[payload.Data.Number] {
			delete(r.flaky, payload.Data.Number)
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		r.events = append(r.events, payload.Data)
	}))
	t.Cleanup(server.Close)

	r.mu.Lock()
	defer r.mu.Unlock()
	created := testkit.Read[struct{ ID, Secret string }](shop.Admin.Post("/admin/webhooks", JSON{"url": server.URL, "events": events}))
	verifier, err := standard.NewWebhook(created.Secret)
	testkit.Must(t, err)
	r.path = "/admin/webhooks/" + created.ID
	return r
}

func (r *receiver) await(t *testing.T, calls int) (numbers []int) {
	t.Helper()
	testkit.Eventually(t, "the calls have come", func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		numbers = nil
		for _, event := range r.events {
			numbers = append(numbers, event.Number)
		}
		return len(numbers) >= calls
	})
	return numbers
}

func (r *receiver) log(shop *testkit.Shop, status string) []delivery {
	return testkit.ReadAll[delivery](shop.Admin, r.path+"/deliveries?status="+status)
}

func allowPrivateWebhooks() testkit.Option {
	return testkit.Setting("SECKILL_WEBHOOKS_ALLOW_PRIVATE", "true")
}

func TestWebhooksArriveSignedAndInOrderThroughFailures(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		const buyers = 70
		r := newReceiver(t, shop, []string{}, map[int]bool{3: true, 60: true})
		sale, shoppers := shop.NewSale(Plan{Stock: []int{buyers}}), shop.Shoppers(buyers)
		rush(shoppers, sale)

		for i, number := range r.await(t, buyers+1) {
			testkit.Equal(t, "the next event", number, i+1)
		}
		testkit.Eventually(t, "all are logged", func() bool { return len(r.log(shop, "delivered")) == buyers+1 })
		log := r.log(shop, "delivered")
		third := log[slices.IndexFunc(log, func(d delivery) bool { return d.Number == 3 })]
		testkit.Equal(t, "attempts", third.Attempts, 2)

		shop.Admin.Post(r.path+"/deliveries/"+third.ID+"/replay", nil).Want(http.StatusOK)
		testkit.Equal(t, "the replay", r.await(t, buyers+2)[buyers+1], 3)
		testkit.Equal(t, "earlier attempts", shop.Number("SELECT earlier_attempts FROM deliveries WHERE id = ?", third.ID), 2)
		shop.Admin.Delete(r.path).Want(http.StatusNoContent)
		shop.Admin.Get(r.path + "/deliveries").Refused("not_found")
	}, allowPrivateWebhooks(), testkit.Instances(2))
}

func TestAWebhookGetsOnlyItsTypesAndCatchesUpAfterAPause(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, allowPrivateWebhooks())
	sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
	shoppers[0].Cancel(shoppers[0].Buy(sale, nil).Order()).Want(http.StatusOK)

	r := newReceiver(t, shop, []string{"order.cancelled"}, nil)
	shop.Admin.Patch(r.path, JSON{"enabled": false}).Want(http.StatusOK)
	shoppers[1].Cancel(shoppers[1].Buy(sale, nil).Order()).Want(http.StatusOK)
	shop.Admin.Patch(r.path, JSON{"enabled": true}).Want(http.StatusOK)
	testkit.Equal(t, "events", r.await(t, 1), []int{5})

	shop.Admin.Patch(r.path, JSON{"events": []string{"order.eaten"}}).Invalid("events[0]")
	if body := shop.Admin.Get(r.path).Body; strings.Contains(string(body), "whsec_") || shop.Number("SELECT COUNT(*) FROM webhooks WHERE secret LIKE 'whsec%'") > 0 {
		t.Errorf("the secret is shown again or stored in the clear: %s", body)
	}
}

func TestAPrivateWebhookIsRefusedAndNeverCalled(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, allowPrivateWebhooks())
	r := newReceiver(t, shop, []string{}, nil)
	shop.Restart(testkit.Setting("SECKILL_WEBHOOKS_ALLOW_PRIVATE", "false"))
	shop.Admin.Post("/admin/webhooks", JSON{"url": shop.URL}).Invalid("private address")

	shop.NewSale(Plan{})
	testkit.Eventually(t, "the call is refused", func() bool {
		log := r.log(shop, "pending")
		return len(log) == 1 && strings.Contains(log[0].LastError, "the address is private")
	})
	testkit.Equal(t, "calls", len(r.await(t, 0)), 0)
}

// newEndpoint adds a webhook for every event, and returns its path and secret.
func newEndpoint(t *testing.T, shop *testkit.Shop, answer http.HandlerFunc) (path, secret string) {
	t.Helper()
	server := httptest.NewServer(answer)
	t.Cleanup(server.Close)
	created := testkit.Read[struct{ ID, Secret string }](shop.Admin.Post("/admin/webhooks", JSON{"url": server.URL}))
	return "/admin/webhooks/" + created.ID, created.Secret
}

func awaitDisabled(t *testing.T, shop *testkit.Shop, path, reason string) {
	t.Helper()
	testkit.Eventually(t, "the webhook is off as "+reason, func() bool {
		webhook := testkit.Read[JSON](shop.Admin.Get(path))
		return webhook["enabled"] == false && webhook["disabled_reason"] == reason
	})
}

func TestAWebhookThatHangsHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	const sales, callers = 12, 8
	shop := testkit.Embedded(t, allowPrivateWebhooks())
	var hanging atomic.Int64
	path, _ := newEndpoint(t, shop, func(http.ResponseWriter, *http.Request) {
		hanging.Add(1)
		<-t.Context().Done()
	})
	// All that is slow comes before the calls begin, since they time out.
	shop.Admin.Patch(path, JSON{"enabled": false}).Want(http.StatusOK)
	var sale testkit.Sale
	for range sales {
		sale = shop.NewSale(Plan{})
	}
	shopper, healthy := shop.Shopper(), newReceiver(t, shop, []string{}, nil)
	shop.Admin.Patch(path, JSON{"enabled": true}).Want(http.StatusOK)
	testkit.Eventually(t, "all its callers hang", func() bool { return hanging.Load() >= callers })

	shopper.Cancel(shopper.Buy(sale, nil).Order()).Want(http.StatusOK)
	testkit.Equal(t, "the other's events", healthy.await(t, 2), []int{2, 3})
	testkit.Equal(t, "calls that timed out first", shop.Number("SELECT COUNT(*) FROM deliveries WHERE last_error <> ''"), 0)
	testkit.Equal(t, "calls that hang", hanging.Load(), callers)
}

func TestAWebhookIsObeyedAndTurnedOffWhenItIsGoneOrDead(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		var status, taken atomic.Int64
		status.Store(http.StatusTooManyRequests)
		path, _ := newEndpoint(t, shop, func(w http.ResponseWriter, _ *http.Request) {
			code := int(status.Load())
			if code == http.StatusOK {
				taken.Add(1)
			}
			w.Header().Set("Retry-After", "7200")
			w.WriteHeader(code)
		})
		awaitRow := func(condition string, args ...any) {
			testkit.Eventually(t, condition, func() bool { return shop.Number("SELECT COUNT(*) FROM deliveries WHERE "+condition, args...) == 1 })
		}
		sale, shopper := shop.NewSale(Plan{}), shop.Shopper()
		awaitRow("last_status = 429 AND next_attempt_at > ?", time.Now().Add(119*time.Minute).UnixMilli())
		isFailing := func() bool { return testkit.Read[struct{ Failing bool }](shop.Admin.Get(path)).Failing }
		testkit.Equal(t, "failing while a call waits", isFailing(), true)
		testkit.Equal(t, "failing in the list", testkit.ReadAll[JSON](shop.Admin, "/admin/webhooks?limit=1")[0]["failing"], true)

		status.Store(http.StatusGone)
		shop.Admin.Patch(path, JSON{}).Want(http.StatusOK)
		awaitDisabled(t, shop, path, "gone")
		awaitRow("status = 'pending' AND last_status = 410")

		status.Store(http.StatusInternalServerError)
		shop.Exec("UPDATE deliveries SET attempts = 99")
		shop.Admin.Patch(path, JSON{"enabled": true}).Want(http.StatusOK)
		awaitDisabled(t, shop, path, "failing")
		awaitRow("status = 'parked'")
		testkit.Equal(t, "webhooks that are off", shop.Metric(shop.Instances[0], "seckill_webhooks_disabled"), 1)

		order := shopper.Buy(sale, nil).Order()
		shop.Exec("UPDATE events SET at = 1")
		shop.Exec("UPDATE orders SET created_at = 1")
		shop.Restart(testkit.Setting("SECKILL_EVENT_RETENTION", "1s"))
		testkit.Eventually(t, "old events go all the same", func() bool { return shop.Number("SELECT pruned_events FROM sales") == 2 })

		status.Store(http.StatusOK)
		testkit.Equal(t, "the reason", testkit.Read[JSON](shop.Admin.Patch(path, JSON{"enabled": true}))["disabled_reason"], nil)
		shopper.Cancel(order).Want(http.StatusOK)
		testkit.Eventually(t, "it goes on past the pruned events", func() bool { return taken.Load() == 1 })
		testkit.Eventually(t, "it is not failing once its calls are taken", func() bool { return !isFailing() })
	}, allowPrivateWebhooks(), testkit.WithMetrics())
}

func TestBothSecretsSignForADayAfterARotation(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, allowPrivateWebhooks())
	type call struct {
		header http.Header
		body   []byte
	}
	calls := make(chan call, 10)
	path, old := newEndpoint(t, shop, func(_ http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		calls <- call{request.Header, body}
	})
	rotated := testkit.Read[struct{ Secret string }](shop.Admin.Patch(path, JSON{"rotate_secret": true})).Secret
	testkit.Equal(t, "the secret after another edit", testkit.Read[JSON](shop.Admin.Patch(path, JSON{}))["secret"], nil)

	signers := func() (secrets []string) {
		shop.NewSale(Plan{})
		testkit.Eventually(t, "a call has come", func() bool { return len(calls) > 0 })
		got := <-calls
		for _, secret := range []string{old, rotated} {
			verifier, err := standard.NewWebhook(secret)
			testkit.Must(t, err)
			if verifier.Verify(got.body, got.header) == nil {
				secrets = append(secrets, secret)
			}
		}
		return secrets
	}
	testkit.Equal(t, "secrets that sign", signers(), []string{old, rotated})
	shop.Exec("UPDATE webhooks SET old_secret_until = old_secret_until - ?", (24 * time.Hour).Milliseconds())
	testkit.Equal(t, "secrets that sign a day later", signers(), []string{rotated})
}
