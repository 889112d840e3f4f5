// Package batch lets concurrent callers share one round trip, as in a group commit. A lone caller runs at once. Those
// who arrive while a batch is running form the next one.
package batch

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// A round trip costs far more than one more job in it. So after a batch of several jobs that took slowFrom or longer,
// the batcher lingers for more jobs: as long as that batch took, but at most maxLinger. It stops lingering once
// ampleSize jobs wait, since a larger batch saves little more.
const (
	slowFrom  = 2500 * time.Microsecond
	maxLinger = 20 * time.Millisecond
	ampleSize = 48
)

// Batcher runs jobs in arrival order, one batch at a time. It keeps no
// goroutine while it is idle.
type Batcher[J any] struct {
	size, depth int
	full        error
	run         func([]J) error

	mu sync.Mutex
	// priority and normal are the queues of DoFirst and of Do.
	priority, normal []*group[J]
	queued           int
	running          bool
	// tookPriority says that the last batch had priority jobs, and priorityEnded is when such a batch last ended.
	tookPriority  bool
	priorityEnded time.Time
}

// group is the jobs of one queue that will run in the same batch.
type group[J any] struct {
	jobs []J
	done chan struct{}
	err  error
}

// New returns a batcher that passes run up to size jobs at a time, and lets up to depth batches wait. Any further job
// gets the error full (backpressure). Jobs are pointers, in which run leaves their results. Callers wait for run, so
// it must bound its own time.
func New[J any](size, depth int, full error, run func([]J) error) *Batcher[J] {
	return &Batcher[J]{size: size, depth: depth, full: full, run: run}
}

// Do puts the job in a batch that has not yet begun, and returns that batch's
// error once it has run.
func (b *Batcher[J]) Do(job J) error { return b.join(&b.normal, job, b.size) }

// DoFirst is Do for a priority job. Such jobs have a queue of their own. Up to size/2 of them go at the front of each
// batch, in addition to its normal jobs.
func (b *Batcher[J]) DoFirst(job J) error { return b.join(&b.priority, job, b.size/2) }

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
			b.linger(min(took, maxLinger))
		}
	}
}

func (b *Batcher[J]) isAmple(jobs int) bool { return jobs >= min(ampleSize, b.size) }

// linger waits until the next batch is ample, or the time is up.
func (b *Batcher[J]) linger(most time.Duration) {
	for until := time.Now().Add(most); time.Until(until) > 0 && !b.isAmple(b.Queued()); {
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
	if b.tookPriority {
		b.priorityEnded = time.Now()
	}
	queues := []*[]*group[J]{&b.normal}
	b.tookPriority = len(b.priority) > 0 && !b.mayDeferPriority()
	if b.tookPriority {
		queues = slices.Insert(queues, 0, &b.priority)
	}
	for _, queue := range queues {
		if len(*queue) > 0 {
			head := (*queue)[0]
			jobs = append(jobs, head.jobs...)
			groups = append(groups, head)
			*queue = slices.Delete(*queue, 0, 1)
		}
	}
	b.queued -= len(jobs)
	b.running = jobs != nil
	return jobs, groups
}

// mayDeferPriority reports whether a few priority jobs should skip this batch. They need reads of their own, so a
// trickle of them would slow every batch of a crowd. They are deferred for at most maxLinger.
func (b *Batcher[J]) mayDeferPriority() bool {
	crowded := len(b.normal) > 0 && b.isAmple(len(b.normal[0].jobs))
	return crowded && !b.isAmple(len(b.priority[0].jobs)) && time.Since(b.priorityEnded) < maxLinger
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
