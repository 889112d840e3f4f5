package stripe_test

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"seckill/domain"
	"seckill/internal/localserver"
	"seckill/internal/testkit"
	"seckill/repository/kv"
	"seckill/service/payment"
	"seckill/service/payment/stripe"
)

// stripe-mock holds each request to Stripe's own OpenAPI file.
func TestEveryRequestHasAShapeThatStripeAccepts(t *testing.T) {
	answered := make(chan string, 100)
	provider := newProvider(t, watch(t, startMock(t), answered), stripe.ImmediateMethods()...)
	attempt := &domain.Payment{
		ID: 7, OrderID: domain.NewOrderID(1, 2), Status: domain.PaymentOpen, Amount: 1999, Currency: "USD", CreatedAt: domain.SystemClock(),
	}

	testkit.Must(t, provider.Verify(t.Context()))
	session, err := provider.Start(t.Context(), payment.Attempt{Payment: attempt, Order: kettles, ReturnURL: "https://shop.example/orders/S1N2"})
	testkit.Must(t, err)
	attempt.Session = session.ID
	for _, ask := range []payment.Ask{
		{Payment: attempt, Close: true},
		{Payment: attempt, Refunds: []*domain.Refund{{ID: 8, Amount: 500}}},
	} {
		_, err = provider.Sync(t.Context(), ask)
		testkit.Must(t, err)
	}

	close(answered)
	var calls []string
	for call := range answered {
		calls = append(calls, regexp.MustCompile(`(cs|re)_\w+`).ReplaceAllString(call, "ID"))
	}
	slices.Sort(calls[:5]) // The key's permissions are tried all at once.
	testkit.Equal(t, "calls", calls, []string{
		"200 GET /v1/charges", "200 GET /v1/disputes", "200 GET /v1/payment_intents", "200 POST /v1/checkout/sessions/ID/expire", "200 POST /v1/refunds/ID",
		"200 POST /v1/checkout/sessions", "200 GET /v1/checkout/sessions/ID", "200 POST /v1/checkout/sessions/ID/expire",
		"200 GET /v1/checkout/sessions/ID", "200 GET /v1/refunds", "200 POST /v1/refunds", "200 GET /v1/disputes",
	})
}

func TestStripeMockRefusesAWrongShape(t *testing.T) {
	provider := newProvider(t, startMock(t).String(), "seashells")

	_, err := provider.Start(t.Context(), payment.Attempt{Payment: &domain.Payment{Amount: 1999, Currency: "USD"}, Order: kettles})

	testkit.Equal(t, "refusal", domain.CodeOf(err), domain.InvalidState)
}

var kettles = &domain.OrderView{
	Order: &domain.Order{Quantity: 2}, Title: "Kettle", VariantName: "Red", Language: "zh",
	Address: &domain.Address{
		Email: "ada@example.com", Name: "Ada", Phone: "555 0100", Line1: "1 Main Street", Line2: "Flat 2",
		City: "Austin", Region: "TX", Postcode: "73301", Country: "US",
	},
}

func newProvider(t *testing.T, address string, methods ...string) *stripe.Provider {
	memory, err := kv.Open(t.Context(), "", "shop", slog.New(slog.DiscardHandler))
	testkit.Must(t, err)
	return stripe.New(stripe.Config{
		SecretKey: "sk_test_shapes", APIURL: address, Methods: methods, Rate: 1000, Turns: kv.NewTurns(memory),
		Currency: "USD", ShopName: func() string { return "Shop" },
	})
}

func startMock(t *testing.T) *url.URL {
	t.Helper()
	address, _, err := localserver.FreeAddr()
	testkit.Must(t, err)
	mock, err := localserver.Start(localserver.Spec{
		Path: testkit.Need(t, "stripe-mock"),
		// Without both addresses it listens on every interface.
		Args: []string{"-http-addr", address, "-https-addr", "127.0.0.1:0"},
		Ready: func(string) error {
			connection, err := net.Dial("tcp", address)
			if err != nil {
				return err
			}
			return connection.Close()
		},
	})
	testkit.Must(t, err)
	t.Cleanup(mock.Kill)
	return &url.URL{Scheme: "http", Host: address}
}

// watch stands before the mock, and reports each call with its status.
func watch(t *testing.T, mock *url.URL, answered chan<- string) string {
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(mock) },
		ModifyResponse: func(r *http.Response) error {
			answered <- strconv.Itoa(r.StatusCode) + " " + r.Request.Method + " " + r.Request.URL.Path
			if r.Request.URL.Query().Has("expand[0]") {
				return markPaidAndDisputed(r)
			}
			return nil
		},
	})
	t.Cleanup(proxy.Close)
	return proxy.URL
}

// markPaidAndDisputed leads the provider on to its remaining calls, since the
// mock's sessions are never paid.
func markPaidAndDisputed(r *http.Response) error {
	defer r.Body.Close()
	var session map[string]any
	if err := json.NewDecoder(r.Body).Decode(&session); err != nil {
		return err
	}
	session["status"], session["payment_status"] = "open", "paid"
	session["payment_intent"] = map[string]any{"id": "pi_1", "currency": "usd", "latest_charge": map[string]any{"disputed": true}}
	body, err := json.Marshal(session)
	r.Body = io.NopCloser(bytes.NewReader(body))
	r.Header.Del("Content-Length")
	return err
}
