// Package bulky runs work that may take hundreds of megabytes, such as unpacking
// an upload, so that a process stays within 1 GiB.
package bulky

import (
	"context"
	"runtime"
	"runtime/debug"
	"time"
)

const (
	// allowance is how far the process may grow before garbage is collected without pause.
	allowance = 200 << 20
	patience  = 20 * time.Second
)

// turn belongs to the process, as the runtime's memory limit does.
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
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	usual := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(usual, int64(memory.Sys-memory.HeapReleased)+allowance))
	defer debug.SetMemoryLimit(usual)
	defer debug.FreeOSMemory()
	work()
	return true
}
