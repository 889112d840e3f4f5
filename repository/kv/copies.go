package kv

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/redis/go-redis/v9"
)

// Copy is a cached value under its key.
type Copy struct {
	Key   string
	Value []byte
}

// Get returns the copy under each key, or nil for a miss. Without Redis every key misses, since callers
// already have a cache in process memory.
func (s *store) Get(keys ...string) [][]byte {
	replies := make([]*redis.StringCmd, len(keys))
	values := make([][]byte, len(keys))
	answered := s.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		for i, key := range keys {
			replies[i] = pipe.Get(ctx, s.prefix+key)
		}
	})
	if answered {
		for i, reply := range replies {
			if value, err := reply.Bytes(); err == nil {
				values[i] = value
			}
		}
	}
	return values
}

// Set stores copies for at most ttl. Each expires up to a tenth sooner (jitter), so that copies made
// together do not expire together.
func (s *store) Set(ttl time.Duration, copies ...Copy) {
	s.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		for _, c := range copies {
			pipe.Set(ctx, s.prefix+c.Key, c.Value, ttl-rand.N(ttl/10))
		}
	})
}
