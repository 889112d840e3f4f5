// Package bulky runs work that may take hundreds of megabytes, such as unpacking
// an upload, so that a process stays within 1 GiB.
package bulky

import (
	"context"
	"runtime/debug"
	"time"
)

const (
	// gcPercent is how far garbage may grow beyond what is alive, while the work runs.
	gcPercent = 25
	patience  = 20 * time.Second
)

// turn lets one piece of work run at a time. It is global because the garbage collector's setting is.
var turn = make(chan struct{}, 1)

// Do runs work once no other bulky work is running, and reports whether it did.
// The work must bound what it keeps alive. Do bounds the garbage, which could
// otherwise grow to several times as much.
func Do(ctx context.Context, work func()) bool {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-time.After(patience):
		return false
	case <-ctx.Done():
		return false
	}
	usual := debug.SetGCPercent(gcPercent)
	defer debug.SetGCPercent(usual)
	defer debug.FreeOSMemory()
	work()
	return true
}

// SetGCPercent sets the garbage collector's usual target, and reports whether it did. It does not
// while bulky work is running, which needs its own lower target.
func SetGCPercent(percent int) bool {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
		debug.SetGCPercent(percent)
		return true
	default:
		return false
	}
}
