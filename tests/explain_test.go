package tests

import (
	"encoding/hex"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	traces "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"seckill/deploy"
	"seckill/internal/testkit"
)

const requestID = "X-Request-Id"

func TestEveryAnswerHasItsOwnRequestID(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, seen := shop.NewSale(Plan{}), map[string]bool{"": true}
	for _, path := range []string{"/", "/nowhere", "/sign-in/", "/api/v1/time", "/api/v1/orders", "/api/v1/accounts", "/api/v1" + sale.Path() + "/events"} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, shop.URL+path, nil)
		testkit.Must(t, err)
		answer, err := http.DefaultTransport.RoundTrip(request) // It follows no redirect, and waits for no stream's end.
		testkit.Must(t, err)
		testkit.Must(t, answer.Body.Close())
		id := answer.Header.Get(requestID)
		testkit.Equal(t, path+" has no id, or an earlier one", seen[id], false)
		seen[id] = true
	}
	refused := shop.Guest.Get("/orders")
	wantText(t, string(refused.Body), `"request_id":"`+refused.Header.Get(requestID)+`"`)
}

func TestOnlyATrustedProxyNamesARequest(t *testing.T) {
	t.Parallel()
	shop, wary := testkit.Embedded(t), testkit.Embedded(t, trusting("none"))
	keeps := func(client *testkit.Client, id string) bool {
		return client.With(requestID, id).Get("/time").Header.Get(requestID) == id
	}
	testkit.Equal(t, "a trusted proxy's id is kept", keeps(shop.Guest, "Root=1-67891233"), true)
	testkit.Equal(t, "a stranger's is", keeps(wary.Guest, "mine"), false)
	testkit.Equal(t, "one with quotes is", keeps(shop.Guest, `a "b"`), false)
	testkit.Equal(t, "a long one is", keeps(shop.Guest, strings.Repeat("a", 129)), false)

	_, visitor := shop.Nginx(deploy.Nginx(), t.TempDir())
	testkit.Equal(t, "a shopper's, through nginx, is", keeps(visitor, "mine"), false)
	first, cached := visitor.Get("/sales").Header[requestID], visitor.Get("/sales").Header[requestID]
	if len(first) != 1 || len(cached) != 1 || first[0] == cached[0] {
		t.Errorf("a cached answer has the ids %v, and then %v", first, cached)
	}
}

func TestAPurchaseBehindALockIsExplainedInTheLog(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.WithMetrics())
	sale, shoppers, server := shop.NewSale(Plan{}), shop.Shoppers(2), shop.Instances[0]
	release := holding(t, shop, "BEGIN", "UPDATE sales SET version = version WHERE id = "+sale.ID)
	ahead := make(chan *testkit.Answer)
	go func() { ahead <- shoppers[0].Buy(sale, nil) }()
	testkit.Eventually(t, "a batch waits for the lock", func() bool {
		return shop.Metric(server, "seckill_lane_depth") == 1 && shop.Metric(server, `go_sql_in_use_connections{db_name="writer"}`) > 0
	})
	answers := []*testkit.Answer{shoppers[1].Buy(sale, nil), <-ahead}
	release()

	type line struct {
		RequestID string `json:"request_id"`
		SaleID    string `json:"sale_id"`
		Lane      int    `json:"lane_ms"`
		Lock      int    `json:"lock_ms"`
		Commit    *int   `json:"commit_ms"`
	}
	var lines [2]line
	for i, answer := range answers {
		id := answer.Refused("overloaded").Header.Get(requestID)
		testkit.Eventually(t, "the refusal is logged", func() bool { return strings.Contains(server.Log(), id) })
		for text := range strings.Lines(server.Log()) {
			if strings.Contains(text, id) {
				testkit.Must(t, json.Unmarshal([]byte(text), &lines[i]))
			}
		}
		testkit.Equal(t, "the sale in the log", lines[i].SaleID, sale.ID)
	}
	// The database gives up on a lock after 3 seconds.
	if behind, ahead := lines[0], lines[1]; ahead.Lock < 2000 || behind.Lane == 0 || ahead.Commit == nil {
		t.Errorf("want the first to wait for the lock, and the second in the lane: %+v, %+v", ahead, behind)
	}
	testkit.Equal(t, "waits in the metric", shop.Metric(server, "seckill_lane_wait_seconds_count"), 2)
	testkit.Equal(t, "the lanes' depth afterwards", shop.Metric(server, "seckill_lane_depth"), 0)
	if shop.Metric(server, "seckill_redis_seconds_count") == 0 {
		t.Error("no round trip to Redis was timed")
	}
}

func TestATracedPurchaseLinksToItsBatch(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	var raw []byte
	spans := map[string]*traces.Span{}
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var export collector.ExportTraceServiceRequest
		body, _ := io.ReadAll(r.Body)
		if err := proto.Unmarshal(body, &export); err != nil || r.URL.Path != "/v1/traces" {
			t.Errorf("%s got no traces: %v", r.URL.Path, err)
		}
		mu.Lock()
		defer mu.Unlock()
		raw = append(raw, body...)
		for _, resource := range export.ResourceSpans {
			for _, span := range resource.ScopeSpans[0].Spans {
				spans[hex.EncodeToString(span.SpanId)] = span
			}
		}
	}))
	t.Cleanup(receiver.Close)
	shop := testkit.Embedded(t, testkit.Setting("OTEL_EXPORTER_OTLP_ENDPOINT", receiver.URL), testkit.Setting("OTEL_SERVICE_NAME", "noon-shop"))
	const buyers, traceID = 20, "4bf92f3577b34da6a3ce929d0e0e4736"
	sale, shoppers := shop.NewSale(Plan{Stock: []int{buyers}}), shop.Shoppers(buyers)
	shoppers[0] = shoppers[0].With("traceparent", "00-"+traceID+"-00f067aa0ba902b7-01")
	answers := rush(shoppers, sale)
	testkit.Must(t, shop.Instances[0].Stop())

	mu.Lock()
	defer mu.Unlock()
	linked, followed := 0, 0
	for _, span := range spans {
		if span.Name != "POST /api/v1/sales/{id}/orders" {
			continue
		}
		if len(span.Links) == 1 && spans[hex.EncodeToString(span.Links[0].SpanId)].GetName() == "batch" {
			linked++
		}
		if hex.EncodeToString(span.TraceId) == traceID {
			followed++
		}
	}
	testkit.Equal(t, "purchases linked to a batch, and in the caller's trace", [2]int{linked, followed}, [2]int{buyers, 1})
	wantText(t, string(raw), "noon-shop", answers[0].Header.Get(requestID))
	wantNone(t, "the traces", string(raw), shoppers[0].Token, shop.Admin.Token)

	shop.Env["OTEL_TRACES_EXPORTER"] = "zipkin"
	if _, err := shop.Try("serve"); err == nil || !strings.Contains(err.Error(), "OTEL_TRACES_EXPORTER") {
		t.Errorf("an exporter that the shop lacks gives %v", err)
	}
}
