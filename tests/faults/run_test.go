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
	"seckill/internal/testkit/fakestripe"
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
// and its winners all pay, so that retries meet a sold-out item. The plentiful one
// outlasts the fault, so that selling can be seen to resume, and its winners take
// journeys of every kind.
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
	t        *testing.T
	wires    *wires
	disk     *disk
	provider *fakestripe.Server
}

func newRig(t *testing.T, binary localserver.Binary, opts ...testkit.Option) *rig {
	w, d, provider := &wires{t: t}, newDisk(t), fakestripe.Start(t)
	wiring := testkit.Wiring{Binary: binary, MySQL: testkit.StartMySQL(t, d.server), Proxy: w.lay}
	opts = append(opts, testkit.Instances(instances), probeLimits(), testkit.WithBank(), testkit.NoAudit())
	opts = append(opts, withProvider(provider)...)
	return &rig{testkit.Proxied(t, wiring, opts...), t, w, d, provider}
}

// probeLimits lets probes ask more often than people may.
func probeLimits() testkit.Option {
	return testkit.Setting("SECKILL_RATE_LIMITS", "POST /sales/{id}/orders=1000/1m,GET /admin/exports/orders=1000/1m")
}

// run is one sale and one waiting room, with one fault.
type run struct {
	*rig
	ctx  context.Context
	seed int
	dice *rand.Rand
	// target is the step whose transaction the fault meets.
	target     *step
	sale, room testkit.Sale
	// shows lists outcomes of which the fault must have caused at least one, if it lists any.
	shows []string

	clients  []*testkit.Client
	shoppers []*shopper
	wishers  []*wisher
	shopping sync.WaitGroup

	result
}

// result is what a run found.
type result struct {
	tally
	// resume is the longest wait until an instance sold again.
	resume   time.Duration
	breaches []string
}

// tally counts what was checked. Charges and refunds are counted in the provider's books.
type tally struct {
	orders, charges, transfers, refunds int
	// confirming counts the holds that outlasted their time, until the provider had answered.
	confirming int
}

func (r *run) breach(format string, args ...any) {
	r.breaches = append(r.breaches, fmt.Sprintf(format, args...))
}

// play runs the sale that a seed stands for.
func (g *rig) play(seed int) result {
	ctx, cancel := context.WithTimeout(g.t.Context(), runTimeout)
	r := &run{rig: g, ctx: ctx, seed: seed, dice: rand.New(rand.NewPCG(uint64(seed), 0)), target: targetOf(seed)}
	defer r.shopping.Wait()
	defer cancel()

	fault := faultOf(seed)
	at := fault.moments[r.dice.IntN(len(fault.moments))]
	early := 2 * (minEarly/2 + r.dice.IntN((maxEarly-minEarly)/2+1))
	r.t.Logf("seed %d: %s, catching %s %s, after %d shoppers", seed, fault.name, r.target.name, at, early)
	clients := r.Shoppers(wishers + early + aroundFault + witnesses + late)
	r.fillRoom(clients[:wishers])
	r.clients = clients[wishers:]
	r.sale = r.NewSale(testkit.Plan{
		Stock: []int{scarce: early/2 + 1 + r.dice.IntN(lastUnits), plentiful: (early+aroundFault)/2 + witnesses + 1},
		Rules: testkit.JSON{"hold_seconds": 3600, "payment_methods": []string{card, bank}},
	})
	stopNotices := r.carryNotices()
	defer stopNotices()

	pause(ctx, r.send(early))
	caught := r.wires.arm(r.trapped(), r.target, at)
	r.openRoom()
	r.send(aroundFault)
	select {
	case c := <-caught:
		fault.strike(r, c)
	case <-ctx.Done():
		r.t.Fatalf("seed %d: the trap did not catch %s %s", seed, r.target.name, at)
	}
	r.awaitSelling(time.Now(), nobody)
	r.skipLeases()
	r.send(late)
	r.shopping.Wait()
	r.resell()
	r.awaitMoney()
	r.checkNotices(stopNotices())

	r.awaitRedis("every instance uses Redis", true)
	r.check()
	r.shelveChecks()
	return r.result
}

// trapped is the sale whose transaction the fault meets.
func (r *run) trapped() testkit.Sale {
	if r.target == turn {
		return r.room
	}
	return r.sale
}

func (r *run) newShopper(item, instance int, way journey) *shopper {
	n := len(r.shoppers)
	s := &shopper{
		shop: r.Shop, provider: r.provider, client: r.clients[n], sale: r.sale, key: fmt.Sprint("key-", n), item: item, journey: way, instance: instance,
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
		item := i % 2
		way := journeys[item][i/2%len(journeys[item])]
		s, delay := r.newShopper(item, r.dice.IntN(instances), way), lasts
		r.shopping.Go(func() {
			pause(r.ctx, delay)
			s.travel(r.ctx)
		})
	}
	return lasts
}

// witness sends a shopper to each instance, and waits for the first answers.
func (r *run) witness() {
	first := len(r.shoppers)
	for i := range instances {
		s := r.newShopper(plentiful, i, holding)
		r.shopping.Go(func() { s.travel(r.ctx) })
	}
	for _, s := range r.shoppers[first:] {
		<-s.heard
	}
}

// resell sends one more shopper for each unit that came back, so that the sale
// must end sold out.
func (r *run) resell() {
	returners := slices.DeleteFunc(slices.Clone(r.shoppers), func(s *shopper) bool { return !s.gaveBack() })
	if len(returners) == 0 {
		r.breach("no unit came back")
		return
	}
	r.clients = append(r.clients, r.Shoppers(len(returners))...)
	for i, returner := range returners {
		s := r.newShopper(returner.item, i, holding)
		r.shopping.Go(func() { s.travel(r.ctx) })
	}
	r.shopping.Wait()
}

const nobody = -1

// awaitSelling holds every instance, except perhaps one, to the promise that it
// sells to a newcomer soon after an instant.
func (r *run) awaitSelling(since time.Time, except int) {
	var probing sync.WaitGroup
	var probes []*shopper
	for i := range instances {
		if i != except {
			s := r.newShopper(plentiful, i, holding)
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
