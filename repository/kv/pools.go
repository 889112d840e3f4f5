package kv

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// Pool is a list of things made ahead of time, each of which is taken once.
type Pool interface {
	Put(entry string, most int) (room bool)
	Take() string
	Depth() int
}

type pool struct {
	store  *store
	key    string
	memory chan string
}

// maxInMemory bounds a pool that has no Redis.
const maxInMemory = 10_000

// Pool returns the pool of a name: in Redis, or in an embedded shop in memory.
func (s *store) Pool(name string) Pool {
	p := &pool{store: s, key: s.prefix + "pool:" + name}
	if s.Embedded() {
		p.memory = make(chan string, maxInMemory)
	}
	return p
}

// Put adds an entry, and reports whether the pool then holds fewer than most.
func (p *pool) Put(entry string, most int) (room bool) {
	if p.memory != nil {
		select {
		case p.memory <- entry:
		default:
		}
		return len(p.memory) < min(most, maxInMemory)
	}
	var depth *redis.IntCmd
	return p.store.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		depth = pipe.RPush(ctx, p.key, entry)
		pipe.LTrim(ctx, p.key, 0, int64(most)-1)
	}) && depth.Val() < int64(most)
}

// Take removes and returns an entry, or nothing if there is none to be had.
func (p *pool) Take() string {
	var entry *redis.StringCmd
	if p.store.pipeline(func(ctx context.Context, pipe redis.Pipeliner) { entry = pipe.LPop(ctx, p.key) }) {
		return entry.Val()
	}
	select {
	case taken := <-p.memory:
		return taken
	default:
		return ""
	}
}

// Depth counts the entries that can be taken now.
func (p *pool) Depth() int {
	var depth *redis.IntCmd
	if p.store.pipeline(func(ctx context.Context, pipe redis.Pipeliner) { depth = pipe.LLen(ctx, p.key) }) {
		return int(depth.Val())
	}
	return len(p.memory)
}
