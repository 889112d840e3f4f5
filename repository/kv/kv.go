// Package kv holds what may vanish at any moment: cached copies, counters and
// wake-ups. It uses Redis where there is one, and this process's memory where
// there is none or while it does not answer, so no call here can fail.
//
// Every command and script touches one key or one hash tag, so that Redis Cluster works.
package kv

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/redis/go-redis/v9"

	"seckill/domain"
	"seckill/internal/batch"
	"seckill/internal/job"
)

const (
	// callTimeout is the longest that a frozen Redis can hold up a request.
	// After one failure nobody waits again until a probe succeeds.
	callTimeout = 500 * time.Millisecond
	probeEvery  = 250 * time.Millisecond
	// refusalRest is how long Redis is left alone after it has refused a command. One that is out of memory has room
	// again as soon as a key expires, and would otherwise flap with every probe.
	refusalRest = 10 * time.Second
	// outageAfter is how long Redis must stay silent to count as down. A process that is
	// short of CPU also sees timeouts, and its next probes succeed.
	outageAfter = 3 * time.Second
	// openTimeout is longer, so that even a busy machine learns at start-up that the address is wrong.
	openTimeout = 3 * time.Second
	// probeKeys are enough to fall on every master of a cluster, as a rule.
	probeKeys = 64

	pipelineSize  = 512
	pipelineDepth = 64
)

// Store is Redis, with process memory as its fallback. It is an interface only to hide go-redis: a package that can
// see its types takes seconds longer to compile.
type Store interface {
	Get(keys ...string) [][]byte
	Set(ttl time.Duration, copies ...Copy)
	Count(meter Meter, who string) Tally
	Uncount(meter Meter, who string)
	Forget(meter Meter, who string)
	Mirror(sale domain.ID, after int64, events []string)
	Mirrored(sale domain.ID, after, through int64) []string
	Pool(name string) Pool
	Listen(listener func(WakeUp))
	Announce(wakeUp WakeUp)

	Embedded() bool
	Shared() bool
	IsDown() bool
	Metrics() prometheus.Collector
	Jobs() []job.Job
	Close() error
}

type store struct {
	redis  redis.UniversalClient // nil in an embedded shop
	prefix string
	log    *slog.Logger
	times  prometheus.Histogram
	// failedAt is when Redis fell out of use, in Unix nanoseconds, and 0 while it is in use. It is a circuit breaker:
	// the first failure opens it, and a successful probe closes it.
	failedAt atomic.Int64
	down     atomic.Bool
	back     job.Trigger // fires when an outage ends
	// restUntil is the time, in Unix nanoseconds, before which no probe is sent.
	restUntil atomic.Int64
	// noChannels logs once that Redis's user may not send wake-ups.
	noChannels sync.Once

	memory *Counters
	counts *batch.Batcher[*count]

	// origin lets this process skip the echo of its own wake-ups.
	origin    string
	listeners []func(WakeUp)
	unsent    chan WakeUp
}

// Open connects to the Redis at address, or with no address uses memory alone.
// Keys begin with the namespace, so that several shops can share one Redis.
// A Redis that refuses the address's credentials or fails its TLS checks is an
// error. One that is down is not, since the shop sells without it.
func Open(ctx context.Context, address, namespace string, log *slog.Logger) (Store, error) {
	s := &store{
		prefix: "sk:" + namespace + ":",
		log:    log,
		memory: NewCounters(),
		origin: rand.Text()[:8],
		unsent: make(chan WakeUp, maxUnsent),
		back:   job.NewTrigger(),
		times: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name:    "seckill_redis_seconds",
			Help:    "Time of one round trip to Redis.",
			Buckets: prometheus.ExponentialBuckets(0.00025, 2, 12),
		}),
	}
	if address == "" {
		return s, nil
	}
	var err error
	s.redis, err = newClient(address)
	if err != nil {
		return nil, err
	}
	s.counts = batch.New(pipelineSize, pipelineDepth, errors.New("too many counts are waiting"), s.countAll)

	err = s.check(ctx, openTimeout)
	if mistake := mistakeIn(err); mistake != nil {
		return nil, errors.Join(mistake, s.Close())
	}
	s.recordResult(err)
	return s, nil
}

// mistakeIn returns what a failed check says is wrong with the address, or nil
// if waiting may cure it.
func mistakeIn(err error) error {
	_, refused := errors.AsType[redis.Error](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, moved := redis.IsMovedError(err)
	operation, _ := errors.AsType[*net.OpError](err)
	switch {
	case isChangingOver(err), redis.IsOOMError(err):
		return nil
	case errors.Is(err, redis.Nil):
		return errors.New("the sentinels know no master by that master_name")
	case moved:
		return fmt.Errorf("a cluster's address must begin with redis+cluster:// or rediss+cluster://: %w", err)
	case refused, untrusted, operation != nil && operation.Op == "remote error": // The last is a TLS alert.
		return err
	}
	return nil
}

// isChangingOver reports a refusal that ends by itself, with a restart, a failover or a slot's move.
func isChangingOver(err error) bool {
	return redis.IsLoadingError(err) || redis.IsClusterDownError(err) || redis.IsMasterDownError(err) ||
		redis.IsReadOnlyError(err) || redis.IsTryAgainError(err)
}

// SilenceDriver stops go-redis from printing its own lines, for the whole
// process. The store logs an outage once.
func SilenceDriver() { redis.SetLogger(silence{}) }

type silence struct{}

func (silence) Printf(context.Context, string, ...any) {}

// Close ends the connections.
func (s *store) Close() error {
	if s.redis == nil {
		return nil
	}
	return s.redis.Close()
}

// Embedded reports whether the shop has no Redis at all.
func (s *store) Embedded() bool { return s.redis == nil }

// Shared reports whether Redis is in use at this moment.
func (s *store) Shared() bool { return s.redis != nil && s.failedAt.Load() == 0 }

// IsDown reports whether Redis has refused the shop, or has been silent for longer than a busy process explains.
func (s *store) IsDown() bool { return s.down.Load() }

// Metrics time the round trips.
func (s *store) Metrics() prometheus.Collector { return s.times }

// Jobs are the store's background work, which every process runs.
func (s *store) Jobs() []job.Job {
	if s.redis == nil {
		return nil
	}
	return []job.Job{
		{Name: "probe Redis", Every: probeEvery, Run: s.probe},
		{Name: "send wake-ups", Run: s.publish},
		{Name: "receive wake-ups", Every: probeEvery, Run: s.subscribeAnew},
	}
}

// subscribeAnew subscribes until an outage ends, and its job then subscribes again. A master that froze and was
// replaced would otherwise keep the subscription, and stay silent.
func (s *store) subscribeAnew(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-s.back:
			cancel()
		case <-ctx.Done():
		}
	}()
	s.subscribe(ctx)
	return nil
}

func (s *store) probe(ctx context.Context) error {
	if s.Shared() || time.Now().UnixNano() < s.restUntil.Load() {
		return nil
	}
	if err := s.check(ctx, callTimeout); err != nil {
		s.declareOutage(err)
		return nil
	}
	s.failedAt.Store(0)
	s.back.Fire()
	if s.down.Swap(false) {
		s.log.Info("Redis is back")
	}
	return nil
}

// check tries writes and a script, since a demoted master and a broken cluster still answer
// a ping, and a full server still deletes. It stores nothing, as no such keys exist.
func (s *store) check(ctx context.Context, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if cluster, ok := s.redis.(*redis.ClusterClient); ok {
		// This call reloads who the masters are and, unlike ReloadState, waits for it.
		if err := cluster.ForEachMaster(ctx, func(context.Context, *redis.Client) error { return nil }); err != nil {
			return err
		}
	}
	pipe := s.redis.Pipeline()
	for i := range probeKeys {
		pipe.SetXX(ctx, s.prefix+"probe:"+strconv.Itoa(i), "", time.Second)
	}
	pipe.Eval(ctx, "return 1", []string{s.prefix + "probe:0"})
	_, err := pipe.Exec(ctx)
	return err
}

// pipeline sends the commands that fill queues, and reports whether Redis
// answered them all. It has its own context, because it serves many requests.
func (s *store) pipeline(fill func(context.Context, redis.Pipeliner)) bool {
	if !s.Shared() {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	pipe := s.redis.Pipeline()
	fill(ctx, pipe)
	began := time.Now()
	commands, err := pipe.Exec(ctx)
	s.times.Observe(time.Since(began).Seconds())
	if errors.Is(err, redis.Nil) {
		err = nil
		for _, command := range commands { // A miss on one node may hide the loss of another.
			if !errors.Is(command.Err(), redis.Nil) {
				err = cmp.Or(err, command.Err())
			}
		}
	}
	if err != nil && redis.IsPermissionError(err) && commands[0].Name() == "publish" {
		// A new user of Redis 7 has no channels. Everything else works, and whoever listens also polls.
		s.noChannels.Do(func() {
			s.log.Warn("Redis's user may not publish, so other processes learn of news only as they poll: add &sk:* to its ACL",
				"error", err)
		})
		return false
	}
	s.recordResult(err)
	return err == nil
}

func (s *store) recordResult(err error) {
	if _, refused := errors.AsType[redis.Error](err); refused && !isChangingOver(err) && !isRedirection(err) {
		s.restUntil.Store(time.Now().Add(refusalRest).UnixNano())
	}
	if err != nil {
		s.failedAt.CompareAndSwap(0, time.Now().UnixNano())
		s.declareOutage(err)
	}
}

// declareOutage tells the log and the metric of a failure, unless it is a timeout that may be transient.
func (s *store) declareOutage(err error) {
	timeout, isNetwork := errors.AsType[net.Error](err)
	if isNetwork && timeout.Timeout() && time.Since(time.Unix(0, s.failedAt.Load())) < outageAfter {
		return
	}
	if !s.down.Swap(true) {
		s.log.Warn("Redis does not answer; using process memory until it does", "error", err)
	}
}

func isRedirection(err error) bool {
	_, moved := redis.IsMovedError(err)
	_, asked := redis.IsAskError(err)
	return moved || asked
}
