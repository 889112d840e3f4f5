package tests

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"seckill/domain"
	"seckill/internal/testkit"
	"seckill/service/admission"
	"seckill/service/claim"
)

// In a simulated sale the accounts arrive in the order of their ids, all before
// the start, and the first tenth are bots.
const (
	simulatedSales    = 40
	simulatedAccounts = 10_000
	simulatedUnits    = 1000
	personAsksEvery   = domain.Time(2000)
	botAsksEvery      = personAsksEvery / 100
)

func isSimulatedBot(account domain.ID) bool { return account <= simulatedAccounts/10 }

// simulatedMode returns a sale's accounts in the order that they get to a unit.
type simulatedMode func(random *rand.Rand, sale domain.ID, accounts []domain.ID) []domain.ID

func botsPercent(t *testing.T, name string, mode simulatedMode) float64 {
	random, won := rand.New(rand.NewPCG(1, 2)), 0
	for sale := range domain.ID(simulatedSales) {
		accounts := make([]domain.ID, simulatedAccounts)
		for i := range accounts {
			accounts[i] = domain.ID(i + 1)
		}
		for _, winner := range mode(random, sale+1, accounts)[:simulatedUnits] {
			if isSimulatedBot(winner) {
				won++
			}
		}
	}
	percent := 100 * float64(won) / (simulatedSales * simulatedUnits)
	t.Logf("%s: bots win %.1f%% of the units", name, percent)
	return percent
}

// byNextAsk has each account buy when it first asks after its place has been let in.
func byNextAsk(random *rand.Rand, line []domain.ID, letInAt func(place int64) domain.Time) []domain.ID {
	buysAt := make([]domain.Time, len(line)+1)
	for i, account := range line {
		every := personAsksEvery
		if isSimulatedBot(account) {
			every = botAsksEvery
		}
		buysAt[account] = letInAt(int64(i+1)) + domain.Time(random.Int64N(int64(every)))
	}
	slices.SortStableFunc(line, func(a, b domain.ID) int { return cmp.Compare(buysAt[a], buysAt[b]) })
	return line
}

func simulatedWaitingRoom(admitPerSecond int64) simulatedMode {
	return func(random *rand.Rand, id domain.ID, accounts []domain.ID) []domain.ID {
		sale := domain.Sale{Rules: domain.Rules{Mode: domain.ModeQueue, AdmitPerSecond: admitPerSecond}}
		sale.Entries = int64(len(accounts))
		now := sale.StartsAt
		return byNextAsk(random, admission.Shuffle(fmt.Append(nil, random.Uint64()), id, accounts), func(place int64) domain.Time {
			for sale.RoomAt(now).Admitted() < place {
				now++
			}
			return now
		})
	}
}

func simulatedDraw(random *rand.Rand, sale domain.ID, accounts []domain.ID) []domain.ID {
	scoreOf := claim.Terms{SaleID: sale, Secret: fmt.Sprint(random.Uint64())}.Scorer()
	scores := make([]claim.Score, len(accounts)+1)
	for _, account := range accounts {
		scores[account] = scoreOf(claim.Ticket{Entry: account.String()})
	}
	slices.SortFunc(accounts, func(a, b domain.ID) int { return bytes.Compare(scores[a][:], scores[b][:]) })
	return accounts
}

func TestSimulatedBotsWinOnlyTheirShareOfAFairDrop(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name        string
		mode        simulatedMode
		least, most float64
	}{
		{"waiting room, 50 a second", simulatedWaitingRoom(50), 9, 11},
		// A room that admits faster than people ask gives part of the race back to the bots.
		{"waiting room, 1000 a second", simulatedWaitingRoom(1000), 15, 25},
		{"draw", simulatedDraw, 9, 11},
	} {
		if got := botsPercent(t, tc.name, tc.mode); got < tc.least || got > tc.most {
			t.Errorf("%s: want from %g%% to %g%%", tc.name, tc.least, tc.most)
		}
	}
}

func TestBotsThatComeFirstAndKeepAskingDoNotTakeTheDrop(t *testing.T) {
	t.Parallel()
	// Served first, the bots would take every unit. By lot they get 3 on average,
	// and more than mostWon less than once in a billion runs.
	const accounts, bots, units, mostWon, botTries = 300, 30, 30, 17, 10
	shop := testkit.Embedded(t)
	shoppers := shop.Shoppers(accounts)
	arrive := func(path string) {
		first := patientCrowd(bots*botTries, func(i int) *testkit.Answer { return shoppers[i%bots].Post(path, nil) })
		rest := patientCrowd(accounts-bots, func(i int) *testkit.Answer { return shoppers[bots+i].Post(path, nil) })
		testkit.Equal(t, "arrivals", append(first, rest...).Tally(), Tally{testkit.Created: bots*botTries + accounts - bots})
	}
	judge := func(mode string, wins func(*testkit.Client) bool) {
		var winners []int
		for i, shopper := range shoppers {
			if wins(shopper) {
				winners = append(winners, i)
			}
		}
		testkit.Equal(t, mode+": winners", len(winners), units)
		if won, _ := slices.BinarySearch(winners, bots); won > mostWon {
			t.Errorf("%s: bots won %d of %d units", mode, won, units)
		}
	}

	queue := shop.NewSale(Plan{Stock: []int{units}, Rules: JSON{"mode": "queue", "starts_at": time.Now().Add(30 * time.Minute)}})
	arrive(queue.Path() + "/queue")
	shop.Edit(queue, JSON{"starts_at": time.Now()})
	shoppers[0].AwaitStanding(queue, "the places are given out", func(s testkit.Standing) bool { return s.Place != 0 })
	judge("waiting room", func(shopper *testkit.Client) bool { return shopper.Standing(queue).Place <= units })

	draw := shop.NewSale(Plan{Stock: []int{units}, Rules: JSON{"mode": "draw"}})
	arrive(draw.Path() + "/entries")
	shop.Edit(draw, JSON{"ends_at": time.Now()})
	testkit.Eventually(t, "the winners have orders", func() bool { return len(shop.Orders(draw)) > 0 })
	judge("draw", func(shopper *testkit.Client) bool { return len(ordersOf(shopper)) > 0 })
}
