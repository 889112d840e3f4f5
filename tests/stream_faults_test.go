package tests

import (
	"context"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"seckill/internal/testkit"
)

// follower hangs up at random, and resumes on any instance by either transport.
// It drops no duplicate, so one would show.
type follower struct {
	mu  sync.Mutex
	ids []int
}

func (f *follower) seen() []int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.ids)
}

func (f *follower) follow(ctx context.Context, shopper *testkit.Client, sale testkit.Sale, random *rand.Rand) {
	for last := 0; ctx.Err() == nil; {
		life := time.After(time.Duration(50+random.IntN(700)) * time.Millisecond)
		opened, err := transports()[random.IntN(2)](shopper.On(random.IntN(2)), sale, last)
		if err != nil {
			<-life
			continue
		}
		go func() {
			<-life
			opened.Close()
		}()
		for message, err := opened.Next(); err == nil; message, err = opened.Next() {
			if message.ID != 0 {
				f.mu.Lock()
				f.ids, last = append(f.ids, message.ID), message.ID
				f.mu.Unlock()
			}
		}
	}
}

//test:race
func TestNoEventIsLostThroughDisconnectsRestartsAndALostRedis(t *testing.T) {
	t.Parallel()
	const crowd = 12
	shop := testkit.MySQL(t, testkit.Instances(2), testkit.PrivateRedis(), limits("GET /sales/{id}/events=100000/1m"))
	sale, shoppers := shop.NewSale(Plan{Stock: []int{crowd}}), shop.Shoppers(crowd)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	followers := make([]follower, crowd)
	for i, shopper := range shoppers {
		running.Go(func() { followers[i].follow(ctx, shopper, sale, rand.New(rand.NewPCG(4, uint64(i)))) })
	}

	orders := rush(shoppers, sale).Orders()
	crash := func(n int) func() {
		return func() {
			shop.Instances[n].Kill()
			testkit.Must(t, shop.Instances[n].Restart())
		}
	}
	for round, fault := range []func(){
		func() { testkit.Must(t, shop.Redis.Client.FlushAll(ctx).Err()) }, crash(0),
		shop.Redis.Kill, crash(1), func() { testkit.Must(t, shop.Redis.Restart()) }, crash(0),
	} {
		fault()
		for range 3 {
			shop.Admin.On(round).Post(sale.AdminPath()+"/hold-extensions", JSON{"seconds": 1}).Want(http.StatusOK)
		}
		testkit.Eventually(t, "somebody hears of it", func() bool { return len(followers[round].seen()) > 3*round+1 })
	}

	for i, order := range orders {
		var want []int
		for _, event := range shop.Events(order) {
			want = append(want, event.Number)
		}
		testkit.Eventually(t, "the shopper has caught up", func() bool { return slices.Contains(followers[i].seen(), want[len(want)-1]) })
		testkit.Equal(t, "events", followers[i].seen(), want)
	}
}
