package kv

import (
	"context"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/domain"
)

// A sale's mirror keeps its newest events, at about 4 MB, for as long as
// somebody is reading them.
const (
	mirrorSize = 20_000
	mirrorLife = 10 * time.Minute
)

func (s *store) mirrorKey(sale domain.ID) string { return s.prefix + "events:" + sale.String() }

// Mirror shares a sale's encoded events, which are numbered on from after.
func (s *store) Mirror(sale domain.ID, after int64, events []string) {
	members := make([]redis.Z, len(events))
	for i, event := range events {
		members[i] = redis.Z{Score: float64(after + 1 + int64(i)), Member: event}
	}
	s.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		key := s.mirrorKey(sale)
		pipe.ZAdd(ctx, key, members...)
		pipe.ZRemRangeByRank(ctx, key, 0, -mirrorSize-1)
		pipe.Expire(ctx, key, mirrorLife)
	})
}

// Mirrored returns those that Redis has of the events numbered after+1 to through.
func (s *store) Mirrored(sale domain.ID, after, through int64) []string {
	var reply *redis.StringSliceCmd
	answered := s.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		reply = pipe.ZRangeArgs(ctx, redis.ZRangeArgs{
			Key:     s.mirrorKey(sale),
			ByScore: true,
			Start:   "(" + strconv.FormatInt(after, 10),
			Stop:    through,
		})
	})
	if !answered {
		return nil
	}
	return reply.Val()
}
