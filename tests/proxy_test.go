package tests

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"seckill/deploy"
	"seckill/internal/testkit"
)

const strangeProxy = "is not trusted sends X-Forwarded-For"

func forwarded(c *testkit.Client, hops, schemes string) *testkit.Client {
	return c.With("X-Forwarded-For", hops).With("X-Forwarded-Proto", schemes)
}

// wantSecure signs in and out, and checks every cookie on the way.
func wantSecure(t *testing.T, what string, guest *testkit.Client, secure bool) {
	t.Helper()
	in := guest.Post("/sessions", testkit.Credentials(ada)).Want(http.StatusCreated)
	out := guest.Holding(in).Delete("/sessions/current").Want(http.StatusNoContent)
	testkit.Equal(t, "cookies at sign-in and sign-out", [2]int{len(in.Header["Set-Cookie"]), len(out.Header["Set-Cookie"])}, [2]int{2, 1})
	for _, cookie := range append(in.Header["Set-Cookie"], out.Header["Set-Cookie"]...) {
		testkit.Equal(t, "Secure, "+what, strings.Contains(cookie, "; Secure"), secure)
	}
}

func TestAProxyOnTheSameHostNeedsNoSetting(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shop.SignUp(ada)
	guests := testkit.Crowd(70, func(i int) *testkit.Answer { return knock(shop.Guest, "192.0.2."+strconv.Itoa(i)) })
	testkit.Equal(t, "70 guests on a route of 60 a minute", guests.Tally(), Tally{"invalid_request": 70})

	guesser := forwarded(shop.Guest, "203.0.113.1", "https")
	testkit.Eventually(t, "the guesser must wait", func() bool {
		return guesser.Post("/sessions", JSON{"email": ada, "password": "a wrong password"}).Outcome() == "rate_limited"
	})

	wantSecure(t, "when the proxy says https", forwarded(shop.Guest, "203.0.113.2", "HTTPS"), true)
	wantSecure(t, "when the proxy says http", forwarded(shop.Guest, "203.0.113.2", "http"), false)
	wantSecure(t, "when a trusted proxy before it says https", forwarded(shop.Guest, "203.0.113.2, 127.0.0.2", "https, http"), true)
	wantSecure(t, "when only the guest says https", forwarded(shop.Guest, "203.0.113.2", "https, http"), false)
	wantNone(t, "the log", shop.Instances[0].Log(), strangeProxy)
}

func TestAnUntrustedPeerIsNotBelieved(t *testing.T) {
	t.Parallel()
	for _, proxies := range []string{"none", "10.0.0.5", "10.0.0.5,none,127.0.0.1"} {
		shop := testkit.Embedded(t, trusting(proxies), limits("POST /accounts=2/1h"))
		shop.SignUp(ada)
		knock(shop.Guest, "192.0.2.1").Refused("invalid_request")
		knock(shop.Guest.With("X-Real-IP", "192.0.2.2"), "192.0.2.2").Refused("rate_limited")
		wantSecure(t, "when trusting "+proxies, forwarded(shop.Guest, "192.0.2.3", "https"), false)
	}
}

func TestAnUntrustedPrivateProxyIsNamedOnce(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	// A public address that forwards, and a private one that does not, are no proxy of the shop's.
	for _, hops := range []string{"192.0.2.1, 203.0.113.9", "10.0.0.9", "192.0.2.1, 172.18.0.1", "192.0.2.2, 172.18.0.1"} {
		knock(shop.Guest, hops).Refused("invalid_request")
	}
	testkit.Must(t, shop.Instances[0].Stop())
	testkit.Equal(t, "warnings", strings.Count(shop.Instances[0].Log(), strangeProxy), 1)
	wantText(t, shop.Instances[0].Log(), `"address":"172.18.0.1"`)
}

func TestNginxPassesOnOnlyATrustedProxysScheme(t *testing.T) {
	t.Parallel()
	// nginx calls the app from the address of the test, so here it names its caller as another.
	const caller = "X-Forwarded-For $proxy_add_x_forwarded_for;"
	wantText(t, deploy.Nginx(), caller)
	shop := testkit.Embedded(t)
	shop.SignUp(ada)
	_, proxy := shop.Nginx(deploy.Nginx(), t.TempDir())
	_, stranger := shop.Nginx(strings.Replace(deploy.Nginx(), caller, "X-Forwarded-For 203.0.113.1;", 1), t.TempDir())

	wantSecure(t, "behind a trusted proxy", forwarded(proxy, "192.0.2.1", "https"), true)
	wantSecure(t, "without TLS", proxy, false)
	wantSecure(t, "on a stranger's word", forwarded(stranger, "192.0.2.1", "https"), false)
}
