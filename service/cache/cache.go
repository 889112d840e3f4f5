package cache

import (
	"context"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"

	"golang.org/x/sync/singleflight"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/internal/memo"
	"seckill/repository/kv"
)

const (
	maxEntries  = 2048
	loadTimeout = 2 * time.Second
	// After a failed load, the old value (or the error, if there is none) is served for retryAfter. An old value
	// is then served for outageGrace more while the next load runs in the background, so that a frozen database
	// blocks no reader.
	retryAfter  = 500 * time.Millisecond
	outageGrace = 3 * time.Second
)

// Source describes one kind of cached value. Values are keyed by a sale's id, and an edit of the sale invalidates
// them. The id 0 is for the lists of sales, and negative ids are for values that belong to no sale.
type Source[V any] struct {
	// Name labels the metric, and begins the key in Redis. Edition, if set, is added to the key, so that processes
	// which would render different values do not share them.
	Name, Edition string
	// Process and Redis are the time to live in each layer. After Process, a copy is served for as long again
	// while the next one loads (stale-while-revalidate).
	Process, Redis time.Duration
	// IsList says that the ids are not sales', and that the values go stale with the lists of sales.
	IsList bool
	// Load reads the database. "Not found" is cached like a value.
	Load func(context.Context, domain.ID) ([]byte, error)
	// Prepare turns the stored form into the one that is served.
	Prepare func([]byte) (V, error)
}

// Cache is a read-through cache with two layers before the database: the process, then Redis. Concurrent misses of
// one id share one load (single flight).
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
		Source:  source,
		layers:  layers,
		hits:    layers.Hits(source.Name),
		entries: memo.New(&otter.Options[domain.ID, *entry[V]]{MaximumSize: maxEntries}),
	}
}

// Get returns the value for an id. While the database is down, it returns the
// last one that it had.
func (c *Cache[V]) Get(id domain.ID) (V, error) {
	subject := Sale(id)
	if c.IsList {
		subject = Lists()
	}
	version := c.layers.Changes.Version(Catalog(), subject)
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

// refresh loads an entry and stores it. Only callers who need the same version share a load, so nobody who has
// seen an edit gets a value that was read before it.
func (c *Cache[V]) refresh(id domain.ID, version int64) *entry[V] {
	loaded, _, _ := c.loads.Do(id.String()+"@"+strconv.FormatInt(version, 10), func() (any, error) {
		var e *entry[V]
		panicked := job.Guard(func() error {
			e = c.load(id, version)
			return nil
		})
		if panicked != nil {
			// An old value would hide the fault. As an error, it reaches the log through the next request.
			until := time.Now().Add(retryAfter)
			e = &entry[V]{err: fmt.Errorf("loading %s %s: %w", c.Name, id, panicked), stamp: version, refreshAt: until, dropAt: until}
		}
		c.entries.Set(id, e)
		return e, nil
	})
	return loaded.(*entry[V])
}

func (c *Cache[V]) load(id domain.ID, version int64) *entry[V] {
	e := &entry[V]{}
	var content []byte
	e.stamp, content, e.err = c.fetch(id, version)
	if e.err == nil {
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

// fetch returns a stamp and the stored form: from Redis if its copy is new enough, and otherwise from the
// database.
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
