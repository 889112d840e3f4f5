package tests

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func TestAQueryThatWouldBeMisreadIsRefused(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	for query, cause := range map[string]string{
		"dry-run=true":               "dry-run is not a query name of this request, which takes ",
		"DRY_RUN=true":               "DRY_RUN is not a query name",
		"dry_run=TRUE":               `dry_run must be true or false, not "TRUE"`,
		"dry_run":                    "dry_run must be true or false",
		"dry_run=false&dry_run=true": "dry_run is ambiguous",
		"dry_run=true;encoding=x":    "semicolon",
		"dry_run=%true":              "invalid URL escape",
	} {
		shop.Admin.With("Content-Type", "text/csv").Post("/admin/imports?"+query, "Title,Price\nKettle,5\n").Invalid(cause)
	}
	testkit.Equal(t, "products", shop.Number("SELECT COUNT(*) FROM products"), 0)

	sale := shop.NewSale(Plan{})
	for _, path := range []string{"/admin/sales", "/admin/products"} {
		shop.Admin.Get(path + "?archived=TRUE").Invalid("archived must be true or false")
		shop.Admin.Get(path + "?archived=1").Invalid("archived must be true or false")
		testkit.Equal(t, "archived in "+path, len(testkit.ReadAll[JSON](shop.Admin, path+"?archived=true")), 0)
		testkit.Equal(t, "the others in "+path, len(testkit.ReadAll[JSON](shop.Admin, path+"?archived=false")), 1)
	}
	shop.Admin.Get("/admin/products?q=Caf%E9").Invalid("q must be in UTF-8")
	shop.Guest.Get("/sales?limit=5&limit=5").Want(http.StatusOK)
	shop.Guest.Get(sale.Path() + "?_=1").Invalid("which takes none")
	shop.Shopper().Post(sale.Path()+"/orders?quantity=2", nil).Invalid("quantity is not a query name")
	testkit.Equal(t, "orders", len(shop.Orders(sale)), 0)

	for _, path := range []string{"/", sale.Path(), "/sign-in", "/admin/sales", "/healthz"} {
		shop.Guest.Page(path + "?utm_source=a&utm_source=b;%").Want(http.StatusOK)
	}
	shop.Guest.Get("/nowhere?a=1").Refused("not_found")
	shop.Guest.Delete("/sales?a=1").Refused("method_not_allowed")
	testkit.Equal(t, "a provider's notice", shop.Guest.Post("/providers/stripe/events?shop=1", "{}").Problem,
		shop.Guest.Post("/providers/stripe/events", "{}").Problem)
}

func TestABodyIsUTF8WithOrWithoutItsMark(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	admin := shop.Admin.With("Content-Type", "application/json; charset=utf-8")
	product := func(title string) string { return `{"title":"` + title + `","variants":[{"price":1}]}` }

	admin.Post("/admin/products", product("Caf\xe9")).Invalid("UTF-8")
	admin.Post("/admin/products", "\xff\xfe{\x00}\x00").Invalid("UTF-8")
	testkit.Equal(t, "products", shop.Number("SELECT COUNT(*) FROM products"), 0)
	testkit.Equal(t, "the title", admin.Post("/admin/products", "\uFEFF"+product("Café")+"\r\n").Product().Title, "Café")
}

func TestAnErrorQuotesOnlyALittleOfItsRequest(t *testing.T) {
	t.Parallel()
	shop, huge := testkit.Embedded(t), strings.Repeat("é<", 300_000)
	for cause, answer := range map[string]*testkit.Answer{
		"is not a field":      shop.Admin.Post("/admin/products", `{"`+huge+`":1}`),
		"is not a query name": shop.Admin.Get("/admin/products?" + strings.Repeat("x", 30_000)),
		"true or false":       shop.Admin.Get("/admin/products?archived=" + strings.Repeat("x", 30_000)),
	} {
		answer.Invalid(cause)
		if len(answer.Body) > 16<<10 || strings.Contains(string(answer.Body), `\ufffd`) {
			t.Errorf("%s: the answer has %d bytes: %.200s", cause, len(answer.Body), answer.Body)
		}
	}
}

func TestAClientThatLeavesIsNoOutage(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.WithMetrics())
	release := holding(t, shop, "LOCK TABLES products WRITE")
	series := func(status int) string {
		return `seckill_http_request_seconds_count{route="GET /api/v1/admin/products",status="` + strconv.Itoa(status) + `"}`
	}
	testkit.Eventually(t, "a request is given up", func() bool {
		shop.Admin.Within(200 * time.Millisecond).Get("/admin/products")
		return strings.Contains(shop.Metrics(0), series(499))
	})
	release()
	wantNone(t, "the metrics", shop.Metrics(0), series(http.StatusServiceUnavailable))
	wantNone(t, "the log", shop.Instances[0].Log(), "request failed", "GET /api/v1/admin/products")
}
