package tests

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

// published is a draw's notice, or its proof without the entries.
type published struct {
	SaleID                     string `json:"sale_id"`
	Commitment, Secret, Beacon string
	BeaconValue                string `json:"beacon_value"`
	EntriesHash                string `json:"entries_hash"`
}

type drawProof struct {
	published
	Entries []testkit.Ticket
}

// ranked recomputes a draw as the manual states it, with none of the shop's code.
func (p drawProof) ranked(t *testing.T) []testkit.Ticket {
	t.Helper()
	mac := func(key, message string) string {
		h := hmac.New(sha256.New, []byte(key))
		h.Write([]byte(message))
		return string(h.Sum(nil))
	}
	seed, scores, list := mac(p.Secret, p.SaleID+"\n"+p.EntriesHash+"\n"+p.BeaconValue), map[string]string{}, sha256.New()
	for _, ticket := range p.Entries {
		fmt.Fprintln(list, ticket.Entry, ticket.VariantID)
		scores[ticket.Entry] = mac(seed, ticket.Entry)
	}
	testkit.Equal(t, "commitment", p.Commitment, fmt.Sprintf("%x", sha256.Sum256([]byte(p.Secret))))
	testkit.Equal(t, "entries_hash", p.EntriesHash, fmt.Sprintf("%x", list.Sum(nil)))
	return slices.SortedFunc(slices.Values(p.Entries), func(a, b testkit.Ticket) int { return strings.Compare(scores[a.Entry], scores[b.Entry]) })
}

func drawSale(shop *testkit.Shop, stock ...int) testkit.Sale {
	return shop.NewSale(Plan{Stock: stock, Rules: JSON{"mode": "draw"}})
}

// enterAll spreads shoppers over the variants, and returns them by their entries.
func enterAll(shoppers []*testkit.Client, sale testkit.Sale) map[string]*testkit.Client {
	entrants := map[string]*testkit.Client{}
	for i, answer := range patientCrowd(len(shoppers), func(i int) *testkit.Answer {
		return shoppers[i].Enter(sale, itemOf(sale, i%len(sale.Items)))
	}) {
		entrants[testkit.Read[testkit.Ticket](answer).Entry] = shoppers[i]
	}
	return entrants
}

func noticeOf(shop *testkit.Shop, sale testkit.Sale) published {
	return testkit.Read[published](shop.Guest.Get(sale.Path() + "/draw"))
}

func awaitProof(t *testing.T, shop *testkit.Shop, sale testkit.Sale) *testkit.Answer {
	t.Helper()
	testkit.Eventually(t, "the draw is made", func() bool { return noticeOf(shop, sale).Secret != "" })
	return shop.Guest.Get(sale.Path() + "/draw/proof").Want(http.StatusOK)
}

func drawNow(t *testing.T, shop *testkit.Shop, sale testkit.Sale) *testkit.Answer {
	t.Helper()
	shop.Edit(sale, JSON{"ends_at": time.Now()})
	return awaitProof(t, shop, sale)
}

func TestADrawTakesOneEntryEachAndNoOrders(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		sale, shopper := drawSale(shop, 1, 1), shop.SignUp(ada)
		shopper.Get(sale.Path() + "/entries/current").Refused("not_found")
		shopper.Enter(shop.NewSale(Plan{}), nil).Refused("invalid_state")
		shopper.Enter(shop.NewSale(Plan{Rules: JSON{"mode": "draw", "starts_at": time.Now().Add(time.Minute)}}), nil).Refused("not_started")
		shopper.Enter(shop.NewSale(Plan{Rules: JSON{"mode": "draw", "captcha": true}}), nil).Refused("pass_required")

		answers := testkit.Crowd(10, func(i int) *testkit.Answer { return shopper.On(i).Enter(sale, itemOf(sale, 0)) })

		ticket := testkit.Read[testkit.Ticket](shopper.Get(sale.Path() + "/entries/current"))
		for _, answer := range answers {
			testkit.Equal(t, "the entry", testkit.Read[testkit.Ticket](answer), ticket)
		}
		shopper.Enter(sale, itemOf(sale, 1)).Refused("invalid_state")
		shopper.Buy(sale, itemOf(sale, 1)).Refused("invalid_state")
		shop.Guest.Get(sale.Path() + "/draw/proof").Refused("invalid_state")

		ticket.Won = true
		testkit.Equal(t, "entries", testkit.Read[drawProof](drawNow(t, shop, sale)).Entries, []testkit.Ticket{ticket})
		order := offerTo(t, shopper)
		testkit.Equal(t, "the hold", order.ExpiresAt.Sub(order.CreatedAt), 24*time.Hour)
		testkit.Equal(t, "via", viaOf(shop, order), "draw")
		box.Await(ada, "You won")
		shop.Shopper().Enter(sale, itemOf(sale, 1)).Refused("ended")
		shop.Admin.Patch(sale.AdminPath(), JSON{"ends_at": time.Now().Add(time.Hour)}).Invalid("ends_at")
	})
}

func TestWinnersFollowFromTheProofAndALapsedHoldPassesOn(t *testing.T) {
	t.Parallel()
	const units = 2
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := drawSale(shop, units, units)
		before := noticeOf(shop, sale)
		testkit.Equal(t, "the notice", before, published{SaleID: sale.ID, Commitment: before.Commitment})
		entrants := enterAll(shop.Shoppers(20), sale)

		proof := testkit.Read[drawProof](drawNow(t, shop, sale))
		testkit.Equal(t, "the commitment", proof.Commitment, before.Commitment)
		shop.Lapse(sale)
		testkit.Eventually(t, "the holds have passed on", func() bool { return len(shop.Orders(sale)) == 4*units })

		seen := map[string]int{}
		for _, ticket := range proof.ranked(t) {
			round, got := seen[ticket.VariantID]/units, ""
			seen[ticket.VariantID]++
			for _, order := range ordersOf(entrants[ticket.Entry]) {
				got += order.Status
				testkit.Equal(t, "variant", order.VariantID, ticket.VariantID)
			}
			testkit.Equal(t, "won", ticket.Won, round == 0)
			testkit.Equal(t, "the entrant's order", got, []string{"expired", "held", ""}[min(round, 2)])
		}
	}, testkit.Instances(2))
}

func TestADrawWaitsForItsBeaconAndAnyChangeFailsVerification(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Rules: JSON{"mode": "draw", "beacon": "Saturday's lottery"}})
		enterAll(shop.Shoppers(60), sale)
		give := func(value string) *testkit.Answer {
			return shop.Admin.Post(sale.AdminPath()+"/draw/beacon", JSON{"value": value})
		}
		give("too soon").Refused("invalid_state")
		shop.Edit(sale, JSON{"ends_at": time.Now()})
		testkit.Eventually(t, "entries close", func() bool { return noticeOf(shop, sale).EntriesHash != "" })
		testkit.Equal(t, "the secret", noticeOf(shop, sale).Secret, "")

		give("4 8 15 16").Want(http.StatusOK)
		give("another").Refused("invalid_state")

		answer := awaitProof(t, shop, sale)
		proof, file := testkit.Read[drawProof](answer), filepath.Join(t.TempDir(), "draw.json")
		testkit.Equal(t, "the beacon's value", proof.BeaconValue, "4 8 15 16")
		ranked := proof.ranked(t)
		verify := func(old, changed string) (string, error) {
			testkit.Must(t, os.WriteFile(file, []byte(strings.Replace(string(answer.Body), old, changed, 1)), 0o600))
			return shop.Try("draw", "verify", file, "--entry", ranked[2].Entry)
		}
		report, err := verify("", "")
		testkit.Must(t, err)
		wantText(t, report, "rank 3", "won: true")
		for old, changed := range map[string]string{
			ranked[59].Entry: "0123456789abcdef01234567", proof.Secret: proof.Commitment, "4 8 15 16": "4 8 15 17", `"won":false`: `"won":true`,
		} {
			if _, err := verify(old, changed); err == nil {
				t.Errorf("the proof passes with %s changed to %s", old, changed)
			}
		}
	}, testkit.Instances(2))
}

func TestEndingADrawCallsItOffAndAnEmptyOneStillEnds(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	calledOff, empty := drawSale(shop, 1), drawSale(shop, 1)
	enterAll(shop.Shoppers(2), calledOff)
	shop.Admin.Post(calledOff.AdminPath()+"/end", nil).Want(http.StatusOK)

	shop.Edit(empty, JSON{"starts_at": time.Now().Add(-2 * time.Hour), "ends_at": time.Now().Add(-time.Hour)})
	awaitProof(t, shop, empty)

	testkit.Equal(t, "orders", len(shop.Orders(calledOff)), 0)
	testkit.Eventually(t, "the unit goes back", func() bool { return shop.Admin.Get(empty.AdminPath()).Sale().Items[0].GivenBack == 1 })
}

func TestADrawThatIsKilledHalfWayResumesToTheSameResult(t *testing.T) {
	t.Parallel()
	// Both the ranks and the offers take more than one transaction.
	const units, crowd = 1100, 4100
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := drawSale(shop, units), shop.Shoppers(crowd)
		entrants := enterAll(shoppers, sale)
		// A row in the last rank's place keeps the draw from getting further than its first batch.
		shop.Exec("INSERT INTO ranks (sale_id, variant_id, position, user_id) VALUES (?, ?, ?, 0)", sale.ID, sale.Items[0].VariantID, crowd)
		shop.Edit(sale, JSON{"ends_at": time.Now()})
		testkit.Eventually(t, "some ranks are stored", func() bool { return shop.Number("SELECT ranked FROM draws") > 0 })
		first := shop.Number("SELECT user_id FROM ranks WHERE position = 1")
		testkit.Equal(t, "orders in mid-draw", len(shop.Orders(sale)), 0)

		shop.Instances[0].Kill()
		shop.Exec("DELETE FROM ranks WHERE user_id = 0")
		testkit.Must(t, shop.Instances[0].Restart())

		ranked := testkit.Read[drawProof](awaitProof(t, shop, sale)).ranked(t)
		testkit.Eventually(t, "every unit is offered", func() bool { return shop.Left(sale) == 0 })
		for _, ticket := range ranked[:units] {
			offerTo(t, entrants[ticket.Entry])
		}
		testkit.Equal(t, "the first", entrants[ranked[0].Entry].Account().ID, fmt.Sprint(first))
		testkit.Equal(t, "the last", entrants[ranked[crowd-1].Entry].Account().ID, fmt.Sprint(shop.Number("SELECT user_id FROM ranks WHERE position = ?", crowd)))
	})
}

func TestADraftDrawHasNoProof(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	request := testkit.SaleRequest(shop.NewProduct("Kettle", 1), 1)
	request["mode"], request["draft"] = "draw", true
	shop.Guest.Get(shop.Admin.Post("/admin/sales", request).Sale().Path() + "/draw/proof").Refused("not_found")
}

func TestAPausedDrawWaitsUntilItsEntriesAreClosed(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	paused, running, calledOff := drawSale(shop, 2), drawSale(shop, 1), shop.NewSale(Plan{Rules: JSON{"mode": "draw", "beacon": "Lotto"}})
	enterAll(shop.Shoppers(2), paused)
	shop.Admin.Post(paused.AdminPath()+"/pause", nil).Want(http.StatusOK)
	shop.Edit(paused, JSON{"ends_at": time.Now()})
	shop.Admin.Post(calledOff.AdminPath()+"/draw/close", nil).Want(http.StatusOK)
	shop.Admin.Post(running.AdminPath()+"/draw/close", nil).Want(http.StatusOK)
	awaitProof(t, shop, running)
	testkit.Equal(t, "the paused draw's closed entries", noticeOf(shop, paused).EntriesHash, "")

	shop.Edit(paused, JSON{"ends_at": time.Now().Add(time.Hour)})
	shop.Admin.Post(paused.AdminPath()+"/draw/close", nil).Want(http.StatusOK)
	awaitProof(t, shop, paused)
	testkit.Equal(t, "winners' orders", len(shop.Holds(paused)), 2)

	testkit.Eventually(t, "the entries close", func() bool { return noticeOf(shop, calledOff).EntriesHash != "" })
	shop.Admin.Post(calledOff.AdminPath()+"/end", nil).Want(http.StatusOK)
	shop.Admin.Post(calledOff.AdminPath()+"/draw/beacon", JSON{"value": "7"}).Refused("invalid_state")
	shop.Admin.Post(calledOff.AdminPath()+"/draw/close", nil).Refused("invalid_state")
	shop.Admin.Post(shop.NewSale(Plan{}).AdminPath()+"/draw/close", nil).Refused("invalid_state")
}
