package cache

import (
	"context"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"

	"golang.org/x/sync/singleflight"

	"seckill/domain"
	"seckill/internal/memo"
	"seckill/repository/kv"
)

const (
	maxEntries  = 2048
	loadTimeout = 2 * time.Second
	// After a failed load, the old value or the failure is served for
	// retryAfter. An old value is then served for outageGrace more while the
	// next load runs, so that a frozen database holds up no reader.
	retryAfter  = 500 * time.Millisecond
	outageGrace = 3 * time.Second
)

// Source describes one kind of copy. An edit of a sale outdates the copies under its id and under 0,
// which is that of the lists. Those under a negative id belong to no sale.
type Source[V any] struct {
	// Name labels the metric. Edition, if set, keeps apart the copies in Redis
	// of processes that would make different ones.
	Name, Edition string
	// A copy lives for Redis there. A process keeps it for Process, and serves
	// it for as long again while it fetches the next.
	Process, Redis time.Duration
	// Load reads the database. "Not found" is cached like a value.
	Load func(context.Context, domain.ID) ([]byte, error)
	// Prepare turns the stored form into the one that is served.
	Prepare func([]byte) (V, error)
}

// Cache serves one kind of copy from the process, then from Redis, then from
// the database, with one load at a time for each id.
type Cache[V any] struct {
	Source[V]
	layers  *Layers
	hits    Hits
	entries memo.Cache[domain.ID, *entry[V]]
	loads   singleflight.Group
}

type entry[V any] struct {
	value             V
	err               error
	stamp             int64
	refreshAt, dropAt time.Time
	refreshing        atomic.Bool
}

// New returns an empty cache.
func New[V any](layers *Layers, source Source[V]) *Cache[V] {
	return &Cache[V]{
		Source: source, layers: layers, hits: layers.Hits(source.Name),
		entries: memo.New(&otter.Options[domain.ID, *entry[V]]{MaximumSize: maxEntries}),
	}
}

// Get returns the value for an id. While the database is down, it returns the
// last one that it had.
func (c *Cache[V]) Get(id domain.ID) (V, error) {
	version := c.layers.Changes.Version(Catalog(), Sale(id))
	e, found := c.entries.GetIfPresent(id)
	now := time.Now()
	if !found || e.stamp < version || now.After(e.dropAt) {
		e = c.refresh(id, version)
		return e.value, e.err
	}
	if now.After(e.refreshAt) && e.refreshing.CompareAndSwap(false, true) {
		go c.refresh(id, version)
	}
	c.hits.Process.Inc()
	return e.value, e.err
}

// refresh shares a load only among callers who know of the same edits.
func (c *Cache[V]) refresh(id domain.ID, version int64) *entry[V] {
	loaded, _, _ := c.loads.Do(id.String()+"@"+strconv.FormatInt(version, 10), func() (any, error) {
		e := c.load(id, version)
		c.entries.Set(id, e)
		return e, nil
	})
	return loaded.(*entry[V])
}

func (c *Cache[V]) load(id domain.ID, version int64) *entry[V] {
	e := &entry[V]{}
	var content []byte
	if e.stamp, content, e.err = c.fetch(id, version); e.err == nil {
		e.value, e.err = c.Prepare(content)
	}
	life, grace := c.Process, c.Process
	if e.err != nil && domain.CodeOf(e.err) != domain.NotFound {
		life, grace = retryAfter, 0
		if old, found := c.entries.GetIfPresent(id); found && old.err == nil {
			e.value, e.err, grace = old.value, nil, outageGrace
		}
	}
	e.refreshAt = time.Now().Add(life)
	e.dropAt = e.refreshAt.Add(grace)
	return e
}

func (c *Cache[V]) fetch(id domain.ID, version int64) (int64, []byte, error) {
	key := c.Name + c.Edition + ":" + id.String()
	if stamp, content := Unstamped(c.layers.Redis.Get(key)[0]); stamp >= version {
		c.hits.Redis.Inc()
		return stamp, content, nil
	}

	c.hits.Database.Inc()
	ctx, cancel := context.WithTimeout(context.Background(), loadTimeout)
	defer cancel()
	stamp := c.layers.Changes.Stamp()
	content, err := c.Load(ctx, id)
	if err == nil {
		c.layers.Redis.Set(c.Redis, kv.Copy{Key: key, Value: Stamped(stamp, content)})
	}
	return stamp, content, err
}
