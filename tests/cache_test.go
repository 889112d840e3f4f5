package tests

import (
	"bytes"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

//test:race
func TestAnEditReplacesEveryCachedCopy(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Title: "Kettle"})
		reader := shop.Guest.On(1)
		tags := map[string]string{}
		for _, path := range publicPaths(sale) {
			tags[path] = reader.Page(path).Want(http.StatusOK).Header.Get("ETag")
			unchanged := shop.Guest.On(0).With("If-None-Match", tags[path]).Page(path).Want(http.StatusNotModified)
			testkit.Equal(t, "bytes in a 304", len(unchanged.Body), 0)
		}

		shop.Admin.Patch(sale.Product.Path(), JSON{"title": "Samovar"}).Want(http.StatusOK)

		for path, tag := range tags {
			awaitText(t, reader.With("If-None-Match", tag), path, "Samovar")
		}
	}, testkit.Instances(2), testkit.Setting("SECKILL_PUBLIC_URL", "https://shop.example"))
}

func TestEditingAProductReloadsOnlyItsOwnPages(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.WithMetrics())
	edited, other := shop.NewSale(Plan{Title: "Kettle"}), shop.NewSale(Plan{Title: "Toaster"})
	renders := func(paths ...string) int {
		const series = `seckill_cache_reads_total{cache="page",layer="database"}`
		before := shop.Metric(shop.Instances[0], series)
		for _, path := range paths {
			shop.Guest.Page(path).Want(http.StatusOK)
		}
		return shop.Metric(shop.Instances[0], series) - before
	}
	testkit.Equal(t, "pages rendered at first", renders("/", edited.Path(), other.Path(), "/sign-in"), 4)

	shop.Admin.Patch(edited.Product.Path(), JSON{"title": "Samovar"}).Want(http.StatusOK)
	shop.Edit(edited, JSON{"max_quantity": 2})
	testkit.Equal(t, "other pages rendered again", renders(other.Path(), "/sign-in"), 0)
	testkit.Equal(t, "its own pages rendered again", renders("/", edited.Path()), 2)
}

func TestPurchasesShowInTheCachedStock(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Stock: []int{7}})
		shop.Shopper().On(0).Buy(sale, nil).Want(http.StatusCreated)
		awaitText(t, shop.Guest.On(1), "/api/v1"+sale.Path(), `"stock":6`)
		awaitText(t, shop.Guest.On(1), "/api/v1/sales", `"stock":6`)
	}, testkit.Instances(2))
}

func TestARememberedNotFoundDoesNotHideANewSale(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		for i := range shop.Instances {
			shop.Guest.On(i).Get("/sales/1").Refused("not_found")
			shop.Guest.On(i).Page("/sales/1").Want(http.StatusNotFound)
		}

		sale := shop.Admin.Post("/admin/sales", testkit.SaleRequest(shop.NewProduct("Samovar", 5), 5)).Sale()

		testkit.Equal(t, "the first sale's id", sale.ID, "1")
		shop.Guest.On(0).Get(sale.Path()).Want(http.StatusOK)
		for _, path := range publicPaths(sale) {
			awaitText(t, shop.Guest.On(1), path, "Samovar")
		}
	}, testkit.Instances(2))
}

func TestReadersDoNotReachTheDatabaseOneByOne(t *testing.T) {
	t.Parallel()
	const reads = 1200
	shop := testkit.MySQL(t, testkit.PrivateMySQL())
	paths := append(publicPaths(shop.NewSale(Plan{})), "/api/v1/sales/999", "/sales/999")
	extraQueries := beyondIdle(shop.Selects, idleQueries)

	answers := testkit.Crowd(reads, func(i int) *testkit.Answer { return shop.Guest.Page(paths[i%len(paths)]) })

	testkit.Equal(t, "answers", answers.Tally(), Tally{testkit.OK: 800, "not_found": 200, "404": 200})
	if queries := extraQueries(); queries > reads/10 {
		t.Errorf("%d reads took %d queries", reads, queries)
	}
}

func TestEveryRedisKeyExpiresAndHoldsNoToken(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.PrivateRedis())
	sale, shopper := shop.NewSale(gated()), shop.SignUp(ada)
	shopper.Buy(sale, JSON{"pass": shopper.Pass(sale)}).Want(http.StatusCreated)
	for _, path := range publicPaths(sale) {
		shop.Guest.Page(path).Want(http.StatusOK)
	}

	keys, err := shop.Redis.Client.Keys(t.Context(), "*").Result()
	testkit.Must(t, err)
	pages := 0
	for _, key := range keys {
		const never = -1
		outlastsAStop := strings.HasSuffix(key, ":witness")
		if ttl, err := shop.Redis.Client.TTL(t.Context(), key).Result(); err != nil || ttl == never || ttl > 24*time.Hour && !outlastsAStop {
			t.Errorf("%q expires in %s (%v), want within a day", key, ttl, err)
		}
		value := shop.Redis.Client.Get(t.Context(), key).Val()
		if strings.Contains(key+value, shopper.Token) {
			t.Errorf("%q holds a session token", key)
		}
		pages += strings.Count(value, "<!doctype html>")
	}
	if pages == 0 {
		t.Errorf("none of %q holds a rendered page", keys)
	}
}

func TestPagesHoldNothingPersonalAndUsersTextStaysText(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, shopper := shop.NewSale(Plan{Title: `<script>alert("x")</script>`}), shop.SignUp(ada)
	order := shopper.Buy(sale, nil).Order()
	for _, path := range []string{"/", sale.Path(), "/sign-in", "/sign-up", "/orders", order.Path()} {
		page := shopper.Page(path).Want(http.StatusOK).WantHeader("Content-Type", "text/html").
			WantHeader("Content-Security-Policy", "script-src 'self'").WantHeader("X-Content-Type-Options", "nosniff")
		testkit.Equal(t, path+" for a guest", string(shop.Guest.Page(path).Body), string(page.Body))
		for _, unwanted := range []string{ada, "<script>alert"} {
			if bytes.Contains(page.Body, []byte(unwanted)) {
				t.Errorf("%s holds %s", path, unwanted)
			}
		}
	}
}

func TestAssetsAreImmutableAndCompressed(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	page := string(shop.Guest.Page("/").Want(http.StatusOK).Body)
	compressed := 0
	for _, path := range regexp.MustCompile(`/assets/[0-9a-f]+/[\w./]+`).FindAllString(page, -1) {
		plain := shop.Guest.With("Accept-Encoding", "identity").Page(path).Want(http.StatusOK)
		plain.WantHeader("Cache-Control", "immutable", "max-age=31536000")
		packed := shop.Guest.With("Accept-Encoding", "gzip").Page(path).Want(http.StatusOK)
		if packed.Header.Get("Content-Encoding") != "gzip" {
			continue
		}
		compressed++
		packed.WantHeader("Vary", "Accept-Encoding")
		testkit.Equal(t, path+", unpacked", gunzip(t, string(packed.Body)), string(plain.Body))
	}
	if compressed == 0 {
		t.Error("the front page has no compressed asset")
	}
	shop.Guest.Page("/assets/000000000000/main.js").Want(http.StatusNotFound)
}

// publicPaths are the cached answers in which a sale appears.
func publicPaths(sale testkit.Sale) []string {
	return []string{"/", sale.Path(), "/api/v1/sales", "/api/v1" + sale.Path()}
}

func awaitText(t *testing.T, reader *testkit.Client, path, text string) {
	t.Helper()
	testkit.Eventually(t, path+" shows "+text, func() bool { return bytes.Contains(reader.Page(path).Body, []byte(text)) })
}
