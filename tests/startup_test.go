package tests

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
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
		{"SECKILL_PUBLIC_URL", "http://:8080"},
		{"SECKILL_TRUSTED_PROXIES", "10.0.0.0/99"},
		{"SECKILL_RATE_LIMITS", "POST /accounts=many"},
		{"SECKILL_RATE_LIMITS", "POST /accounts=5/0s"},
		{"SECKILL_RATE_LIMITS", "POST /nowhere=5/1m"},
		{"SECKILL_IDENTITY_ISSUER", "https://merchant.example"},
		{"SECKILL_LOG_LEVEL", "loud"},
		{"SECKILL_SHOP_NAME", "Two\nlines"},
		{"SECKILL_EVENT_RETENTION", "90"},
		{"SECKILL_DATABSE_URL", "mysql://shop:" + password + "@" + address + "/shop"},
		{"SECKIL_DATA_DIR", "data"},
		{"seckill_redis_url", "redis://" + address},
	} {
		env := localserver.Env{"SECKILL_DATA_DIR": t.TempDir()}
		env[c.name] = c.value
		refusal := refusalToStart(t, env, c.name+"="+c.value)
		wantText(t, refusal, c.name)
		wantNone(t, "the refusal of "+c.name, refusal, password)
	}
}

func TestAnUnsafeIssuerStopsStartUp(t *testing.T) {
	t.Parallel()
	const secret = "too-short-to-print"
	env := localserver.Env{
		"SECKILL_DATA_DIR": t.TempDir(), "SECKILL_IDENTITY_SECRET": secret,
		"SECKILL_IDENTITY_JWKS_URL": "http://merchant.example/keys", "SECKILL_IDENTITY_SIGN_IN_URL": "javascript:alert(1)",
	}
	wantText(t, refusalToStart(t, env, "keys without an issuer"), "SECKILL_IDENTITY_ISSUER")
	env["SECKILL_IDENTITY_ISSUER"] = testkit.Issuer
	refusal := refusalToStart(t, env, "unsafe settings")
	wantText(t, refusal, "SECKILL_IDENTITY_SECRET", "SECKILL_IDENTITY_JWKS_URL", "SECKILL_IDENTITY_SIGN_IN_URL")
	wantNone(t, "the refusal", refusal, secret)
}

func TestTheCurrencyIsFixedByTheFirstPrice(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_SHOP_NAME", "Corner Shop"))
	shop.Restart(testkit.Setting("SECKILL_CURRENCY", "JPY"))
	shop.NewProduct("Kettle", 1)
	testkit.Equal(t, "the shop", testkit.Read[JSON](shop.Guest.Get("/shop")),
		JSON{"name": "Corner Shop", "logo": "", "heading": "", "picture": "", "colour": "", "time_zone": "UTC", "currency": "JPY", "currency_digits": 0.0, "sign_up": true,
			"seller": "", "contact_email": "", "footer": "", "pages": []any{}})

	env := maps.Clone(shop.Env)
	env["SECKILL_CURRENCY"] = "EUR"
	wantText(t, refusalToStart(t, env, "euros, though priced in yen"), "SECKILL_CURRENCY")
}

func TestANewShopHasNoAccountToSignInTo(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	testkit.Equal(t, "users with a password", shop.Number("SELECT COUNT(*) FROM users WHERE password_hash <> ''"), 0)
}

func TestSettingsAsPeopleSaveThemWork(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server, err := testkit.Binary(t).Start(localserver.Env{
		"SECKILL_DATA_DIR": dir + "\r", "SECKILL_EVENT_RETENTION": " 90d\r", "SECKILL_STAFF_TWO_STEP": "", "SECKILL_CURRENCY": "eur ",
		"SECKILL_TRUSTED_PROXIES": "None", "SECKILL_SERVICE_PORT": "80",
	}, "serve")
	testkit.Must(t, err)
	testkit.Must(t, server.Stop())
	database := filepath.Join(dir, "seckill.db")
	wantText(t, server.Log(), "Made a new shop in "+database+", with prices in EUR.",
		`"listening","database":"`+database+`","redis":"process memory"`, "are ignored", "SECKILL_SERVICE_PORT")
}

func TestOnlySomeCommandsMakeAShop(t *testing.T) {
	t.Parallel()
	files := t.TempDir()
	csv := filepath.Join(files, "products.csv")
	testkit.Must(t, os.WriteFile(csv, []byte("title,price\nKettle,9.00\n"), 0o600))
	run := func(command string) (dir string, err error) {
		dir = filepath.Join(t.TempDir(), "data")
		_, err = testkit.Binary(t).Run(t.Context(), localserver.Env{"SECKILL_DATA_DIR": dir}, strings.Fields(command)...)
		return dir, err
	}
	for _, command := range []string{
		"audit", "export orders", "export products", "export site " + files + "/site", "backup " + files + "/shop.db", "admin token",
		"import --dry-run " + csv, "loadtest shoppers --count 1", "rehearse", "migrate", "restored", "reopen", "key change", "key give-up",
	} {
		dir, err := run(command)
		wantText(t, fmt.Sprint(command, ": ", err), "exit status 1", dir, "holds no shop")
		testkit.Equal(t, "what "+command+" has left", namesIn(t, filepath.Dir(dir)), nil)
	}
	testkit.Equal(t, "files", namesIn(t, files), []string{"products.csv"})
	for _, command := range []string{"admin owner " + ada, "import " + csv} {
		dir, err := run(command)
		testkit.Must(t, err)
		wantPrivate(t, filepath.Join(dir, "seckill.db"))
	}
}

func TestTheDemoReadsNoSettingOfARealShop(t *testing.T) {
	t.Parallel()
	own := t.TempDir()
	demo, err := testkit.Binary(t).Start(localserver.Env{
		"TMPDIR": t.TempDir(), "SECKILL_DATA_DIR": own, "SECKILL_SITE_DIR": own, "SECKILL_BANK_INSTRUCTIONS": "IBAN", "SECKILL_SHOP_NAME": "Real",
		"SECKILL_PUBLIC_URL": "https://shop.example", "SECKILL_LOG_LEVEL": "loud", "SECKILL_MAX_STREAMS": "many",
	}, "demo", "--captcha-pool=0")
	testkit.Must(t, err)
	testkit.Must(t, demo.Stop())
	testkit.Equal(t, "the real shop's files", namesIn(t, own), nil)
	wantNone(t, "the demo's output", demo.Log(), "shop.example")
}

func TestRealMailAndMoneyNeedAPublicAddress(t *testing.T) {
	t.Parallel()
	for _, own := range []localserver.Env{
		{"SECKILL_SMTP_URL": "smtp://mail.example:587", "SECKILL_MAIL_FROM": ada},
		{"SECKILL_STRIPE_SECRET_KEY": "rk_live_fake", "SECKILL_STRIPE_WEBHOOK_SECRET": "whsec_fake", "SECKILL_STRIPE_API_URL": fakestripe.Start(t).URL},
	} {
		for _, address := range []string{"", "http://localhost:8080", "http://127.0.0.1", "http://[::1]:8080"} {
			own["SECKILL_DATA_DIR"], own["SECKILL_PUBLIC_URL"] = t.TempDir(), address
			wantText(t, refusalToStart(t, own, "the address "+address), "SECKILL_PUBLIC_URL")
		}
	}
}
