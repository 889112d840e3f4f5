package kv

import (
	"context"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/redis/go-redis/v9"
)

// maxCounters bounds the counters in memory, at about 60 MB.
const maxCounters = 400_000

// countScript counts and starts the window in one step, so no counter can be
// left without an expiry.
const countScript = `local n = redis.call('INCR', KEYS[1])
if n == 1 then redis.call('PEXPIRE', KEYS[1], ARGV[1]) return {1, tonumber(ARGV[1])} end
return {n, redis.call('PTTL', KEYS[1])}`

// Tally is a counter just after it counted.
type Tally struct {
	Count int64
	// Left is the time until the counter starts again.
	Left time.Duration
}

type count struct {
	key    string
	window time.Duration
	tally  Tally
}

// Count adds one to a counter, whose window starts with its first count.
// Concurrent calls share a pipeline.
func (s *Store) Count(key string, window time.Duration) Tally {
	if s.Shared() {
		c := &count{key: key, window: window}
		if s.counts.Do(c) == nil && c.tally.Count > 0 {
			return c.tally
		}
	}
	return s.memory.Count(key, window)
}

func (s *Store) countAll(counts []*count) error {
	replies := make([]*redis.Cmd, len(counts))
	if !s.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		// The first call sends the script whole, so the others find it by its
		// hash even in a Redis that has just restarted.
		script := redis.NewScript(countScript)
		run := script.Eval
		for i, c := range counts {
			replies[i] = run(ctx, pipe, []string{s.prefix + c.key}, c.window.Milliseconds())
			run = script.EvalSha
		}
	}) {
		return nil
	}
	for i, reply := range replies {
		values, err := reply.Int64Slice()
		if err != nil {
			return err
		}
		counts[i].tally = Tally{values[0], time.Duration(values[1]) * time.Millisecond}
	}
	return nil
}

// Counters count as Redis does, in this process alone.
type Counters struct{ cache *otter.Cache[string, counter] }

type counter struct {
	count int64
	ends  int64 // Unix nanoseconds
}

func (c counter) left() time.Duration { return time.Until(time.Unix(0, c.ends)) }

// NewCounters returns a bounded set of counters.
func NewCounters() *Counters {
	return &Counters{otter.Must(&otter.Options[string, counter]{
		MaximumSize: maxCounters,
		ExpiryCalculator: otter.ExpiryWritingFunc(func(e otter.Entry[string, counter]) time.Duration {
			return max(e.Value.left(), time.Millisecond)
		}),
	})}
}

// Count adds one to a counter, whose window starts with its first count.
func (m *Counters) Count(key string, window time.Duration) Tally {
	c, _ := m.cache.Compute(key, func(c counter, found bool) (counter, otter.ComputeOp) {
		if !found || c.left() <= 0 {
			c = counter{ends: time.Now().Add(window).UnixNano()}
		}
		c.count++
		return c, otter.WriteOp
	})
	return Tally{c.count, c.left()}
}
