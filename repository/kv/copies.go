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

// Get returns the copy under each key, or nil for a miss. Without Redis all
// miss: the caller's own cache is then the only one worth having.
func (s *store) Get(keys ...string) [][]byte {
	replies := make([]*redis.StringCmd, len(keys))
	values := make([][]byte, len(keys))
	if s.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		for i, key := range keys {
			replies[i] = pipe.Get(ctx, s.prefix+key)
		}
	}) {
		for i, reply := range replies {
			if value, err := reply.Bytes(); err == nil {
				values[i] = value
			}
		}
	}
	return values
}

// Set shares copies for at most ttl. Each goes up to a tenth sooner, so that
// copies made together do not expire together.
func (s *store) Set(ttl time.Duration, copies ...Copy) {
	s.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		for _, c := range copies {
			pipe.Set(ctx, s.prefix+c.Key, c.Value, ttl-rand.N(ttl/10))
		}
	})
}
