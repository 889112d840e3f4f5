package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"seckill/internal/localserver"
)

const (
	unlimitedDoor = 1_000_000
	// There are unitShare times as many shoppers as units, and as bots.
	unitShare = 10
	// botConnections bounds the load of the bots.
	botConnections = 64
	// botPresses keeps a bot within Buy's rate limit, which it shares with the cases that follow.
	botPresses = 3
)

var botsShare = gauge{name: "bots won", unit: "%", decimals: 1}

// wishingRoom is a waiting room that has yet to start, in which each shopper has wished for all five variants.
type wishingRoom struct {
	saleID   string
	variants []string
	shoppers int
}

func (s *shop) openWishingRoom(ctx context.Context, shoppers int, rules object) (room wishingRoom, err error) {
	const sizes = 5
	each := max(1, shoppers/unitShare/sizes)
	variants := make([]object, sizes)
	for i := range variants {
		variants[i] = object{"name": fmt.Sprint("Size ", 40+i), "price": 12900, "stock": each}
	}
	product, err := s.post(ctx, s.adminToken, "/admin/products", object{"title": "Trail running shoes", "variants": variants})
	var items []object
	for _, variant := range product.Variants {
		items = append(items, object{"variant_id": variant.ID, "price": 4900, "stock": each})
		room.variants = append(room.variants, variant.ID)
	}
	tokensFile, _, fileErr := s.split(shoppers)
	if err := errors.Join(err, fileErr, s.warmUp(ctx)); err != nil {
		return room, err
	}
	rules["mode"], rules["items"], rules["starts_at"] = "queue", items, time.Now().Add(saleLength/2)
	room.shoppers = shoppers
	if room.saleID, err = s.openSaleWith(ctx, 1, rules); err != nil {
		return room, err
	}
	l := s.joining(tokensFile, room.saleID, wholeCrowdTimeout)
	l.script, l.env = "wish.lua", localserver.Env{"VARIANTS": strings.Join(room.variants, ",")}
	_, err = s.rig.wrk.run(ctx, l)
	return room, err
}

// openDoor starts the sale, and returns the time until a condition on its row holds.
func (s *shop) openDoor(ctx context.Context, saleID, until string) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, drawTimeout)
	defer cancel()
	began := time.Now()
	err := s.changeSale(ctx, saleID, object{"starts_at": began})
	for isDone := false; !isDone && err == nil; time.Sleep(drawPoll) {
		err = s.db.QueryRowContext(ctx, "SELECT "+until+" FROM sales WHERE id = ?", saleID).Scan(&isDone)
	}
	return time.Since(began), err
}

// wishesAtOnce times a door without a limit, from the start until every wish is decided.
func wishesAtOnce(hasWaitlist bool) func(*shop, context.Context, string) (sample, error) {
	return func(s *shop, ctx context.Context, _ string) (sample, error) {
		room, err := s.openWishingRoom(ctx, s.rig.holders(), object{"admit_per_second": unlimitedDoor, "waitlist": hasWaitlist})
		if err != nil {
			return sample{}, err
		}
		took, err := s.openDoor(ctx, room.saleID, "served = joined")
		if err != nil {
			return sample{}, err
		}
		return sample{figures: figures{elapsed.of(took.Seconds())}}, s.finishRun(ctx, "orders", room.saleID, room.units())
	}
}

func (r wishingRoom) units() int {
	return max(1, r.shoppers/unitShare/len(r.variants)) * len(r.variants)
}

// botsAt measures the share of the units that go to the tenth of the shoppers who join first, keep asking for their
// turn, and press Buy as soon as it comes. The others only wish.
func botsAt(admitPerSecond int) func(*shop, context.Context, string) (sample, error) {
	return func(s *shop, ctx context.Context, _ string) (sample, error) {
		room, err := s.openWishingRoom(ctx, s.rig.holders()/10, object{"admit_per_second": admitPerSecond})
		tokens, readErr := os.ReadFile(s.tokensFile)
		if err := errors.Join(err, readErr); err != nil {
			return sample{}, err
		}
		bots := strings.Fields(string(tokens))[:max(1, room.shoppers/unitShare)]
		racing, stop := context.WithCancel(ctx)
		var racers sync.WaitGroup
		for some := range slices.Chunk(bots, len(bots)/botConnections+1) {
			racers.Go(func() { s.race(racing, room, some) })
		}
		_, err = s.openDoor(ctx, room.saleID, "sold_out_at <> 0")
		stop()
		racers.Wait()
		hashes := make([]string, len(bots))
		for i, token := range bots {
			hashes[i] = fmt.Sprintf("x'%x'", sha256.Sum256([]byte(token)))
		}
		var won float64
		countErr := s.db.QueryRowContext(ctx, "SELECT COUNT(*) FROM orders WHERE sale_id = ? AND user_id IN "+
			"(SELECT user_id FROM sessions WHERE token_hash IN ("+strings.Join(hashes, ",")+"))", room.saleID).Scan(&won)
		if err := errors.Join(err, countErr); err != nil {
			return sample{}, err
		}
		got := sample{figures: figures{botsShare.of(100 * won / float64(room.units()))}}
		return got, s.finishRun(ctx, "orders", room.saleID, room.units())
	}
}

// race has some bots ask in turn until the context ends. A bot takes a refusal, and tries again.
func (s *shop) race(ctx context.Context, room wishingRoom, tokens []string) {
	path, presses := "/sales/"+room.saleID, map[string]int{}
	for i := 0; ctx.Err() == nil; i++ {
		token := tokens[i%len(tokens)]
		answer, err := send(ctx, http.MethodGet, s.app.URL+"/api/v1"+path+"/queue", http.Header{"Authorization": {"Bearer " + token}}, nil)
		var standing struct{ Pass string }
		if err == nil && json.Unmarshal(answer, &standing) == nil && standing.Pass != "" && presses[token] < botPresses {
			presses[token]++
			_, _ = s.post(ctx, token, path+"/orders", object{"pass": standing.Pass, "variant_id": room.variants[len(room.variants)-1]})
		}
	}
}

// wishCases measure a waiting room whose shoppers have chosen beforehand.
func wishCases(r *rig) []benchCase {
	crowd, site := fmt.Sprintf("wishes: %d for %d units", r.holders(), r.holders()/unitShare), r.journeyShop
	cases := []benchCase{
		{name: crowd, run: on(site, wishesAtOnce(false)), once: true, target: target{elapsed.below(5)}},
		{name: crowd + ", with a waitlist", run: on(site, wishesAtOnce(true)), once: true, target: target{elapsed.below(5)}},
	}
	for _, rate := range []int{200, 1000, unlimitedDoor} {
		// A fair share of 1,000 units falls outside these bounds less than once in 500 runs.
		cases = append(cases, benchCase{name: fmt.Sprintf("wishes: a tenth are bots, %d let in a second", rate),
			run: on(site, botsAt(rate)), target: target{botsShare.atLeast(7), botsShare.below(13)}})
	}
	return cases
}
