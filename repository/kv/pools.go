package kv

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/internal/batch"
)

const (
	// maxInMemory bounds a pool that has no Redis.
	maxInMemory = 20_000
	// poolLife frees what a sale has left over.
	poolLife = 24 * time.Hour
	// Entries are large, so fewer share a round trip than counts do.
	takesAtOnce = 128
)

// Pool is a list of things made ahead of time, each of which is taken once.
type Pool interface {
	// Put adds an entry, and reports whether the pool then holds fewer than most.
	Put(entry []byte, most int) (room bool)
	// Take removes and returns an entry, or nil if there is none to be had.
	Take() []byte
	// Depth counts the entries that can be taken now.
	Depth() int
}

// Pool returns the pool of a name: in Redis, or in an embedded shop in memory.
func (s *store) Pool(name string) Pool {
	if s.Embedded() {
		return make(memoryPool, maxInMemory)
	}
	p := &redisPool{store: s, key: s.prefix + "pool:" + name}
	p.takes = batch.New(takesAtOnce, pipelineDepth, errors.New("too many takes are waiting"), p.takeAll)
	return p
}

type redisPool struct {
	store *store
	key   string
	takes *batch.Batcher[*[]byte]
}

func (p *redisPool) Put(entry []byte, most int) (room bool) {
	var depth *redis.IntCmd
	answered := p.store.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		depth = pipe.RPush(ctx, p.key, entry)
		pipe.LTrim(ctx, p.key, 0, int64(most)-1)
		pipe.Expire(ctx, p.key, poolLife)
	})
	return answered && depth.Val() < int64(most)
}

// Take shares a round trip with concurrent calls.
func (p *redisPool) Take() (entry []byte) {
	_ = p.takes.Do(&entry) // A full queue is a miss like any other.
	return entry
}

// takeAll sends a command for each entry, since LPOP takes a count only from Redis 6.2 on.
func (p *redisPool) takeAll(entries []*[]byte) error {
	var replies []*redis.StringCmd
	p.store.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		for range entries {
			replies = append(replies, pipe.LPop(ctx, p.key))
		}
	})
	for i, reply := range replies {
		if entry, err := reply.Bytes(); err == nil {
			*entries[i] = entry
		}
	}
	return nil
}

func (p *redisPool) Depth() int {
	var depth *redis.IntCmd
	answered := p.store.pipeline(func(ctx context.Context, pipe redis.Pipeliner) { depth = pipe.LLen(ctx, p.key) })
	if !answered {
		return 0
	}
	return int(depth.Val())
}

type memoryPool chan []byte

func (p memoryPool) Put(entry []byte, most int) (room bool) {
	select {
	case p <- entry:
	default:
	}
	return len(p) < min(most, cap(p))
}

func (p memoryPool) Take() []byte {
	select {
	case entry := <-p:
		return entry
	default:
		return nil
	}
}

func (p memoryPool) Depth() int { return len(p) }
