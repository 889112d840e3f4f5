// Package batch lets concurrent callers share one round trip. A lone caller
// goes at once, and a crowd forms batches while it waits.
package batch

import (
	"fmt"
	"runtime/debug"
	"slices"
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

	mu                 sync.Mutex
	first, waiting     []*group[J]
	queued             int
	running, tookFirst bool
	// firstEnded is when the last batch that had first jobs ended.
	firstEnded time.Time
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
func (b *Batcher[J]) Do(job J) error { return b.join(&b.waiting, job, b.size) }

// DoFirst is Do for a job that must not wait behind the others. Such jobs have a
// queue of their own, and begin each batch, to which they add up to half its size.
func (b *Batcher[J]) DoFirst(job J) error { return b.join(&b.first, job, b.size/2) }

func (b *Batcher[J]) join(queue *[]*group[J], job J, size int) error {
	b.mu.Lock()
	if n := len(*queue); n == 0 || len((*queue)[n-1].jobs) == size {
		if n == b.depth {
			b.mu.Unlock()
			return b.full
		}
		*queue = append(*queue, &group[J]{done: make(chan struct{})})
	}
	g := (*queue)[len(*queue)-1]
	g.jobs = append(g.jobs, job)
	b.queued++
	if !b.running {
		b.running = true
		go b.drain()
	}
	b.mu.Unlock()

	<-g.done
	return g.err
}

func (b *Batcher[J]) drain() {
	for jobs, groups := b.next(); jobs != nil; jobs, groups = b.next() {
		began := time.Now()
		err := b.runSafely(jobs)
		for _, g := range groups {
			g.err = err
			close(g.done)
		}
		if took := time.Since(began); took >= slowFrom && len(jobs) > 1 && !b.isAmple(len(jobs)) {
			b.gather(min(took, maxRest))
		}
	}
}

func (b *Batcher[J]) isAmple(jobs int) bool { return jobs >= min(ampleSize, b.size) }

// gather waits until the next batch is ample, or the time is up.
func (b *Batcher[J]) gather(rest time.Duration) {
	for until := time.Now().Add(rest); time.Until(until) > 0 && !b.isAmple(b.Queued()); {
		time.Sleep(min(time.Until(until), time.Millisecond))
	}
}

// Queued counts the jobs whose batch has not begun.
func (b *Batcher[J]) Queued() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.queued
}

// next takes the head of each queue.
func (b *Batcher[J]) next() (jobs []J, groups []*group[J]) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.tookFirst {
		b.firstEnded = time.Now()
	}
	queues := []*[]*group[J]{&b.waiting}
	if b.tookFirst = len(b.first) > 0 && !b.firstMayGather(); b.tookFirst {
		queues = slices.Insert(queues, 0, &b.first)
	}
	for _, queue := range queues {
		if len(*queue) > 0 {
			jobs, groups = append(jobs, (*queue)[0].jobs...), append(groups, (*queue)[0])
			*queue = slices.Delete(*queue, 0, 1)
		}
	}
	b.queued -= len(jobs)
	b.running = jobs != nil
	return jobs, groups
}

// firstMayGather reports whether the first jobs sit out a batch. They need reads of their
// own, so a trickle of them would slow every batch of a crowd. They go again after maxRest.
func (b *Batcher[J]) firstMayGather() bool {
	crowded := len(b.waiting) > 0 && b.isAmple(len(b.waiting[0].jobs))
	return crowded && !b.isAmple(len(b.first[0].jobs)) && time.Since(b.firstEnded) < maxRest
}

// runSafely turns a panic into the batch's error, as a server does for a request.
func (b *Batcher[J]) runSafely(jobs []J) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a batch: %v\n%s", cause, debug.Stack())
		}
	}()
	return b.run(jobs)
}
