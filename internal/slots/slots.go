// Package slots caps how much CPU one kind of heavy work may take, such as hashing passwords or drawing images.
package slots

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

const (
	rushLasts = time.Second
	// In a rush, a slot stays idle this many times as long as it worked. The queue shrinks to match, so
	// that nobody waits longer than usual.
	rushRest = 3
)

// Rush is on for a second after each large batch of purchases. Heavy work then yields the CPU to the buyers.
type Rush struct{ until atomic.Int64 }

// Extend starts a rush, or prolongs it.
func (r *Rush) Extend() { r.until.Store(time.Now().Add(rushLasts).UnixNano()) }

// IsOn reports whether a rush is under way.
func (r *Rush) IsOn() bool { return time.Now().UnixNano() < r.until.Load() }

// Slots is a semaphore with a bounded queue. It lets work use half of the cores, or an eighth in a rush.
type Slots struct {
	running chan struct{}
	// present counts the callers that are running or waiting.
	present  atomic.Int64
	capacity int64
	rush     *Rush
}

// New returns slots at each of which up to queue callers may wait.
func New(queue int, rush *Rush) *Slots {
	n := max(1, runtime.GOMAXPROCS(0)/2)
	return &Slots{running: make(chan struct{}, n), capacity: int64(n * (queue + 1)), rush: rush}
}

// Full reports whether a caller would be turned away now.
func (s *Slots) Full() bool { return s.isOverCapacity(s.present.Load()+1, true) }

func (s *Slots) isOverCapacity(place int64, yields bool) bool {
	return place > s.capacity || yields && place > s.capacity/(rushRest+1) && s.rush.IsOn()
}

// Do runs work in its turn, and reports whether it did. It gives up at once if
// the queue is full, and as soon as the context ends.
func (s *Slots) Do(ctx context.Context, work func()) bool { return s.do(ctx, work, true) }

// DoUrgently is Do for work that does not yield in a rush.
func (s *Slots) DoUrgently(ctx context.Context, work func()) bool { return s.do(ctx, work, false) }

func (s *Slots) do(ctx context.Context, work func(), yields bool) bool {
	place := s.present.Add(1)
	defer s.present.Add(-1)
	if s.isOverCapacity(place, yields) {
		return false
	}
	select {
	case s.running <- struct{}{}:
		defer s.release(time.Now(), yields)
		work()
		return true
	case <-ctx.Done():
		return false
	}
}

func (s *Slots) release(began time.Time, yields bool) {
	if yields && s.rush.IsOn() {
		time.AfterFunc(rushRest*time.Since(began), func() { <-s.running })
		return
	}
	<-s.running
}
