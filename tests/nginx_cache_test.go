package tests

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"seckill/deploy"
	"seckill/internal/testkit"
)

func TestNginxCachesPublicJSONAndNothingElse(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{})
	_, visitor := shop.Nginx(deploy.Nginx(), t.TempDir())

	for _, path := range []string{"/front-page", "/sales", sale.Path(), sale.Path() + "/stock", sale.Path() + "/products/" + sale.Product.ID, sale.Path() + "/calendar.ics"} {
		testkit.Eventually(t, path+" comes from nginx", func() bool {
			return visitor.Get(path).Want(http.StatusOK).Header.Get("X-Cache") == "HIT"
		})
	}
	for _, path := range []string{"/time", sale.AdminPath()} {
		testkit.Equal(t, "X-Cache of "+path, visitor.As(shop.Admin.Token).Get(path).Want(http.StatusOK).Header.Get("X-Cache"), "")
	}
}

func TestNoLayerKeepsAnOldPrice(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shop := testkit.MySQL(t, testkit.Instances(2),
		testkit.Setting("SECKILL_SITE_DIR", dir), testkit.Setting("SECKILL_PUBLIC_URL", "https://shop.example"))
	sale := shop.NewSale(Plan{})
	_, visitor := shop.Nginx(deploy.Nginx(), dir)
	readers := []*testkit.Client{visitor, visitor.With("Accept-Encoding", "identity"), shop.Guest.On(0), shop.Guest.On(1)}
	awaitFile(t, dir, sale.ID+".html", "$19.99")
	oldTag := readers[1].Page(sale.Path()).Want(http.StatusOK).Header.Get("ETag")

	var racing sync.WaitGroup
	var done atomic.Bool
	defer racing.Wait()
	defer done.Store(true)
	for _, reader := range readers {
		racing.Go(func() {
			for paths, i := publicPaths(sale), 0; !done.Load(); i++ {
				if answer := reader.Page(paths[i%len(paths)]); answer.Status != http.StatusOK {
					t.Errorf("during the edits: %s", answer)
					return
				}
			}
		})
	}
	const lastPrice = 2020
	for price := 2001; price <= lastPrice; price++ {
		setPrice(shop, sale, price)
	}
	done.Store(true)

	for _, reader := range readers {
		for _, path := range publicPaths(sale) {
			want := "$20.20"
			if strings.HasPrefix(path, "/api/") {
				want = fmt.Sprintf(`"price":%d`, lastPrice)
			}
			awaitText(t, reader.With("If-None-Match", oldTag), path, want)
			testkit.Equal(t, "how long others may keep "+path, reader.Page(path).Header.Get("Cache-Control"), "public, max-age=0, s-maxage=1")
		}
	}
}

func TestACachingProxyShowsNobodyAnotherShoppersData(t *testing.T) {
	t.Parallel()
	const anchor = "proxy_http_version 1.1;"
	wantText(t, deploy.Nginx(), anchor)
	for name, conf := range map[string]string{
		"as shipped":              deploy.Nginx(),
		"keeping all that it may": strings.Replace(deploy.Nginx(), anchor, anchor+"proxy_cache public; proxy_cache_valid any 1m;", 1),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			shop := testkit.Embedded(t, testkit.Setting("SECKILL_SITE_DIR", dir))
			sale := shop.NewSale(Plan{})
			_, guest := shop.Nginx(conf, dir)
			signUp := func(email string) (*testkit.Client, string) {
				cookie := cookieOf(t, guest.Post("/accounts", testkit.Credentials(email)).WantHeader("Cache-Control", "no-store"))
				return guest.With("Cookie", cookie.Name+"="+cookie.Value), cookie.Value
			}
			buyer, token := signUp(ada)
			order := buyer.Buy(sale, nil).Order()
			public := append(publicPaths(sale), "/api/v1"+sale.Path()+"/stock", "/api/v1/shop", "/sign-in", "/sign-up", "/orders", order.Path())
			personal := []string{"/api/v1/account", "/api/v1/account/address", "/api/v1/orders", "/api/v1" + order.Path()}
			holdsNothingOfAda := func(answer *testkit.Answer) {
				for _, secret := range []string{ada, token, order.ID, "Set-Cookie"} {
					if strings.Contains(fmt.Sprint(answer.Header, string(answer.Body)), secret) {
						t.Errorf("%s\nholds %s", answer, secret)
					}
				}
			}

			for _, path := range public {
				holdsNothingOfAda(buyer.Page(path).Want(http.StatusOK))
			}
			for _, path := range personal {
				buyer.Page(path).Want(http.StatusOK).WantHeader("Cache-Control", "no-store")
			}

			other, _ := signUp(bob)
			for _, path := range append(public, personal...) {
				holdsNothingOfAda(other.Page(path))
				holdsNothingOfAda(guest.Page(path))
			}
			awaitText(t, other, "/api/v1/account", bob)
		})
	}
}
