package tests

import (
	"net/http"
	"strings"
	"testing"

	"seckill/deploy"
	"seckill/internal/testkit"
)

const (
	allowOrigin    = "Access-Control-Allow-Origin"
	allowedSite    = "https://www.example.com"
	otherAllowed   = "https://blog.example.com"
	notAllowedSite = "https://www.example.com.elsewhere.example"
)

// pageOf sends the headers that a browser adds for a page of another site.
func pageOf(c *testkit.Client, origin string) *testkit.Client {
	return c.With("Origin", origin).With("Sec-Fetch-Site", "cross-site")
}

func TestAllowedOriginsShopWithABearerTokenAndNothingElse(t *testing.T) {
	t.Parallel()
	const own = "https://shop.example.com"
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_PUBLIC_URL", own),
		testkit.Setting("SECKILL_ALLOWED_ORIGINS", allowedSite+", "+otherAllowed+"/,"+own),
		testkit.Setting("SECKILL_RATE_LIMITS", "GET /account/address=1/1h"))
	sale := shop.NewSale(Plan{})
	page := pageOf(shop.Guest, allowedSite)
	readable := func(answer *testkit.Answer) *testkit.Answer {
		t.Helper()
		testkit.Equal(t, "who may read "+answer.String(), answer.Header[allowOrigin], []string{allowedSite})
		testkit.Equal(t, "cookies", answer.Header.Get("Set-Cookie")+answer.Header.Get("Access-Control-Allow-Credentials"), "")
		return answer
	}

	for _, path := range []string{sale.Path() + "/orders", "/no-such-route"} {
		readable(page.Preflight(http.MethodPost, path)).Want(http.StatusNoContent).
			WantHeader("Access-Control-Allow-Headers", "Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID").
			WantHeader("Access-Control-Max-Age", "7200")
	}
	readable(page.Get("/no-such-route")).Refused("not_found")
	shopper := page.Holding(readable(page.Post("/accounts", testkit.Credentials(ada))))
	order := readable(shopper.Buy(sale, nil)).Order()
	shopper.Get("/account/address")
	readable(shopper.Get("/account/address")).Refused("rate_limited").WantHeader("Access-Control-Expose-Headers", "Retry-After")

	cookie := "seckill_session=" + shopper.Token
	readable(page.With("Cookie", cookie).Get("/account")).Refused("unauthenticated")
	readable(page.With("Cookie", cookie).Cancel(order)).Refused("unauthenticated")
	shop.Guest.With("Origin", own).With("Cookie", cookie).Cancel(order).Want(http.StatusOK)

	stranger, staff := pageOf(shopper, notAllowedSite), pageOf(shop.Admin, allowedSite)
	for _, answer := range []*testkit.Answer{
		stranger.Preflight(http.MethodPost, sale.Path()+"/orders"), stranger.Get(sale.Path()), stranger.Buy(sale, nil).Refused("forbidden"),
		staff.Preflight(http.MethodGet, sale.AdminPath()).Refused("forbidden"), staff.Get(sale.AdminPath()).Refused("forbidden"),
		staff.Post(sale.AdminPath()+"/pause", nil).Refused("forbidden"),
	} {
		testkit.Equal(t, "who may read "+answer.String(), answer.Header.Get(allowOrigin), "")
	}

	// A stream gives the shopper's events for a token, however it is sent, and a bad token is refused.
	for name, dial := range map[string]func(token string) (*testkit.Stream, error){
		"events": func(token string) (*testkit.Stream, error) { return testkit.DialEvents(page.As(token), sale, 1) },
		"socket": func(token string) (*testkit.Stream, error) { return testkit.DialSocketAsPage(page, sale, 1, token) },
	} {
		stream, err := dial(shopper.Token)
		testkit.Must(t, err)
		testkit.Equal(t, "who may read the "+name, stream.Header.Get(allowOrigin), allowedSite)
		for message := (testkit.Message{}); message.Event != "order.cancelled"; {
			message, err = stream.Next()
			testkit.Must(t, err)
		}
		stream.Close()
		if _, err := dial("wrong"); err == nil {
			t.Errorf("the %s took a wrong token", name)
		}
	}
	readable(shopper.Delete("/sessions/current")).Want(http.StatusNoContent)

	shop.Env["SECKILL_ALLOWED_ORIGINS"] = "*"
	if _, err := shop.Try("audit"); err == nil || !strings.Contains(err.Error(), "SECKILL_ALLOWED_ORIGINS") {
		t.Errorf("a wildcard gives %v, want an error that names the setting", err)
	}
	delete(shop.Env, "SECKILL_ALLOWED_ORIGINS")
}

func TestNginxGivesEachOriginItsOwnAnswer(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_ALLOWED_ORIGINS", allowedSite+","+otherAllowed))
	sale := shop.NewSale(Plan{Stock: []int{1, 1, 1, 1, 1, 1, 1, 1}}) // Its answer is long enough to be compressed.
	_, visitor := shop.Nginx(deploy.Nginx(), t.TempDir())

	for path, varies := range map[string]string{sale.Path(): "Origin, Accept-Encoding", sale.Path() + "/stock": "Origin"} {
		isCached := map[string]bool{}
		testkit.Eventually(t, "each origin has had a copy of "+path, func() bool {
			for origin, want := range map[string]string{"": "", allowedSite: allowedSite, otherAllowed: otherAllowed, notAllowedSite: ""} {
				answer := visitor.With("Origin", origin).Get(path).Want(http.StatusOK).WantHeader("Vary", varies)
				testkit.Equal(t, "who may read the answer to "+origin, strings.Join(answer.Header[allowOrigin], " "), want)
				if answer.Header.Get("X-Cache") == "HIT" {
					isCached[origin] = true
				}
			}
			return len(isCached) == 4
		})
		pageOf(visitor, allowedSite).Preflight(http.MethodGet, path).Want(http.StatusNoContent).WantHeader(allowOrigin, allowedSite)
	}
}
