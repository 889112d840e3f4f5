package cache

import (
	"context"
	"fmt"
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

// NewPools returns pools whose entries are encrypted under the key.
func NewPools(shared kv.Store, key []byte, metrics prometheus.Registerer) *Pools {
	register := promauto.With(metrics)
	takes := register.NewCounterVec(prometheus.CounterOpts{
		Name: "seckill_pool_takes_total", Help: "Things taken from a pool (hit), or made on the spot (miss).",
	}, []string{"pool", "outcome"})
	return &Pools{kv: shared, key: key, metrics: register, takes: takes}
}

// Pool holds things that are slow to make, such as captchas, made ahead of time. Each is handed out once. Entries
// are encrypted, so Redis never sees a secret.
type Pool struct {
	name         string
	entries      kv.Pool
	sealer       *seal.Sealer
	hits, misses prometheus.Counter
}

// Pool returns the pool of a name.
func (s *Pools) Pool(name string) *Pool {
	p := &Pool{
		name:    name,
		entries: s.kv.Pool(name),
		sealer:  seal.New(s.key, "pool of "+name),
		hits:    s.takes.WithLabelValues(name, "hit"),
		misses:  s.takes.WithLabelValues(name, "miss"),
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

// Job fills the pool to the depth that want returns. It gives way to other work: a run ends when produce is
// Overloaded.
func (p *Pool) Job(want func(context.Context) (int, error), produce func(context.Context) ([]byte, error)) job.Job {
	return job.Job{Name: "fill the pool of " + p.name, Every: fillEvery, Run: func(ctx context.Context) error {
		var depth int
		var asked time.Time
		for ctx.Err() == nil {
			var err error
			if time.Since(asked) > fillEvery { // Asking again lets a long fill stop when its sale ends.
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
			if err != nil {
				return fmt.Errorf("making an entry: %w", err)
			}
			hadRoom := p.entries.Put(p.sealer.SealBytes(thing), depth)
			if !hadRoom {
				return nil
			}
		}
		return nil
	}}
}
