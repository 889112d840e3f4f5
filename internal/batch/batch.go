// Package batch lets concurrent callers share one round trip. A lone caller
// goes at once, and a crowd forms batches while it waits.
package batch

import (
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

// A round trip costs both ends far more than one more job in it. So after a batch
// that was shared and slow, the next may gather for as long as that one took, up
// to maxRest. From ampleSize up there is little left to share.
const (
	slowFrom  = 2500 * time.Microsecond
	maxRest   = 20 * time.Millisecond
	ampleSize = 48
)

// Batcher runs jobs in arrival order, one batch at a time. It keeps no
// goroutine while it is idle.
type Batcher[J any] struct {
	size, depth int
	full        error
	run         func([]J) error

	mu      sync.Mutex
	waiting []*group[J]
	running bool
}

type group[J any] struct {
	jobs []J
	done chan struct{}
	err  error
}

// New returns a batcher that passes run up to size jobs at a time, and lets up
// to depth batches wait. Any job past that gets the error full. Jobs are pointers,
// in which run leaves their results. Callers wait for run, so it must bound its own time.
func New[J any](size, depth int, full error, run func([]J) error) *Batcher[J] {
	return &Batcher[J]{size: size, depth: depth, full: full, run: run}
}

// Do puts the job in a batch that has not yet begun, and returns that batch's
// error once it has run.
func (b *Batcher[J]) Do(job J) error {
	b.mu.Lock()
	if n := len(b.waiting); n == 0 || len(b.waiting[n-1].jobs) == b.size {
		if n == b.depth {
			b.mu.Unlock()
			return b.full
		}
		b.waiting = append(b.waiting, &group[J]{done: make(chan struct{})})
	}
	g := b.waiting[len(b.waiting)-1]
	g.jobs = append(g.jobs, job)
	if !b.running {
		b.running = true
		go b.drain()
	}
	b.mu.Unlock()

	<-g.done
	return g.err
}

func (b *Batcher[J]) drain() {
	for g := b.next(); g != nil; g = b.next() {
		began := time.Now()
		b.finish(g)
		if took := time.Since(began); took >= slowFrom && len(g.jobs) > 1 && !b.isAmple(g) {
			b.gather(min(took, maxRest))
		}
	}
}

func (b *Batcher[J]) isAmple(g *group[J]) bool { return len(g.jobs) >= min(ampleSize, b.size) }

// gather waits until the next batch is ample, or the time is up.
func (b *Batcher[J]) gather(rest time.Duration) {
	for until := time.Now().Add(rest); time.Until(until) > 0 && !b.isNextAmple(); {
		time.Sleep(min(time.Until(until), time.Millisecond))
	}
}

func (b *Batcher[J]) isNextAmple() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.waiting) > 0 && b.isAmple(b.waiting[0])
}

func (b *Batcher[J]) next() *group[J] {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.waiting) == 0 {
		b.waiting, b.running = nil, false
		return nil
	}
	g := b.waiting[0]
	b.waiting = b.waiting[1:]
	return g
}

// finish turns a panic into the batch's error, as a server does for a request.
func (b *Batcher[J]) finish(g *group[J]) {
	defer func() {
		if cause := recover(); cause != nil {
			g.err = fmt.Errorf("panic in a batch: %v\n%s", cause, debug.Stack())
		}
		close(g.done)
	}()
	g.err = b.run(g.jobs)
}
