package slots

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestACrowdIsServedASlotAtATimeAndMakesWayInARush(t *testing.T) {
	const queue, work = 7, 10 * time.Millisecond
	for name, c := range map[string]struct {
		rush, urgent bool
		patience     time.Duration
		// served is for each slot.
		served int64
		took   time.Duration
	}{
		"a quiet machine":       {false, false, time.Hour, 8, 8 * work},
		"a rush":                {true, false, time.Hour, 2, 5 * work},
		"urgent work in a rush": {true, true, time.Hour, 8, 8 * work},
		"callers who give up":   {false, false, 5 * work / 2, 3, 3 * work},
	} {
		synctest.Test(t, func(t *testing.T) {
			var rush Rush
			if c.rush {
				rush.Extend()
			}
			s := New(queue, &rush)
			slots, do := int64(cap(s.running)), s.Do
			if c.urgent {
				do = s.DoUrgently
			}
			ctx, cancel := context.WithTimeout(t.Context(), c.patience)
			defer cancel()

			var served atomic.Int64
			var callers sync.WaitGroup
			began := time.Now()
			for range 20 * slots {
				callers.Go(func() {
					if do(ctx, func() { time.Sleep(work) }) {
						served.Add(1)
					}
				})
				synctest.Wait()
			}
			wasFull := s.Full()
			callers.Wait()

			if took := time.Since(began); served.Load() != c.served*slots || took != c.took {
				t.Errorf("%s: %d slots served %d in %s, want %d each in %s", name, slots, served.Load(), took, c.served, c.took)
			}
			if !wasFull || s.Full() {
				t.Errorf("%s: full is %t under the crowd, and %t after it", name, wasFull, s.Full())
			}
		})
	}
}

func TestARushEndsByItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var rush Rush
		rush.Extend()
		time.Sleep(rushLasts - time.Nanosecond)
		wasOn := rush.IsOn()
		time.Sleep(time.Nanosecond)
		if !wasOn || rush.IsOn() {
			t.Errorf("the rush is %t just before its end, and %t at it", wasOn, rush.IsOn())
		}
	})
}
