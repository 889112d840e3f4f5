package tests

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func wishSale(shop *testkit.Shop, rules JSON, stock ...int) testkit.Sale {
	rules["mode"], rules["starts_at"] = "queue", time.Now().Add(30*time.Minute)
	return shop.NewSale(Plan{Stock: stock, Rules: rules})
}

func awaitOutcome(shopper *testkit.Client, sale testkit.Sale) testkit.Standing {
	return shopper.AwaitStanding(sale, "the wishes are decided", func(s testkit.Standing) bool { return s.Outcome != "" })
}

//test:race
func TestWishesAreServedInTheOrderOfPlacesThroughAKill(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		const early, late = 50, 10
		left := []int{6, 9, 12}
		sale := wishSale(shop, JSON{"admit_per_second": 5, "waitlist": true}, left...)
		shoppers, dice := shop.Shoppers(early+late), rand.New(rand.NewPCG(1, 2))
		wishes := make([][]int, len(shoppers))
		for i := range wishes {
			wishes[i] = dice.Perm(3)[:1+dice.IntN(3)]
		}
		for i, shopper := range shoppers[:early] {
			shopper.On(i%2).Wish(sale, wishes[i]...).Want(http.StatusCreated)
		}
		shop.Edit(sale, JSON{"starts_at": time.Now()})
		testkit.Eventually(t, "the line moves", func() bool { return len(shop.Orders(sale)) > 0 })
		for _, instance := range shop.Instances {
			instance.Kill()
			testkit.Must(t, instance.Restart())
		}
		for i := early; i < len(shoppers); i++ {
			shoppers[i].On(i%2).Wish(sale, wishes[i]...).Want(http.StatusCreated)
		}
		shop.Edit(sale, JSON{"admit_per_second": 1_000_000})

		byPlace, standings := make([]int, len(shoppers)), make([]testkit.Standing, len(shoppers))
		for i, shopper := range shoppers {
			standings[i] = awaitOutcome(shopper, sale)
			byPlace[standings[i].Place-1] = i
		}
		waiting := make([]int, len(left))
		for _, i := range byPlace {
			if n := slices.IndexFunc(wishes[i], func(item int) bool { return left[item] > 0 }); n >= 0 {
				left[wishes[i][n]]--
				testkit.Equal(t, "the variant held", shoppers[i].Get("/orders/"+standings[i].OrderID).Order().VariantID, sale.Items[wishes[i][n]].VariantID)
				continue
			}
			first := wishes[i][0]
			testkit.Equal(t, "the outcome", standings[i].Outcome, "waitlisted")
			testkit.Equal(t, "the place on the waitlist", testkit.Read[JSON](shoppers[i].Get(sale.Path()+"/waitlist")),
				JSON{"variant_id": sale.Items[first].VariantID, "ahead": float64(waiting[first])})
			waiting[first]++
		}
		testkit.Equal(t, "orders", len(shop.Orders(sale)), 27)
	}, testkit.Instances(2))
}

func TestAPressOfBuyComesAfterTheWishesOfAllWhoAreLetIn(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		// The crowd takes more than one batch to serve, and wishes for every unit.
		const crowd = 4200
		sale := wishSale(shop, JSON{"admit_per_second": 1_000_000}, crowd)
		shop.Run("loadtest", "shoppers", "--count", strconv.Itoa(crowd))
		shop.Exec(`INSERT INTO entries (sale_id, number, user_id, variant_id, wish1)
			SELECT ?, ROW_NUMBER() OVER (ORDER BY id), id, 0, ? FROM users WHERE kind = 'test'`, sale.ID, sale.Items[0].VariantID)
		shop.Exec("UPDATE sales SET joined = ?, has_wishes = 1, version = version + 1", crowd)
		// A load test's pass meets every gate, so its holder can press Buy from the first instant.
		token, pass, _ := strings.Cut(strings.TrimSpace(shop.Run("loadtest", "shoppers", "--count", "1", "--sale", sale.ID)), " ")

		shop.Edit(sale, JSON{"starts_at": time.Now().Add(-time.Second)})
		testkit.Eventually(t, "the bot is refused for good", func() bool {
			outcome := shop.Guest.As(token).Buy(sale, JSON{"pass": pass}).Outcome()
			if outcome == testkit.Created {
				t.Fatal("a press of Buy got ahead of a wish")
			}
			return outcome == "sold_out"
		})
		testkit.Equal(t, "holds", shop.Number("SELECT COUNT(*) FROM orders"), crowd)
	}, manyOrders())
}

func TestAWishMeetsTheGatesAndChangesUntilItsTurn(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option())
	sale := wishSale(shop, JSON{"captcha": true, "hold_seconds": 60}, 1, 0, 1)
	winner, loser, onlooker := shop.SignUp(ada), shop.Shopper(), shop.Shopper()
	queue, variant := sale.Path()+"/queue", func(i int) string { return sale.Items[i].VariantID }

	winner.Wish(sale, 0).Refused("pass_required")
	winner.Get(queue).Refused("not_found")
	// A gate can be added while nobody has a wish, also after somebody has had one.
	onlooker.Post(queue, JSON{"wishes": []string{variant(0)}, "pass": onlooker.Pass(sale)}).Want(http.StatusCreated)
	onlooker.Wish(sale).Want(http.StatusCreated)
	cutoff := time.Now().Add(time.Hour)
	shop.Edit(sale, JSON{"accounts_before": cutoff})
	winner.Post(queue, JSON{"wishes": []string{variant(2)}, "pass": winner.Pass(sale)}).Want(http.StatusCreated)
	loser.Post(queue, JSON{"wishes": []string{variant(1)}, "pass": loser.Pass(sale)}).Want(http.StatusCreated)
	onlooker.Join(sale).Want(http.StatusCreated)
	for field, stricter := range (JSON{"code_required": true, "require_verified_email": true, "accounts_before": cutoff.Add(-time.Minute)}) {
		shop.Admin.Patch(sale.AdminPath(), JSON{field: stricter}).Invalid(field + " cannot be added or made stricter")
	}
	shop.Edit(sale, JSON{"captcha": true, "accounts_before": cutoff.Add(time.Minute)})
	winner.Wish(sale, 0, 0).Invalid("wishes[1]")
	winner.Wish(sale, 0, 1, 2, 0, 1, 2).Invalid("at most 5")
	winner.Post(queue, JSON{"wishes": []string{"7"}}).Invalid("wishes[0]")
	winner.Wish(sale, 1, 0).Want(http.StatusCreated)
	want := []string{variant(1), variant(0)}
	testkit.Equal(t, "joining again", testkit.Read[testkit.Standing](winner.Join(sale)).Wishes, want)
	testkit.Equal(t, "asking", testkit.Read[testkit.Standing](winner.Get(queue+"?wishes=true")).Wishes, want)
	testkit.Equal(t, "the download", testkit.Read[struct{ Entries []testkit.Standing }](winner.Get("/account/export")).Entries[0].Wishes, want)

	shop.Edit(sale, JSON{"starts_at": time.Now().Add(-time.Hour)}) // A turn may come long after the start.
	box.Await(ada, "Reserved for you")
	order := winner.Get("/orders/" + awaitOutcome(winner, sale).OrderID).Order()
	testkit.Equal(t, "the variant", order.VariantID, variant(0))
	testkit.Equal(t, "the hold", order.ExpiresAt.Sub(order.CreatedAt), 30*time.Minute)
	winner.Wish(sale, 2).Refused("invalid_state")
	onlooker.Buy(sale, JSON{"variant_id": variant(2), "pass": onlooker.AwaitTurn(sale)}).Refused("pass_required")
	lost := awaitOutcome(loser, sale)
	testkit.Equal(t, "the outcome", lost.Outcome, "gone")
	loser.Buy(sale, JSON{"variant_id": variant(2), "pass": lost.Pass}).Want(http.StatusCreated)
}

func TestAPostponedRoomServesItsNewOrder(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, shoppers := wishSale(shop, JSON{"admit_per_second": 1000}, 0), shop.Shoppers(20)
	join := func(some []*testkit.Client) {
		for _, shopper := range some {
			shopper.Wish(sale, 0).Want(http.StatusCreated)
		}
	}
	// With a waitlist, the first opening stores its places although there is nothing to sell.
	shop.Edit(sale, JSON{"waitlist": true})
	join(shoppers[:5])
	shop.Edit(sale, JSON{"starts_at": time.Now()})
	for _, shopper := range shoppers[:5] {
		awaitOutcome(shopper, sale)
		shopper.Delete(sale.Path() + "/waitlist").Want(http.StatusNoContent)
	}
	shop.Edit(sale, JSON{"starts_at": time.Now().Add(30 * time.Minute)})
	shop.Admin.Post(sale.AdminPath()+"/stock-adjustments", JSON{"variant_id": sale.Items[0].VariantID, "delta": 8}).Want(http.StatusCreated)
	shop.AwaitState(sale, "upcoming")
	join(shoppers[5:])
	shop.Edit(sale, JSON{"starts_at": time.Now()})
	awaitOutcome(shoppers[19], sale)
	for _, shopper := range shoppers {
		standing := awaitOutcome(shopper, sale)
		testkit.Equal(t, "a hold at place "+strconv.Itoa(standing.Place), standing.Outcome == "held", standing.Place <= 8)
	}
}
