package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

const (
	instances = 3
	// resumeWithin is the promise in docs/faults.md.
	resumeWithin = 10 * time.Second
	// runTimeout only ends a run that hangs.
	runTimeout = 3 * time.Minute
	maxGap     = 30 * time.Millisecond
)

// A sale has two items. The scarce one runs out at about the time of the fault,
// so that retries meet a sold-out item. The plentiful one outlasts the fault, so
// that selling can be seen to resume.
const (
	scarce = iota
	plentiful
)

// The crowd comes in waves: early, around the fault, and late.
const (
	minEarly, maxEarly = 6, 30
	aroundFault        = 24
	// witnesses are the most shoppers that a fault may send in to see its effect.
	witnesses = 3 * instances
	late      = 30
	// lastUnits is the most that the scarce item has for the wave around the fault.
	lastUnits = 4
)

// rig is a shop that serves one run after another.
type rig struct {
	*testkit.Shop
	t     *testing.T
	wires *wires
}

func newRig(t *testing.T, binary localserver.Binary) *rig {
	w := &wires{t: t}
	// Probes ask more often than a shopper may.
	limit := testkit.Setting("SECKILL_RATE_LIMITS", "POST /sales/{id}/orders=1000/1m")
	return &rig{testkit.Proxied(t, binary, w.lay, testkit.Instances(instances), limit, testkit.NoAudit()), t, w}
}

// run is one sale with one fault.
type run struct {
	*rig
	ctx   context.Context
	seed  int
	dice  *rand.Rand
	fault fault
	sale  testkit.Sale

	clients  []*testkit.Client
	shoppers []*shopper
	shopping sync.WaitGroup

	result
}

// result is what a run found.
type result struct {
	orders int
	// resume is the longest wait until an instance sold again.
	resume   time.Duration
	breaches []string
}

func (r *run) breach(format string, args ...any) {
	r.breaches = append(r.breaches, fmt.Sprintf(format, args...))
}

// play runs the sale that a seed stands for.
func (g *rig) play(seed int) result {
	ctx, cancel := context.WithTimeout(g.t.Context(), runTimeout)
	r := &run{rig: g, ctx: ctx, seed: seed, dice: rand.New(rand.NewPCG(uint64(seed), 0)), fault: faultOf(seed)}
	defer r.shopping.Wait()
	defer cancel()

	at := r.fault.moments[r.dice.IntN(len(r.fault.moments))]
	early := 2 * (minEarly/2 + r.dice.IntN((maxEarly-minEarly)/2+1))
	r.t.Logf("seed %d: %s, %s, after %d shoppers", seed, r.fault.name, at, early)
	r.clients = r.Shoppers(early + aroundFault + witnesses + late)
	r.sale = r.NewSale(testkit.Plan{
		Stock: []int{scarce: early/2 + 1 + r.dice.IntN(lastUnits), plentiful: (early+aroundFault)/2 + witnesses + 1},
		Rules: testkit.JSON{"hold_seconds": 3600},
	})

	pause(ctx, r.send(early))
	caught := r.wires.arm(at)
	r.send(aroundFault)
	select {
	case c := <-caught:
		r.fault.strike(r, c)
	case <-ctx.Done():
		r.t.Fatalf("seed %d: no order was caught %s", seed, at)
	}
	r.awaitSelling(time.Now(), nobody)
	r.send(late)
	r.shopping.Wait()

	r.awaitRedis("every instance uses Redis", true)
	r.check()
	return r.result
}

func (r *run) newShopper(item, instance int) *shopper {
	n := len(r.shoppers)
	s := &shopper{
		client: r.clients[n], sale: r.sale, key: fmt.Sprint("key-", n), item: item, instance: instance,
		dice: rand.New(rand.NewPCG(uint64(r.seed), uint64(n+1))), heard: make(chan struct{}),
	}
	r.shoppers = append(r.shoppers, s)
	return s
}

// send starts a wave, of which half want each item. Its shoppers come in small
// bunches, so that some share a transaction. It returns at once, with the time
// until the last is due.
func (r *run) send(n int) (lasts time.Duration) {
	for i := range n {
		if r.dice.IntN(2) == 0 {
			lasts += time.Duration(r.dice.Int64N(int64(maxGap)))
		}
		s, delay := r.newShopper(i%2, r.dice.IntN(instances)), lasts
		r.shopping.Go(func() {
			pause(r.ctx, delay)
			s.buy(r.ctx)
		})
	}
	return lasts
}

// witness sends a shopper to each instance, and waits for the first answers.
func (r *run) witness() {
	for i := range instances {
		s := r.newShopper(plentiful, i)
		r.shopping.Go(func() { s.buy(r.ctx) })
		<-s.heard
	}
}

const nobody = -1

// awaitSelling holds every instance, except perhaps one, to the promise that it
// sells to a newcomer soon after an instant.
func (r *run) awaitSelling(since time.Time, except int) {
	var probing sync.WaitGroup
	var probes []*shopper
	for i := range instances {
		if i != except {
			s := r.newShopper(plentiful, i)
			probes = append(probes, s)
			probing.Go(func() { s.probe(r.ctx) })
		}
	}
	probing.Wait()
	took := time.Since(since)
	r.resume = max(r.resume, took)
	if slices.ContainsFunc(probes, func(s *shopper) bool { return s.last().Outcome() != testkit.Created }) {
		r.breach("selling did not resume on every instance")
	} else if took > resumeWithin {
		r.breach("selling resumed only after %s", took)
	}
}
