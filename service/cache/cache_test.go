package cache_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"seckill/domain"
	"seckill/internal/testkit/inprocess"
	"seckill/repository"
	"seckill/repository/kv"
	"seckill/service/cache"
)

const life = time.Hour

// stubbornRedis is the worst that Redis can be to a cache: it delivers no wake-up, and never drops a copy.
type stubbornRedis struct {
	kv.Store
	copies *sync.Map
}

func (r stubbornRedis) Get(keys ...string) [][]byte {
	stored, _ := r.copies.Load(keys[0])
	value, _ := stored.([]byte)
	return [][]byte{value}
}

func (r stubbornRedis) Set(_ time.Duration, copies ...kv.Copy) {
	r.copies.Store(copies[0].Key, copies[0].Value)
}

// rig is a real change log. What it caches of a sale is how often that has been edited.
type rig struct {
	*inprocess.Shop
	t     *testing.T
	redis sync.Map
	edits [3]int
	loads int
	// duringLoad, if set, runs once a load has read its value, and can fail it.
	duringLoad func() error
	// settle waits for refreshes in the background, in a test that lets copies age.
	settle func()
}

type process struct {
	*rig
	*cache.Cache[int]
	changes *cache.Changes
}

func newRig(t *testing.T) *rig { return &rig{Shop: inprocess.New(t), t: t, settle: func() {}} }

func (r *rig) start() process {
	layers := r.Layers()
	layers.Redis = stubbornRedis{layers.Redis, &r.redis}
	source := cache.Source[int]{Name: "edits", Process: life, Redis: life, Load: r.load, Prepare: cache.FromJSON[int]}
	return process{r, cache.New(layers, source), layers.Changes}
}

func (r *rig) load(_ context.Context, sale domain.ID) (content []byte, err error) {
	r.loads++
	content = strconv.AppendInt(nil, int64(r.edits[sale]), 10)
	if r.duringLoad != nil {
		err = r.duringLoad()
	}
	return content, err
}

func (p process) note(subjects ...domain.Subject) {
	p.Must(p.Store.InTx(p.t.Context(), func(tx *repository.Tx) error {
		p.changes.Note(tx, subjects...)
		return nil
	}))
}

func (p process) edit(sale domain.ID) {
	p.edits[sale]++
	p.note(cache.Sale(sale))
}

func (p process) poll() { p.Must(p.changes.PollJob().Run(p.t.Context())) }

// want reads sale 1, and counts the loads so far once any refresh has ended.
func (p process) want(when string, value, loads int) {
	p.t.Helper()
	got, err := p.Get(1)
	p.settle()
	if err != nil || got != value || p.loads != loads {
		p.t.Errorf("%s: got %d (%v) after %d loads, want %d after %d", when, got, err, p.loads, value, loads)
	}
}

func TestAChangeOutdatesOnlyTheCopiesOfItsSubject(t *testing.T) {
	r := newRig(t)
	editor, other := r.start(), r.start()
	editor.want("at first", 0, 1)
	other.want("from Redis", 0, 1)

	editor.note(cache.Sale(2), cache.User(1), cache.Lists(), cache.Pictures())
	editor.want("after changes of other things", 0, 1)
	editor.edit(1)
	editor.want("after its own edit", 1, 2)
	other.want("before it has heard of the edit", 0, 2)
	other.poll()
	other.want("once it has heard", 1, 2)
	r.start().want("in a new process", 1, 2)

	editor.note(cache.Catalog())
	editor.want("after a change of the whole catalog", 1, 3)
}

func TestAProcessThatMissedPrunedChangesTrustsNoCopy(t *testing.T) {
	r := newRig(t)
	editor, sleeper := r.start(), r.start()
	sleeper.want("at first", 0, 1)
	editor.edit(1)
	editor.edit(2)
	r.Must(r.Store.InTx(t.Context(), func(tx *repository.Tx) error { return tx.DeleteChanges(1) }))
	sleeper.poll()
	sleeper.want("after the gap", 1, 2)
}

func TestAnAgedCopyIsServedWhileItReloadsAndThroughAnOutage(t *testing.T) {
	r := newRig(t)
	p := r.start()
	synctest.Test(t, func(t *testing.T) {
		r.t, r.settle = t, synctest.Wait
		// Like a sale's stock, the value changes with no entry in the log.
		after := func(d time.Duration) {
			time.Sleep(d + time.Millisecond)
			r.edits[1]++
			r.redis.Clear()
		}
		p.want("at first", 0, 1)
		after(life / 2)
		p.want("while fresh", 0, 1)
		after(life / 2)
		p.want("while it reloads", 0, 2)
		p.want("once reloaded", 2, 2)
		after(2 * life)
		p.want("when too old to serve", 3, 3)

		down := errors.New("the database is down")
		r.duringLoad = func() error { return down }
		after(2 * life)
		p.want("in an outage", 3, 4)
		p.want("right after a failed load", 3, 4)
		if _, err := p.Get(2); !errors.Is(err, down) {
			t.Errorf("a sale with no copy gives %v", err)
		}
		r.duringLoad = nil
		after(cache.RetryAfter)
		p.want("while it tries again", 3, 6)
		p.want("after the outage", 5, 6)
	})
}

func TestNoProcessServesAValueOlderThanAnEditThatItHasSeen(t *testing.T) {
	for seed := range uint64(3) {
		r := newRig(t)
		random, processes := rand.New(rand.NewPCG(seed, 0)), []process{r.start(), r.start(), r.start()}
		seen := make([][3]int, len(processes))
		edit := func(i int, sale domain.ID) {
			processes[i].edit(sale)
			seen[i] = r.edits
		}
		for step := range 150 {
			i, sale := random.IntN(len(processes)), domain.ID(1+random.IntN(2))
			r.duringLoad = nil
			switch random.IntN(8) {
			case 0:
				edit(i, sale)
			case 1, 2:
				processes[i].poll()
				seen[i] = r.edits
			case 3, 4: // A slow reader is overtaken by an edit, and then stores what it had read.
				r.duringLoad = func() error {
					edit(random.IntN(len(processes)), sale)
					return nil
				}
			}
			oldest := seen[i][sale]
			if got, err := processes[i].Get(sale); err != nil || got < oldest {
				t.Fatalf("seed %d, step %d: got edit %d (%v), having seen edit %d", seed, step, got, err, oldest)
			}
		}
	}
}
