package tests

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

const captchaDepth = `seckill_pool_depth{pool="captchas"}`

func noPool() testkit.Option { return testkit.Setting("SECKILL_CAPTCHA_POOL", "0") }

func takes(shop *testkit.Shop, pool, outcome string) (total int) {
	for _, instance := range shop.Instances {
		total += shop.Metric(instance, `seckill_pool_takes_total{outcome="`+outcome+`",pool="`+pool+`"}`)
	}
	return total
}

func awaitDepth(t *testing.T, shop *testkit.Shop, pool string, depth int) {
	t.Helper()
	// Filling takes as long as the machine is busy, so only a pool that stops growing fails.
	for seen := -1; seen != depth; {
		before := seen
		testkit.Eventually(t, "the pool of "+pool+" grows towards its depth", func() bool {
			seen = shop.Metric(shop.Instances[0], `seckill_pool_depth{pool="`+pool+`"}`)
			return seen > before && seen <= depth
		})
	}
}

// pooled returns a pool's entries as Redis has them.
func pooled(t *testing.T, shop *testkit.Shop, pool string) (text string) {
	t.Helper()
	keys := shop.Redis.Client.Keys(t.Context(), "sk:*:pool:"+pool).Val()
	if len(keys) != 1 {
		t.Fatalf("the keys of the pool are %v, want one", keys)
	}
	for _, entry := range shop.Redis.Client.LRange(t.Context(), keys[0], 0, -1).Val() {
		text += entry
	}
	return text
}

//test:race
func TestPooledCaptchasAreSealedAndHandedOutOnce(t *testing.T) {
	t.Parallel()
	const beyond = 10
	shop := testkit.MySQL(t, testkit.Instances(2), testkit.PrivateRedis(), testkit.WithMetrics(), noPool())
	shop.Env["SECKILL_CAPTCHA_POOL"] = strconv.Itoa(testkit.CaptchaPool) // Only the workers fill it.
	sale, shoppers := shop.NewSale(gated()), shop.Shoppers(testkit.CaptchaPool+beyond)
	shop.AwaitState(sale, "open")
	first, second := shop.Worker(), shop.Worker()
	awaitDepth(t, shop, "captchas", testkit.CaptchaPool)
	testkit.Equal(t, "the depth that a worker reports", shop.Metric(first, captchaDepth), testkit.CaptchaPool)
	testkit.Must(t, first.Stop())
	second.Kill()
	testkit.Equal(t, "the depth after two workers", shop.Metric(shop.Instances[1], captchaDepth), testkit.CaptchaPool)
	wantNone(t, "Redis", pooled(t, shop, "captchas"), "IHDR")

	answers := testkit.Crowd(len(shoppers), func(i int) *testkit.Answer { return shoppers[i].Post(sale.Path()+"/captchas", nil) })

	images := map[string]bool{}
	for i, answer := range answers {
		captcha := testkit.Read[testkit.Captcha](answer)
		images[captcha.Image] = true
		shoppers[i].TryCaptcha(sale, captcha.ID, shop.SolveCaptcha(captcha.ID)).Want(http.StatusCreated)
	}
	testkit.Equal(t, "different images", len(images), len(shoppers))
	testkit.Equal(t, "hits", takes(shop, "captchas", "hit"), testkit.CaptchaPool)
	testkit.Equal(t, "misses", takes(shop, "captchas", "miss"), beyond)

	shop.Worker()
	awaitDepth(t, shop, "captchas", testkit.CaptchaPool)
}

func TestTheCaptchaPoolFillsShortlyBeforeASaleOpensWithNoWorker(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.WithMetrics(), testkit.Setting("SECKILL_CAPTCHA_POOL", "200"))
	shop.NewSale(Plan{})
	sale := shop.NewSale(Plan{Rules: JSON{"captcha": true, "starts_at": time.Now().Add(30 * time.Minute)}})
	awaitDepth(t, shop, "captchas", 2)

	shop.Edit(sale, JSON{"starts_at": time.Now().Add(10 * time.Minute)})
	awaitDepth(t, shop, "captchas", 200)
}

func TestRecoveryCodesComeFromThePoolOrAreMadeInline(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.PrivateRedis(), testkit.WithMetrics())
	shop.Guest.SignIn(bob, shop.SignUp(bob).Enrol().RecoveryCodes[0]).Want(http.StatusCreated)
	testkit.Equal(t, "misses without a worker", takes(shop, "recovery_codes", "miss"), 1)

	shop.Worker()
	awaitDepth(t, shop, "recovery_codes", 20)
	entries := pooled(t, shop, "recovery_codes")
	code := shop.SignUp(ada).Enrol().RecoveryCodes[0]

	testkit.Equal(t, "hits", takes(shop, "recovery_codes", "hit"), 1)
	wantNone(t, "Redis", entries, code, strings.ReplaceAll(code, "-", ""))
	shop.Guest.SignIn(ada, code).Want(http.StatusCreated)
}

func TestAnEntryThatTheShopDidNotSealIsNotHandedOut(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.PrivateRedis(), testkit.WithMetrics(), noPool())
	sale := shop.NewSale(gated())
	key := "sk:" + cells(t, shop, "SELECT namespace FROM shop")[0] + ":pool:captchas"
	testkit.Must(t, shop.Redis.Client.RPush(t.Context(), key, strings.Repeat("0", 100)).Err())
	awaitDepth(t, shop, "captchas", 1)

	shop.Shopper().Pass(sale)
	testkit.Equal(t, "misses", takes(shop, "captchas", "miss"), 1)
}

func TestWithoutRedisTheServerFillsItsOwnPools(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithMetrics())
	sale := shop.NewSale(gated())
	awaitDepth(t, shop, "captchas", testkit.CaptchaPool)
	awaitDepth(t, shop, "recovery_codes", 2)

	shopper := shop.SignUp(ada)
	shopper.Buy(sale, JSON{"pass": shopper.Pass(sale)}).Want(http.StatusCreated)
	shopper.Enrol()

	testkit.Equal(t, "captchas from the pool", takes(shop, "captchas", "hit"), 1)
	testkit.Equal(t, "codes from the pool", takes(shop, "recovery_codes", "hit"), 1)
	awaitDepth(t, shop, "captchas", testkit.CaptchaPool)
}
