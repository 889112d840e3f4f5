package account

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"time"
	"unique"

	"github.com/maypok86/otter/v2"

	"seckill/domain"
	"seckill/internal/batch"
	"seckill/internal/memo"
	"seckill/repository"
	"seckill/repository/kv"
	"seckill/service/cache"
)

const (
	// maxCallers bounds the sessions in memory, at about 60 MB.
	maxCallers = 400_000
	// The change log ends a session at once, so a copy may live long enough to
	// carry a shopper from sign-in to the start of the sale.
	callerProcessLife = 10 * time.Minute
	callerRedisLife   = 30 * time.Minute

	lookupBatch   = 512
	lookupDepth   = 64
	lookupTimeout = 2 * time.Second
)

// callers caches sessions. Those that the process lacks are looked up together,
// in Redis and then in the database.
type callers struct {
	store   *repository.Store
	layers  *cache.Layers
	hits    cache.Hits
	known   memo.Cache[domain.TokenHash, knownCaller]
	lookups *batch.Batcher[*lookup]
}

// knownCaller is zero but for until when the token is unknown.
type knownCaller struct {
	domain.Caller
	stamp int64
	until domain.Time
}

type lookup struct {
	hash domain.TokenHash
	knownCaller
}

func newCallers(store *repository.Store, layers *cache.Layers) *callers {
	c := &callers{
		store: store, layers: layers, hits: layers.Hits("session"),
		known: memo.New(&otter.Options[domain.TokenHash, knownCaller]{MaximumSize: maxCallers}),
	}
	c.lookups = batch.New(lookupBatch, lookupDepth, domain.Busy(), c.lookUp)
	return c
}

// get returns the zero caller for an unknown token.
func (c *callers) get(hash domain.TokenHash) (domain.Caller, error) {
	if known, found := c.known.GetIfPresent(hash); found && c.fresh(known) && c.store.Now() < known.until {
		c.hits.Process.Inc()
		return known.Caller, nil
	}
	l := &lookup{hash: hash}
	if err := c.lookups.Do(l); err != nil && l.UserID == 0 {
		return domain.Caller{}, err
	}
	l.until = c.store.Now().Add(callerProcessLife)
	c.known.Set(hash, l.knownCaller)
	return l.Caller, nil
}

// testShoppers is the subject of all test shoppers' sessions at once.
func testShoppers() domain.Subject { return domain.Subject{Topic: domain.TopicUser, ID: -1} }

func (c *callers) fresh(known knownCaller) bool {
	changes := c.layers.Changes
	return known.stamp >= changes.Version(cache.User(known.UserID)) && (!known.Test || known.stamp >= changes.Version(testShoppers()))
}

func (c *callers) lookUp(lookups []*lookup) error {
	keys := make([]string, len(lookups))
	for i, l := range lookups {
		keys[i] = callerKey(l.hash)
	}
	var misses []*lookup
	for i, stored := range c.layers.Redis.Get(keys...) {
		if known := decodeCaller(stored); c.fresh(known) {
			lookups[i].knownCaller = known
		} else {
			misses = append(misses, lookups[i])
		}
	}
	c.hits.Redis.Add(float64(len(lookups) - len(misses)))
	if len(misses) == 0 {
		return nil
	}
	return c.load(misses)
}

func (c *callers) load(lookups []*lookup) error {
	c.hits.Database.Add(float64(len(lookups)))
	ctx, cancel := context.WithTimeout(context.Background(), lookupTimeout)
	defer cancel()
	hashes := make([]domain.TokenHash, len(lookups))
	for i, l := range lookups {
		hashes[i] = l.hash
	}
	stamp := c.layers.Changes.Stamp()
	found, err := c.store.Read(ctx).Callers(hashes)
	if err != nil {
		return err
	}
	copies := make([]kv.Copy, 0, len(found))
	for _, l := range lookups {
		if l.Caller, l.stamp = found[l.hash], stamp; l.UserID != 0 {
			copies = append(copies, kv.Copy{Key: callerKey(l.hash), Value: encodeCaller(l.knownCaller)})
		}
	}
	c.layers.Redis.Set(callerRedisLife, copies...)
	return nil
}

// callerKey names the encoding, since Redis may still hold an earlier release's copies.
func callerKey(hash domain.TokenHash) string {
	return "session:2:" + base64.RawURLEncoding.EncodeToString(hash[:])
}

// callerBytes is the size of a stored caller, but for its role.
const callerBytes = 28

func encodeCaller(known knownCaller) []byte {
	content := binary.BigEndian.AppendUint64(nil, uint64(known.UserID))
	content = binary.BigEndian.AppendUint64(content, uint64(known.ExpiresAt))
	content = binary.BigEndian.AppendUint64(content, uint64(known.JoinedAt))
	content, _ = binary.Append(content, binary.BigEndian, []bool{known.EmailVerified, known.OneStep, known.Rehearsing, known.Test}) // Their size is fixed.
	return cache.Stamped(known.stamp, append(content, known.Role...))
}

func decodeCaller(stored []byte) knownCaller {
	stamp, content := cache.Unstamped(stored)
	if len(content) < callerBytes {
		return knownCaller{stamp: -1}
	}
	return knownCaller{stamp: stamp, Caller: domain.Caller{
		UserID:        domain.ID(binary.BigEndian.Uint64(content)),
		ExpiresAt:     domain.Time(binary.BigEndian.Uint64(content[8:])),
		JoinedAt:      domain.Time(binary.BigEndian.Uint64(content[16:])),
		EmailVerified: content[24] == 1,
		OneStep:       content[25] == 1,
		Rehearsing:    content[26] == 1,
		Test:          content[27] == 1,
		Role:          unique.Make(domain.Role(content[callerBytes:])).Value(),
	}}
}
