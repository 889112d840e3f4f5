package tests

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func TestADrandDrawNamesALaterRoundAndTakesOnlyItsSignature(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Drand(t))
	sale := shop.NewSale(Plan{Stock: []int{2}, Rules: JSON{"mode": "draw", "beacon": "Drand"}})
	type notice struct {
		Units []struct{ Units int }
		Drand *struct {
			Round       int
			DueAt       time.Time `json:"due_at"`
			Unreachable bool
		}
	}
	read := func() notice { return testkit.Read[notice](shop.Guest.Get(sale.Path() + "/draw")) }
	takeUnit := func() *testkit.Answer {
		return shop.Admin.Post(sale.AdminPath()+"/stock-adjustments", JSON{"variant_id": sale.Items[0].VariantID, "delta": -1})
	}
	shoppers := shop.Shoppers(5)
	enterAll(shoppers, sale)
	takeUnit().Want(http.StatusCreated)

	closing := time.Now()
	shop.Admin.Post(sale.AdminPath()+"/draw/close", nil).Want(http.StatusOK)
	testkit.Eventually(t, "a round is named", func() bool { return read().Drand != nil })
	named := read()
	testkit.Equal(t, "the round is over a minute away", named.Drand.DueAt.Sub(closing) > time.Minute, true)
	testkit.Equal(t, "the units", named.Units[0].Units, 1)
	takeUnit().Refused("invalid_state")
	shoppers[0].Delete(sale.Path() + "/entries/current").Refused("ended")
	shop.Admin.Post(sale.AdminPath()+"/draw/beacon", JSON{"value": "7"}).Refused("invalid_state")

	// For this round, each mirror's signature is wrong.
	shop.Exec("UPDATE draws SET drand_round = ?", testkit.DrandRound+1)
	testkit.Eventually(t, "the draw says that it waits", func() bool { return read().Drand.Unreachable })
	wantText(t, string(shop.Admin.Get("/admin/attention").Body), `"unreachable"`, "not that of drand's round 1001")
	shop.Exec("UPDATE draws SET drand_round = ?, drand_fault = ''", testkit.DrandRound)

	answer := awaitProof(t, shop, sale)
	proof, file := testkit.Read[drawProof](answer), filepath.Join(t.TempDir(), "draw.json")
	testkit.Equal(t, "the beacon's value", proof.BeaconValue, testkit.DrandRandomness)
	testkit.Equal(t, "the first in rank has won", proof.ranked(t)[0].Won, true)
	verify := func(old, changed string) (string, error) {
		testkit.Must(t, os.WriteFile(file, []byte(strings.Replace(string(answer.Body), old, changed, 1)), 0o600))
		return shop.Try("draw", "verify", file)
	}
	report, err := verify("", "")
	testkit.Must(t, err)
	wantText(t, report, "round 1000", "signature is right")
	_, err = verify(`"round":1000`, `"round":1001`)
	wantText(t, fmt.Sprint(err), "not that of drand's round 1001")
	_, err = verify(testkit.DrandRandomness, strings.Repeat("0", 64))
	wantText(t, fmt.Sprint(err), "is not the randomness")
}

func TestEntrantsWithdrawAndAreToldHowTheyStand(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		const winnerEmail, leaverEmail = "winner@example.com", "leaver@example.com"
		sale, calledOff := drawSale(shop, 1, 0), drawSale(shop, 1)
		winner, leaver, loser := shop.SignUp(winnerEmail), shop.SignUp(leaverEmail), shop.SignUp(ada)
		current := sale.Path() + "/entries/current"
		winner.Enter(sale, itemOf(sale, 0)).Want(http.StatusCreated)
		leaver.Enter(sale, itemOf(sale, 0)).Want(http.StatusCreated)
		first := testkit.Read[testkit.Ticket](loser.Enter(sale, itemOf(sale, 0)))
		wantText(t, box.Await(ada, "You are in the draw").Body, first.Entry, noticeOf(shop, sale).Commitment)

		leaver.Delete(current).Want(http.StatusNoContent)
		leaver.Delete(current).Refused("not_found")
		// Some of these share a batch, in either order.
		testkit.Crowd(16, func(i int) *testkit.Answer {
			if i%2 == 0 {
				return loser.On(i / 2).Delete(current)
			}
			return loser.On(i/2).Enter(sale, itemOf(sale, 0))
		})
		loser.Delete(current)
		again := testkit.Read[testkit.Ticket](loser.Enter(sale, itemOf(sale, 1)))
		testkit.Equal(t, "the pseudonym", again.Entry, first.Entry)
		leaver.Enter(calledOff, nil).Want(http.StatusCreated)

		proof := testkit.Read[drawProof](drawNow(t, shop, sale))
		testkit.Equal(t, "entries", len(proof.ranked(t)), 2)
		wantText(t, box.Await(ada, "The draw's result").Body, "no unit", first.Entry)
		shop.Admin.Post(calledOff.AdminPath()+"/end", nil).Want(http.StatusOK)
		box.Await(leaverEmail, "The draw is called off")
		testkit.Equal(t, "results mailed to the others", len(box.Find(winnerEmail, "result"))+len(box.Find(leaverEmail, "result")), 0)
		testkit.Equal(t, "results mailed to the loser", len(box.Find(ada, "result")), 1)
	})
}
