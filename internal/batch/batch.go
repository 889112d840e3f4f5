// Package batch lets concurrent callers share one round trip. A lone caller
// goes at once, and a crowd forms batches while it waits.
package batch

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

// A round trip costs both ends far more than one more job in it. So after a batch
// of crowdSize, the next begins no sooner than crowdSpacing after it did. From
// ampleSize up there is little left to share, and waiting would only idle the machine.
const (
	crowdSize    = 8
	ampleSize    = 48
	crowdSpacing = 3 * time.Millisecond
)

// ErrFull means that the queue is at its bound and the job was not taken.
var ErrFull = errors.New("the queue is full")

// Batcher runs jobs in arrival order, one batch at a time. It keeps no
// goroutine while it is idle.
type Batcher[J any] struct {
	size, depth int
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
// to depth batches wait. Jobs are pointers, in which run leaves their results.
// Callers wait for run, so it must bound its own time.
func New[J any](size, depth int, run func([]J) error) *Batcher[J] {
	return &Batcher[J]{size: size, depth: depth, run: run}
}

// Do puts the job in a batch that has not yet begun, and returns that batch's
// error once it has run.
func (b *Batcher[J]) Do(job J) error {
	b.mu.Lock()
	if n := len(b.waiting); n == 0 || len(b.waiting[n-1].jobs) == b.size {
		if n == b.depth {
			b.mu.Unlock()
			return ErrFull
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
		if len(g.jobs) >= crowdSize && len(g.jobs) < min(ampleSize, b.size) {
			time.Sleep(crowdSpacing - time.Since(began))
		}
	}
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
