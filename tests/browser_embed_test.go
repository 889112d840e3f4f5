package tests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

// hostPage shows two sales. Its styles would spoil whatever they reached.
const hostPage = `<!doctype html><html lang="en"><title>Host</title><meta name="viewport" content="width=device-width">
<style nonce="n">html { font-size: 10px } main { font: italic 30px serif; letter-spacing: 3px; text-transform: uppercase }
button, .button, .stack { display: none !important } seckill-sale { margin-block: 20px }</style>
<script type="module" src="%s/embed.js"></script>
<main><h1>Host</h1><seckill-sale id="one" sale="%s" token-url="/token"></seckill-sale>
<seckill-sale id="many" sale="%s" token-url="/token"></seckill-sale></main>`

// hostPolicy allows only what docs/embed.md asks for, and the page's own styles.
const hostPolicy = "default-src 'none'; style-src 'nonce-n'; script-src %[1]s; connect-src 'self' %[1]s; img-src %[1]s data:; media-src data:"

// spyOnFetch notes the last bearer token, whether a cookie could have gone to the shop, and the streams' signals.
const spyOnFetch = `globalThis.spy = { streams: [] };
globalThis.fetch = ((send) => (url, options) => {
	if (String(url).includes("/api/")) spy.cookies ||= options.credentials !== "omit";
	if (String(url).includes("/events")) spy.streams.push(options.signal);
	spy.bearer = options?.headers?.Authorization ?? spy.bearer;
	return send(url, options);
})(fetch);`

func TestBrowserBuysThroughTheElementOnAnotherSite(t *testing.T) {
	t.Parallel()
	mux := http.NewServeMux()
	host := httptest.NewServer(mux)
	t.Cleanup(host.Close)
	site := strings.Replace(host.URL, "127.0.0.1", "localhost", 1)
	shop := testkit.Embedded(t, testkit.WithIssuer(), testkit.Setting("SECKILL_IDENTITY_SIGN_IN_URL", site+"/sign-in"),
		testkit.Setting("SECKILL_CHECKOUT_URL", site+"/checkout"), testkit.Setting("SECKILL_ALLOWED_ORIGINS", site))
	one := shop.NewSale(Plan{Stock: []int{3}, Rules: JSON{"captcha": true}})
	many, _ := newCapsule(t, shop, JSON{
		"captcha": false, "ship_countries": []string{"US"}, "starts_at": time.Now(), "ends_at": time.Now().Add(time.Hour),
	})
	var user atomic.Value
	mux.HandleFunc("/admin", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", fmt.Sprintf(hostPolicy, shop.URL))
		fmt.Fprintf(w, hostPage, shop.URL, one.ID, many.ID)
	})
	mux.HandleFunc("/sign-in", func(w http.ResponseWriter, r *http.Request) {
		user.Store("ann")
		http.Redirect(w, r, r.FormValue("return_to"), http.StatusSeeOther)
	})
	mux.HandleFunc("/token", func(w http.ResponseWriter, _ *http.Request) {
		subject, _ := user.Load().(string)
		if subject == "" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprintf(w, `{"token": %q}`, shop.IdentityToken(subject, nil))
	})
	mux.HandleFunc("/checkout", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "The host's checkout") })

	b := browser.Open(t, site)
	b.OnEachPage(spyOnFetch)
	// On the shop's own origin, this path would be the console's.
	b.Visit("/admin")
	b.Click("Sign in to buy")
	solve := func() {
		b.Type("Type the digits you see", shop.SolveCaptcha(b.Await(`one.shadowRoot.querySelector("[name=captcha_id]").value`)))
	}
	solve()
	b.See("This sale ships to United States.")
	b.Look("embed-open")
	testkit.Equal(t, "the element's type", b.Await(`(({ fontSize, fontStyle, letterSpacing }) => [fontSize, fontStyle, letterSpacing].join())(
		getComputedStyle(one.shadowRoot.querySelector(".bar")))`), "16px,normal,normal")

	ann := func() *testkit.Client { return shop.Guest.With("Authorization", b.Await("spy.bearer")) }
	ann().Delete("/sessions/current").Want(http.StatusNoContent)
	b.Click("Buy now")
	b.See("You got it!")
	b.Look("embed-held")
	b.Click("Tote")
	b.See("All products")
	testkit.Equal(t, "the host's page", b.Await(`[document.title, location.pathname + location.search, spy.cookies].join()`), "Host,/admin,false")

	old := ann()
	user.Store("bob")
	b.Await(`dispatchEvent(new Event("focus"))`)
	testkit.Eventually(t, "the last user's session has ended", func() bool { return old.Get("/account").Status == http.StatusUnauthorized })
	solve()
	b.Click("Buy now")
	b.See("1 of 3 left")
	b.Await(`many.remove(), true`)
	b.Await(`spy.streams.filter(({ aborted }) => !aborted).length === 1`)
	b.Click("Check out")
	b.See("The host's checkout")
	b.Await(`new URLSearchParams(location.search).get("hold")`)

	b.Visit("/admin")
	b.See("You already have an order")
	user.Store("")
	b.Await(`one.refresh(), true`)
	b.Click("Sign in to buy")
	b.See("You already have an order")
	b.Await(`one.setAttribute("sale", "999"), true`)
	b.See("The shop has no sale “999”")
	b.Click("Tote")
	b.Click("Buy now")
	b.Click("Check out")
	b.Await(fmt.Sprintf(`location.origin === %q`, shop.URL))
	b.Type("Full name", "Ann Shopper")
	b.Type("Street address", "1 Market Street")
	b.Type("Town or city", "San Francisco")
	b.Choose("State", "California")
	b.Type("ZIP code", "94105")
	b.Type("Email", "ann@example.com\n")
	b.See("San Francisco, CA 94105")
	b.Look("embed-addressed")
	b.Click("Continue to checkout")
	b.See("The host's checkout")

	b.Tolerate("blocked by CORS policy")
	b.Await(fmt.Sprintf(`location.assign(%q), true`, host.URL+"/admin"))
	b.See("The shop must add " + host.URL + " to SECKILL_ALLOWED_ORIGINS")
	b.Look("embed-refused")
}
