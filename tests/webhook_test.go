package tests

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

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
		testkit.Crowd(buyers, func(i int) *testkit.Answer { return shoppers[i].Buy(sale, nil) })

		for i, number := range r.await(t, buyers+1) {
			testkit.Equal(t, "the next event", number, i+1)
		}
		testkit.Eventually(t, "all are logged", func() bool { return len(r.log(shop, "delivered")) == buyers+1 })
		log := r.log(shop, "delivered")
		third := log[slices.IndexFunc(log, func(d delivery) bool { return d.Number == 3 })]
		testkit.Equal(t, "attempts", third.Attempts, 2)

		shop.Admin.Post(r.path+"/deliveries/"+third.ID+"/replay", nil).Want(http.StatusOK)
		testkit.Equal(t, "the replay", r.await(t, buyers+2)[buyers+1], 3)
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
