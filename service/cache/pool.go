package cache

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"seckill/internal/job"
	"seckill/internal/seal"
	"seckill/repository/kv"
)

const fillEvery = time.Second

// Shelf is what the pools of a process share.
type Shelf struct {
	kv      kv.Store
	key     []byte
	metrics promauto.Factory
	takes   *prometheus.CounterVec
}

// NewShelf returns a shelf whose entries are sealed under the key.
func NewShelf(shared kv.Store, key []byte, metrics prometheus.Registerer) *Shelf {
	register := promauto.With(metrics)
	return &Shelf{shared, key, register, register.NewCounterVec(prometheus.CounterOpts{
		Name: "seckill_pool_takes_total", Help: "Things taken from a pool (hit), or made on the spot (miss).",
	}, []string{"pool", "outcome"})}
}

// Pool keeps things that are slow to make, made ahead of time. Entries
// are sealed, so Redis never sees a secret, and each is handed out once.
type Pool[T any] struct {
	name         string
	entries      kv.Pool
	sealer       *seal.Sealer
	produce      func(context.Context) (T, error)
	hits, misses prometheus.Counter
}

// NewPool returns the pool of what produce makes.
func NewPool[T any](shelf *Shelf, name string, produce func(context.Context) (T, error)) *Pool[T] {
	p := &Pool[T]{
		name: name, entries: shelf.kv.Pool(name), sealer: seal.New(shelf.key, "pool "+name), produce: produce,
		hits: shelf.takes.WithLabelValues(name, "hit"), misses: shelf.takes.WithLabelValues(name, "miss"),
	}
	shelf.metrics.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "seckill_pool_depth", Help: "Things that wait in a pool.", ConstLabels: prometheus.Labels{"pool": name},
	}, func() float64 { return float64(p.entries.Depth()) })
	return p
}

// Take returns a thing from the pool, or makes one.
func (p *Pool[T]) Take(ctx context.Context) (thing T, err error) {
	if p.sealer.Open(p.entries.Take(), &thing) == nil {
		p.hits.Inc()
		return thing, nil
	}
	p.misses.Inc()
	return p.produce(ctx)
}

// Job keeps the pool as deep as want says at the time.
func (p *Pool[T]) Job(want func(context.Context) (int, error)) job.Job {
	return job.Job{Name: "fill the pool of " + p.name, Every: fillEvery, Run: func(ctx context.Context) error {
		depth, err := want(ctx)
		for room := p.entries.Depth() < depth; room && err == nil && ctx.Err() == nil; {
			room, err = p.add(ctx, depth)
		}
		return err
	}}
}

func (p *Pool[T]) add(ctx context.Context, most int) (room bool, err error) {
	thing, err := p.produce(ctx)
	if err != nil {
		return false, err
	}
	sealed, err := p.sealer.Seal(thing)
	return err == nil && p.entries.Put(sealed, most), err
}
