package tests

import (
	"bytes"
	"context"
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func TestSellingGoesOnWithoutRedis(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(*testkit.RedisServer) error{
		"flushed": func(r *testkit.RedisServer) error { return r.Client.FlushAll(context.Background()).Err() },
		"frozen":  (*testkit.RedisServer).Freeze,
		"down":    (*testkit.RedisServer).Stop,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shop := testkit.MySQL(t, testkit.Instances(2), testkit.PrivateRedis(), limits("POST /accounts=1/1h"))
			sale, gatedSale, shoppers := shop.NewSale(Plan{Stock: []int{60}}), shop.NewSale(gated()), shop.Shoppers(100)
			testkit.Equal(t, "answers before", rush(shoppers[:20], sale).Tally(), Tally{testkit.Created: 20})

			testkit.Must(t, fault(shop.Redis))

			testkit.Equal(t, "answers after", rush(shoppers, sale).Tally(), Tally{testkit.Created: 60, "sold_out": 40})
			testkit.Equal(t, "orders", len(shop.Orders(sale)), 60)

			shopper := shoppers[0]
			shopper.Buy(gatedSale, nil).Refused("pass_required")
			id := shopper.Captcha(gatedSale).ID
			shopper.TryCaptcha(gatedSale, id, "wrong").Refused("captcha_failed")
			shopper.TryCaptcha(gatedSale, id, shop.SolveCaptcha(id)).Refused("captcha_failed")
			shopper.Buy(gatedSale, JSON{"pass": shopper.Pass(gatedSale)}).Want(http.StatusCreated)

			shop.SignUp(ada)
			shop.Guest.Post("/accounts", nil).Refused("rate_limited")

			shop.Guest.On(1).Page(sale.Path()).Want(http.StatusOK)
			shop.Admin.Patch(sale.Product.Path(), JSON{"title": "Samovar"}).Want(http.StatusOK)
			awaitText(t, shop.Guest.On(1), sale.Path(), "Samovar")
			signOutEverywhere(t, shop, shopper)
		})
	}
}

// A frozen Redis keeps the copies that the shop could not delete.
func TestRedisComingBackRevivesNothingOld(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.Instances(2), testkit.PrivateRedis(), testkit.WithMetrics())
	sale, shopper := shop.NewSale(Plan{Title: "Kettle"}), shop.Shopper()
	shopper.Get("/orders").Want(http.StatusOK)
	shop.Guest.Page(sale.Path()).Want(http.StatusOK)

	testkit.Must(t, shop.Redis.Freeze())
	shop.Admin.Patch(sale.Product.Path(), JSON{"title": "Samovar"}).Want(http.StatusOK)
	signOutEverywhere(t, shop, shopper)
	testkit.Eventually(t, "the outage is a metric", func() bool { return shop.Metric(shop.Instances[0], "seckill_redis_down") == 1 })
	testkit.Must(t, shop.Redis.Thaw())

	// A restarted instance remembers nothing, so it believes what Redis holds.
	testkit.Must(t, shop.Instances[1].Restart())
	for i := range shop.Instances {
		shopper.On(i).Get("/orders").Refused("unauthenticated")
		if page := shop.Guest.On(i).Page(sale.Path()); !bytes.Contains(page.Body, []byte("Samovar")) {
			t.Errorf("instance %d shows the old page: %s", i, page)
		}
	}
}

func TestWithoutMySQLPagesStayUpAndSellingResumesUnaided(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.PrivateMySQL(), manyOrders())
	sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
	first := shoppers[0].Buy(sale, nil).Order()
	for _, path := range publicPaths(sale) {
		shop.Guest.Page(path).Want(http.StatusOK)
	}

	shop.MySQL.Kill()

	shoppers[1].Buy(sale, nil).Want(http.StatusServiceUnavailable)
	testkit.Eventually(t, "the shop is not ready", func() bool { return shop.Guest.Page("/readyz").Status == http.StatusServiceUnavailable })
	shop.Guest.Page("/healthz").Want(http.StatusOK)
	stale := time.Now().Add(2 * time.Second)
	testkit.Eventually(t, "the cached copies are stale", func() bool {
		for _, path := range publicPaths(sale) {
			shop.Guest.Page(path).Want(http.StatusOK)
		}
		return time.Now().After(stale)
	})

	testkit.Must(t, shop.MySQL.Restart())

	testkit.Eventually(t, "the shop sells again", func() bool { return shoppers[1].WithKey("key").Buy(sale, nil).Status == http.StatusCreated })
	shoppers[0].Get(first.Path()).Want(http.StatusOK)
}
