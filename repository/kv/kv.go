// Package kv holds what may vanish at any moment: cached copies, counters and
// wake-ups. It uses Redis where there is one, and this process's memory where
// there is none or while it does not answer, so no call here can fail.
//
// Every command and script touches one key or one hash tag, so that Redis Cluster works.
package kv

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/internal/batch"
	"seckill/internal/job"
)

const (
	// callTimeout is the longest that a frozen Redis can hold up a request.
	// After one failure nobody waits again until a probe succeeds.
	callTimeout = 500 * time.Millisecond
	probeEvery  = 250 * time.Millisecond

	pipelineSize  = 512
	pipelineDepth = 64
)

// Store is Redis with its in-memory twin.
type Store struct {
	redis  redis.UniversalClient // nil in an embedded shop
	prefix string
	log    *slog.Logger
	down   atomic.Bool

	memory *Counters
	counts *batch.Batcher[*count]

	// origin lets this process skip the echo of its own wake-ups.
	origin    string
	listeners []func(Notice)
	outbox    chan Notice
}

// Open connects to the Redis at address, or with no address uses memory alone.
// Keys begin with the namespace, so that several shops can share one Redis.
// A Redis that refuses the address's credentials is an error. One that is down
// is not, since the shop sells without it.
func Open(ctx context.Context, address, namespace string, log *slog.Logger) (*Store, error) {
	s := &Store{
		prefix: "sk:" + namespace + ":", log: log, memory: NewCounters(),
		origin: rand.Text()[:8], outbox: make(chan Notice, outboxSize),
	}
	if address == "" {
		return s, nil
	}
	options, err := redis.ParseURL(address)
	if err != nil {
		// The parser's own message would repeat the password.
		return nil, errors.New("must look like redis://host:6379/0")
	}
	options.MaxRetries = -1 // A retry after a lost reply would count twice.
	options.DialerRetries = 1
	options.ContextTimeoutEnabled = true
	s.redis = redis.NewClient(options)
	s.counts = batch.New(pipelineSize, pipelineDepth, s.countAll)

	err = s.ping(ctx)
	if _, refused := errors.AsType[redis.Error](err); refused && !redis.IsLoadingError(err) {
		return nil, errors.Join(err, s.Close())
	}
	s.note(err)
	return s, nil
}

// SilenceDriver stops go-redis from printing its own lines, for the whole
// process. The store logs an outage once.
func SilenceDriver() { redis.SetLogger(silence{}) }

type silence struct{}

func (silence) Printf(context.Context, string, ...any) {}

// Close ends the connections.
func (s *Store) Close() error {
	if s.redis == nil {
		return nil
	}
	return s.redis.Close()
}

// Embedded reports whether the shop has no Redis at all.
func (s *Store) Embedded() bool { return s.redis == nil }

// Shared reports whether Redis is in use at this moment.
func (s *Store) Shared() bool { return s.redis != nil && !s.down.Load() }

// Jobs are the store's background work, which every process runs.
func (s *Store) Jobs() []job.Job {
	if s.redis == nil {
		return nil
	}
	return []job.Job{
		{Name: "probe Redis", Every: probeEvery, Run: s.probe},
		{Name: "send wake-ups", Run: s.publish},
		{Name: "receive wake-ups", Every: probeEvery, Run: s.subscribe},
	}
}

func (s *Store) probe(ctx context.Context) error {
	if s.down.Load() && s.ping(ctx) == nil {
		s.down.Store(false)
		s.log.Info("Redis is back")
	}
	return nil
}

func (s *Store) ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return s.redis.Ping(ctx).Err()
}

// pipeline sends the commands that fill queues, and reports whether Redis
// answered them all. It has its own context, because it serves many requests.
func (s *Store) pipeline(fill func(context.Context, redis.Pipeliner)) bool {
	if !s.Shared() {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	pipe := s.redis.Pipeline()
	fill(ctx, pipe)
	_, err := pipe.Exec(ctx)
	if errors.Is(err, redis.Nil) {
		err = nil
	}
	s.note(err)
	return err == nil
}

func (s *Store) note(err error) {
	if err != nil && !s.down.Swap(true) {
		s.log.Warn("Redis does not answer; using process memory until it does", "error", err)
	}
}
