package domain

import (
	"context"
	"sync/atomic"
	"time"
)

// Stage is a place where a request can wait.
type Stage int

// The stages, in the order that a request meets them.
const (
	// InQueue is the wait for a turn at a route that sheds load.
	InQueue Stage = iota
	// InLane is the wait for the batches ahead.
	InLane
	// ForLock lasts until the round trip that takes the sale's lock has returned.
	ForLock
	// ForCommit is the rest of the transaction, with its flush.
	ForCommit
	stages
)

// Timing adds up where a request has waited, for the log. A nil Timing notes nothing.
type Timing struct{ nanoseconds [stages]atomic.Int64 }

// Add notes a wait.
func (t *Timing) Add(stage Stage, took time.Duration) {
	if t != nil {
		t.nanoseconds[stage].Add(int64(took))
	}
}

// Of returns the whole wait at a stage.
func (t *Timing) Of(stage Stage) time.Duration { return time.Duration(t.nanoseconds[stage].Load()) }

type timingKey struct{}

// WithTiming returns a context whose waits are noted.
func WithTiming(ctx context.Context, timing *Timing) context.Context {
	return context.WithValue(ctx, timingKey{}, timing)
}

// TimingOf returns a context's timing, or nil.
func TimingOf(ctx context.Context) *Timing {
	timing, _ := ctx.Value(timingKey{}).(*Timing)
	return timing
}
