package tests

import (
	"net/http"
	"strconv"
	"testing"

	"seckill/internal/testkit"
)

func limits(rules string) testkit.Option { return testkit.Setting("SECKILL_RATE_LIMITS", rules) }

// manyOrders lets a test poll the order route.
func manyOrders() testkit.Option { return limits("POST /sales/{id}/orders=10000/1m") }

func trusting(proxies string) testkit.Option {
	return testkit.Setting("SECKILL_TRUSTED_PROXIES", proxies)
}

func behindProxy() testkit.Option { return trusting("127.0.0.1") }

// knock sends an empty sign-up, which is counted by address and costs no hash.
func knock(client *testkit.Client, forwardedFor string) *testkit.Answer {
	return client.With("X-Forwarded-For", forwardedFor).Post("/accounts", nil)
}

func TestOnlyTheFlooderIsLimitedOnASharedAddress(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Stock: []int{100}}), shop.Shoppers(51)
		for i, shopper := range shoppers {
			shoppers[i] = shopper.With("X-Forwarded-For", "203.0.113.7")
		}
		flooder := shoppers[0]

		flood := testkit.Crowd(100, func(i int) *testkit.Answer { return flooder.On(i).Buy(sale, nil) })

		testkit.Equal(t, "the flooder's answers, over all instances", flood.Tally(),
			Tally{testkit.Created: 1, "already_ordered": 29, "rate_limited": 70})
		testkit.Equal(t, "the neighbours' answers", rush(shoppers[1:], sale).Tally(), Tally{testkit.Created: 50})
		flooder.With("X-Forwarded-For", "203.0.113.8").Buy(sale, nil).Refused("rate_limited")
		flooder.Get("/orders").Want(http.StatusOK)
	}, testkit.Instances(2), behindProxy())
}

func TestDefaultLimits(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, shopper := shop.NewSale(Plan{}), shop.Shopper()
	for path, limit := range map[string]int{
		"/accounts": 60, "/sessions": 120, sale.Path() + "/captchas": 20, sale.Path() + "/passes": 30,
	} {
		answers := testkit.Crowd(limit+5, func(int) *testkit.Answer { return shopper.Post(path, "{") })
		testkit.Equal(t, path, answers.Tally(), Tally{"invalid_request": limit, "rate_limited": 5})
	}
	reads := testkit.Crowd(1000, func(int) *testkit.Answer { return shop.Guest.Get(sale.Path()) })
	testkit.Equal(t, "public reads", reads.Tally(), Tally{testkit.OK: 1000})
}

func TestALimitLiftsWhenItsWindowEnds(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		var answer *testkit.Answer
		limited := func() bool {
			answer = shop.Guest.Post("/accounts", nil)
			return answer.Outcome() == "rate_limited"
		}
		testkit.Eventually(t, "the limit is reached", limited)
		if wait := answer.Header.Get("Retry-After"); wait != "1" && wait != "2" {
			t.Errorf("Retry-After is %q, want the rest of a two-second window", wait)
		}
		answer.WantHeader("RateLimit", `"default";r=0;t=`).WantHeader("RateLimit-Policy", `"default";q=2;w=2`)
		testkit.Eventually(t, "the limit lifts, though the flood goes on", func() bool { return !limited() })
	}, limits("POST /sessions=7/1h, POST /accounts=2/2s"))
}

func TestAddressesBehindATrustedProxy(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, behindProxy(), limits("POST /accounts=1/1h"))
	for _, c := range []struct {
		name, first, second string
		same                bool
	}{
		{"two IPv4 clients", "192.0.2.1", "192.0.2.2", false},
		{"one IPv6 /64", "2001:db8:0:1::1", "2001:db8:0:1:ffff::2", true},
		{"two IPv6 /64s", "2001:db8:0:2::1", "2001:db8:0:3::1", false},
		{"two IPv4-mapped clients", "::ffff:192.0.2.3", "::ffff:192.0.2.4", false},
		{"one client, plain and mapped", "192.0.2.5", "::ffff:192.0.2.5", true},
		{"a client's own entry before the proxy's", "198.51.100.1, 192.0.2.6", "198.51.100.2, 192.0.2.6", true},
		{"two clients through two trusted proxies", "192.0.2.7, 127.0.0.1", "192.0.2.8, 127.0.0.1", false},
	} {
		knock(shop.Guest, c.first).Refused("invalid_request")
		testkit.Equal(t, c.name+" counted as one", knock(shop.Guest, c.second).Outcome() == "rate_limited", c.same)
	}
}

func TestAFlooderCostsNoRedisCalls(t *testing.T) {
	t.Parallel()
	const flood = 500
	shop := testkit.MySQL(t, testkit.PrivateRedis(), limits("POST /sales/{id}/orders=1/1h"))
	sale, flooder := shop.NewSale(Plan{}), shop.Shopper()
	flooder.Buy(sale, nil).Want(http.StatusCreated)
	flooder.Buy(sale, nil).Refused("rate_limited")
	extraCalls := beyondIdle(func() int { return redisCalls(t, shop) }, idleRedisCalls)

	answers := testkit.Crowd(flood, func(int) *testkit.Answer { return flooder.Buy(sale, nil) })

	testkit.Equal(t, "answers", answers.Tally(), Tally{"rate_limited": flood})
	// Asking is itself a call, and so is a wake-up for the first order.
	if calls := extraCalls(); calls > flood/50 {
		t.Errorf("%d refusals took %d Redis calls", flood, calls)
	}
}

func redisCalls(t *testing.T, shop *testkit.Shop) int {
	t.Helper()
	calls, err := strconv.Atoi(shop.Redis.Client.InfoMap(t.Context(), "stats").Item("Stats", "total_commands_processed"))
	testkit.Must(t, err)
	return calls
}
