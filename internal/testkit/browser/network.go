package browser

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"seckill/internal/testkit"
)

// Network stands between a browser and a shop, and fails when told to.
type Network struct {
	// URL is the shop's address through this network.
	URL string
	// Down drops every request but those for assets, which a page may still be loading.
	Down atomic.Bool
	// LoseOrderAnswers lets purchases reach the shop, and drops its answers.
	LoseOrderAnswers atomic.Bool
	// LoseAnswers does the same to every request but a GET.
	LoseAnswers atomic.Bool
	// LoseNextAnswer lets the next change of any kind reach the shop, and drops its answer.
	LoseNextAnswer atomic.Bool
	// RefusePayments answers each start of a payment as a busy shop does.
	RefusePayments atomic.Bool
	// HoldPurchases keeps each purchase from the shop while it is locked.
	HoldPurchases sync.RWMutex

	shop http.Handler
	mu   sync.Mutex
	keys []string
}

// NewNetwork starts a network to the shop at origin. It stops with its test.
func NewNetwork(t testing.TB, origin string) *Network {
	t.Helper()
	target, err := url.Parse(origin)
	testkit.Must(t, err)
	network := &Network{shop: httputil.NewSingleHostReverseProxy(target)}
	server := httptest.NewServer(http.HandlerFunc(network.carry))
	t.Cleanup(server.Close)
	network.URL = server.URL
	return network
}

// Keys returns the Idempotency-Key of each request that had one, dropped or not.
func (n *Network) Keys() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.keys)
}

func (n *Network) carry(w http.ResponseWriter, r *http.Request) {
	key := r.Header.Get("Idempotency-Key")
	if key != "" {
		n.mu.Lock()
		n.keys = append(n.keys, key)
		n.mu.Unlock()
		n.HoldPurchases.RLock()
		defer n.HoldPurchases.RUnlock()
	}
	switch {
	case n.Down.Load() && !strings.HasPrefix(r.URL.Path, "/assets/"):
		panic(http.ErrAbortHandler)
	case n.LoseOrderAnswers.Load() && key != "", n.LoseAnswers.Load() && r.Method != http.MethodGet:
		n.shop.ServeHTTP(httptest.NewRecorder(), r)
		panic(http.ErrAbortHandler)
	case r.Method != http.MethodGet && n.LoseNextAnswer.CompareAndSwap(true, false):
		n.shop.ServeHTTP(httptest.NewRecorder(), r)
		w.WriteHeader(http.StatusBadGateway)
	case n.RefusePayments.Load() && strings.HasSuffix(r.URL.Path, "/payments"):
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusServiceUnavailable)
	default:
		n.shop.ServeHTTP(w, r)
	}
}
