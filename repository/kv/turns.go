package kv

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// turnScript keeps the instant at which a resource is next free, in microseconds
// of Redis's clock, so that the clocks of the processes need not agree.
const turnScript = `local clock = redis.call('TIME')
local now = clock[1] * 1000000 + clock[2]
local wait = math.max(0, (tonumber(redis.call('GET', KEYS[1])) or 0) - now)
local length = tonumber(ARGV[1])
if length > 0 and wait <= tonumber(ARGV[2]) then
  redis.call('SET', KEYS[1], string.format('%.0f', now + wait + length), 'PX', math.floor((wait + length) / 1000) + 1000)
end
return wait`

// Turns is a rate limiter that makes its callers wait (a leaky bucket). It books the next turn of a given length at a
// resource, and returns the time until that begins. If the wait is longer than patience, it books nothing. The
// resources must be few, as their names are never forgotten.
type Turns func(resource string, length, patience time.Duration) (wait time.Duration)

// NewTurns returns turns that all of a shop's processes share through a store's Redis.
// Without Redis they are this process's own.
func NewTurns(shared Store) Turns {
	var mu sync.Mutex
	freeAt := map[string]time.Time{}
	return func(resource string, length, patience time.Duration) time.Duration {
		if wait, answered := shared.(*store).turn(resource, length, patience); answered {
			return wait
		}
		mu.Lock()
		defer mu.Unlock()
		wait := max(0, time.Until(freeAt[resource]))
		if length > 0 && wait <= patience {
			freeAt[resource] = time.Now().Add(wait + length)
		}
		return wait
	}
}

func (s *store) turn(resource string, length, patience time.Duration) (wait time.Duration, answered bool) {
	var reply *redis.Cmd
	ok := s.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		reply = pipe.Eval(ctx, turnScript, []string{s.prefix + "turn:" + resource}, length.Microseconds(), patience.Microseconds())
	})
	if !ok {
		return 0, false
	}
	micros, err := reply.Int64()
	return time.Duration(micros) * time.Microsecond, err == nil
}
