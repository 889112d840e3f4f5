package kv

import (
	"context"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/redis/go-redis/v9"

	"seckill/internal/memo"
)

// maxCounters bounds the counters in memory, at about 60 MB.
const maxCounters = 400_000

// countScript counts and starts each window in one step, so no counter can be
// left without an expiry. It returns each key's count and milliseconds left.
const countScript = `local tallies, allowed = {}, tonumber(ARGV[2])
for i, key in ipairs(KEYS) do
  local n = redis.call('INCR', key)
  tallies[2*i-1] = n
  if n == 1 then redis.call('PEXPIRE', key, ARGV[1]) end
  tallies[2*i] = n > allowed and redis.call('PTTL', key) or 0
end
return tallies`

// uncountScript makes no counter, as that would have no expiry.
const uncountScript = `if tonumber(redis.call('GET', KEYS[1]) or 0) > 0 then return redis.call('DECR', KEYS[1]) end
return 0`

// Meter is a family of fixed-window counters, one for each client. A counter's window starts with its first count.
type Meter struct {
	Name   string
	Window time.Duration
	// Allowed is the limit. Redis reports a Tally's Left only above it, which halves its work.
	Allowed int64
	// Local counters are kept in each process, which saves a cheap request its call to Redis.
	Local bool
}

// Tally is a counter just after it counted.
type Tally struct {
	Count int64
	// Left is the time until the counter starts again.
	Left time.Duration
}

type count struct {
	meter Meter
	who   string
	tally Tally
}

// Count adds one to somebody's counter. Concurrent calls share a round trip.
func (s *store) Count(meter Meter, who string) Tally {
	if s.Shared() && !meter.Local {
		c := &count{meter: meter, who: who}
		if s.counts.Do(c) == nil && c.tally.Count > 0 {
			return c.tally
		}
	}
	return s.memory.Count(meter, who)
}

// Uncount takes back one count, for a try that turned out to be right.
func (s *store) Uncount(meter Meter, who string) {
	s.memory.cache.Compute(meter.Name+":"+who, func(c counter, _ bool) (counter, otter.ComputeOp) {
		if c.count == 0 {
			return c, otter.CancelOp
		}
		c.count--
		return c, otter.WriteOp
	})
	s.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		pipe.Eval(ctx, uncountScript, []string{s.counterKey(meter, who)})
	})
}

// Forget starts somebody's counter again.
func (s *store) Forget(meter Meter, who string) {
	s.memory.cache.Invalidate(meter.Name + ":" + who)
	s.pipeline(func(ctx context.Context, pipe redis.Pipeliner) { pipe.Del(ctx, s.counterKey(meter, who)) })
}

func (s *store) counterKey(meter Meter, who string) string {
	return s.prefix + "count:{" + meter.Name + "}:" + who
}

// countAll makes one script call for each meter, whose keys share a hash tag.
// A call for each key costs Redis several times as much.
func (s *store) countAll(counts []*count) error {
	byMeter := map[Meter][]*count{}
	for _, c := range counts {
		byMeter[c.meter] = append(byMeter[c.meter], c)
	}
	replies := make(map[Meter]*redis.Cmd, len(byMeter))
	s.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		for meter, counts := range byMeter {
			keys := make([]string, len(counts))
			for i, c := range counts {
				keys[i] = s.counterKey(meter, c.who)
			}
			// EVAL sends the whole script, unlike EVALSHA, so a Redis that has just restarted can run it.
			replies[meter] = pipe.Eval(ctx, countScript, keys, meter.Window.Milliseconds(), meter.Allowed)
		}
	})
	for meter, reply := range replies {
		values, err := reply.Int64Slice()
		if err != nil {
			return err
		}
		for i, c := range byMeter[meter] {
			c.tally = Tally{values[2*i], time.Duration(values[2*i+1]) * time.Millisecond}
		}
	}
	return nil
}

// Counters count as Redis does, in this process alone.
type Counters struct{ cache memo.Cache[string, counter] }

type counter struct {
	count int64
	ends  int64 // Unix nanoseconds
}

func (c counter) left() time.Duration { return time.Until(time.Unix(0, c.ends)) }

// NewCounters returns a bounded set of counters.
func NewCounters() *Counters {
	return &Counters{memo.New(&otter.Options[string, counter]{
		MaximumSize: maxCounters,
		ExpiryCalculator: otter.ExpiryWritingFunc(func(e otter.Entry[string, counter]) time.Duration {
			return max(e.Value.left(), time.Millisecond)
		}),
	})}
}

// Count adds one to somebody's counter.
func (m *Counters) Count(meter Meter, who string) Tally {
	c, _ := m.cache.Compute(meter.Name+":"+who, func(c counter, found bool) (counter, otter.ComputeOp) {
		if !found || c.left() <= 0 {
			c = counter{ends: time.Now().Add(meter.Window).UnixNano()}
		}
		c.count++
		return c, otter.WriteOp
	})
	return Tally{c.count, c.left()}
}
