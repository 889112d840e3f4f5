package cache

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/internal/seal"
	"seckill/repository/kv"
)

const fillEvery = time.Second

// Pools makes the pools of a process, which share a key and metrics.
type Pools struct {
	kv      kv.Store
	key     []byte
	metrics promauto.Factory
	takes   *prometheus.CounterVec
}

// NewPools returns pools whose entries are sealed under the key.
func NewPools(shared kv.Store, key []byte, metrics prometheus.Registerer) *Pools {
	register := promauto.With(metrics)
	return &Pools{shared, key, register, register.NewCounterVec(prometheus.CounterOpts{
		Name: "seckill_pool_takes_total", Help: "Things taken from a pool (hit), or made on the spot (miss).",
	}, []string{"pool", "outcome"})}
}

// Pool keeps things that are slow to make, made ahead of time. Entries
// are sealed, so Redis never sees a secret, and each is handed out once.
type Pool struct {
	name         string
	entries      kv.Pool
	sealer       *seal.Sealer
	hits, misses prometheus.Counter
}

// Pool returns the pool of a name.
func (s *Pools) Pool(name string) *Pool {
	p := &Pool{
		name: name, entries: s.kv.Pool(name), sealer: seal.New(s.key, "pool of "+name),
		hits: s.takes.WithLabelValues(name, "hit"), misses: s.takes.WithLabelValues(name, "miss"),
	}
	s.metrics.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "seckill_pool_depth", Help: "Things that wait in a pool.", ConstLabels: prometheus.Labels{"pool": name},
	}, func() float64 { return float64(p.Depth()) })
	return p
}

// Depth counts the things that can be taken now.
func (p *Pool) Depth() int { return p.entries.Depth() }

// Take removes a thing from the pool. If there is none, the caller makes its own.
func (p *Pool) Take() (thing []byte, found bool) {
	thing, err := p.sealer.OpenBytes(p.entries.Take())
	if err != nil {
		p.misses.Inc()
		return nil, false
	}
	p.hits.Inc()
	return thing, true
}

// Job keeps the pool as deep as want says at the time. It stops while produce is too busy.
func (p *Pool) Job(want func(context.Context) (int, error), produce func(context.Context) ([]byte, error)) job.Job {
	return job.Job{Name: "fill the pool of " + p.name, Every: fillEvery, Run: func(ctx context.Context) error {
		var depth int
		var asked time.Time
		for ctx.Err() == nil {
			var err error
			if time.Since(asked) > fillEvery { // A long fill notices that its sale has ended.
				depth, err = want(ctx)
				if err != nil || p.Depth() >= depth {
					return err
				}
				asked = time.Now()
			}
			thing, err := produce(ctx)
			if domain.CodeOf(err) == domain.Overloaded {
				return nil
			}
			if err != nil || !p.entries.Put(p.sealer.SealBytes(thing), depth) {
				return err
			}
		}
		return nil
	}}
}
