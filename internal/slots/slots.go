// Package slots caps how much of the machine one kind of heavy work may take.
package slots

import (
	"context"
	"runtime"
	"sync/atomic"
)

// Slots lets work run on half of the cores, with a bounded queue in front.
type Slots struct {
	running chan struct{}
	present atomic.Int64
	room    int64
}

// New returns slots at each of which up to queue callers may wait.
func New(queue int) *Slots {
	n := max(1, runtime.GOMAXPROCS(0)/2)
	return &Slots{running: make(chan struct{}, n), room: int64(n * (queue + 1))}
}

// Do runs work in its turn, and reports whether it did. It gives up at once if
// the queue is full, and as soon as the context ends.
func (s *Slots) Do(ctx context.Context, work func()) bool {
	defer s.present.Add(-1)
	if s.present.Add(1) > s.room {
		return false
	}
	select {
	case s.running <- struct{}{}:
		defer func() { <-s.running }()
		work()
		return true
	case <-ctx.Done():
		return false
	}
}
