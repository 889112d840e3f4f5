package tests

import (
	"net/http"
	"testing"

	"seckill/deploy"
	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

// The browser fails the test for any request that the page's policy blocks.
func TestBrowserReadsAndTriesTheReferenceThroughNginx(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	nginx, visitor := shop.Nginx(deploy.Nginx(), t.TempDir())
	visitor.Page("/docs").Want(http.StatusOK).WantHeader("Content-Security-Policy", "default-src 'none'", "connect-src 'self';", "img-src 'self' data:;")
	visitor.Page("/docs/missing.js").Want(http.StatusNotFound)
	b := browser.Open(t, nginx.URL)
	signUpInBrowser(b, "/")
	wantNoOtherHost := func() {
		t.Helper()
		hosts := b.Await(`[...new Set(performance.getEntriesByType("resource").map(({ name }) => new URL(name).origin))].join()`)
		testkit.Equal(t, "the hosts that the page asked", hosts, nginx.URL)
	}

	b.Visit("/docs#/Orders/placeOrder")
	b.See("201 means that the order is committed")
	b.See(`"id": "S12N345"`)
	wantNoOtherHost()

	b.Leave()
	b.Visit("/docs#/Accounts/getAccount")
	b.Click("Try it out")
	b.Click("Execute")
	b.See(`"reason": "not_signed_in"`) // The shopper's cookie was not sent.
	wantNoOtherHost()
}
