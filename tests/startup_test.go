package tests

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

func TestTheDemoSells(t *testing.T) {
	t.Parallel()
	shop := testkit.Demo(t)
	byState := map[string]testkit.Sale{}
	for _, sale := range testkit.ReadAll[testkit.Sale](shop.Guest, "/sales?limit=100") {
		if byState[sale.State].ID == "" {
			byState[sale.State] = sale
		}
		if len(sale.Product.Pictures) == 0 {
			t.Fatalf("%s has no picture", sale.Product.Title)
		}
		shop.Guest.Page(sale.Product.Pictures[0]).Want(http.StatusOK).WantHeader("Content-Type", "image/")
		shop.Guest.Page(sale.Path()).Want(http.StatusOK)
	}
	sale := byState["open"]
	if sale.ID == "" || byState["upcoming"].ID == "" {
		t.Fatalf("the sales are %v, want an open and an upcoming one", slices.Sorted(maps.Keys(byState)))
	}

	shopper := shop.SignUp("newcomer@example.com")
	shopper.Buy(sale, JSON{"variant_id": sale.Items[0].VariantID, "pass": shopper.Pass(sale)}).Want(http.StatusCreated)
}

func TestProcessesThatMigrateAtOnceFormOneShop(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]starter{
		"sqlite": testkit.Embedded, "mysql": testkit.MySQL,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shop := start(t, testkit.Instances(3))
			sale, shopper := shop.NewSale(gated()), shop.Shopper()

			id := shopper.On(0).Captcha(sale).ID
			pass := shopper.On(1).TryCaptcha(sale, id, shop.SolveCaptcha(id)).Pass().Pass
			shopper.On(2).Buy(sale, JSON{"pass": pass}).Want(http.StatusCreated)
		})
	}
}

func TestAWrongSettingStopsStartUpAndIsNamed(t *testing.T) {
	t.Parallel()
	taken := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(taken.Close)
	address := taken.Listener.Addr().String()
	file := filepath.Join(t.TempDir(), "file")
	testkit.Must(t, os.WriteFile(file, nil, 0o600))
	const password = "do-not-print"

	for _, c := range []struct{ name, value string }{
		{"SECKILL_LISTEN", "no port"},
		{"SECKILL_LISTEN", address},
		{"SECKILL_METRICS_LISTEN", address},
		{"SECKILL_DATA_DIR", file},
		{"SECKILL_DATABASE_URL", "postgres://shop:" + password + "@" + address + "/shop"},
		{"SECKILL_DATABASE_URL", "mysql://shop:" + password + "@" + address + "/%zz"},
		{"SECKILL_REDIS_URL", "memcached://shop:" + password + "@" + address},
		{"SECKILL_CURRENCY", "DOLLARS"},
		{"SECKILL_PUBLIC_URL", "shop.example"},
		{"SECKILL_TRUSTED_PROXIES", "10.0.0.0/99"},
		{"SECKILL_RATE_LIMITS", "POST /accounts=many"},
		{"SECKILL_RATE_LIMITS", "POST /accounts=5/0s"},
		{"SECKILL_RATE_LIMITS", "POST /nowhere=5/1m"},
		{"SECKILL_LOG_LEVEL", "loud"},
	} {
		env := localserver.Env{"SECKILL_DATA_DIR": t.TempDir()}
		env[c.name] = c.value
		refusal := refusalToStart(t, env, c.name+"="+c.value)
		wantText(t, refusal, c.name)
		wantNone(t, "the refusal of "+c.name, refusal, password)
	}
}

func TestTheCurrencyIsFixedAtFirstStart(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_CURRENCY", "JPY"), testkit.Setting("SECKILL_SHOP_NAME", "Corner Shop"))
	testkit.Equal(t, "the shop", testkit.Read[JSON](shop.Guest.Get("/shop")),
		JSON{"name": "Corner Shop", "logo": "", "colour": "", "time_zone": "UTC", "currency": "JPY", "currency_digits": 0.0})

	env := maps.Clone(shop.Env)
	env["SECKILL_CURRENCY"] = "EUR"
	wantText(t, refusalToStart(t, env, "euros, though priced in yen"), "SECKILL_CURRENCY")
}

func TestANewShopHasNoAccountToSignInTo(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	testkit.Equal(t, "users with a password", shop.Number("SELECT COUNT(*) FROM users WHERE password_hash <> ''"), 0)
}
