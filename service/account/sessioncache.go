package account

import (
	"bytes"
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
	// maxCachedSessions bounds the sessions in memory, at about 60 MB.
	maxCachedSessions = 400_000
	// A sign-out invalidates a cached session through the change log. So a copy can safely live long enough to
	// last a shopper from sign-in until the sale starts.
	sessionProcessLife = 10 * time.Minute
	sessionRedisLife   = 30 * time.Minute

	lookupBatch   = 512
	lookupDepth   = 64
	lookupTimeout = 2 * time.Second
)

// sessionCache maps the hash of a token to its caller. Tokens that miss the process's cache are looked up in
// shared batches, first in Redis and then in the database.
type sessionCache struct {
	store   *repository.Store
	layers  *cache.Layers
	hits    cache.Hits
	known   memo.Cache[domain.TokenHash, cachedCaller]
	lookups *batch.Batcher[*lookup]
}

// cachedCaller is a caller with its change-log stamp, and the time until which the process may keep it. An unknown
// token is cached too, with the zero Caller.
type cachedCaller struct {
	domain.Caller
	stamp int64
	until domain.Time
}

type lookup struct {
	hash domain.TokenHash
	cachedCaller
}

func newSessionCache(store *repository.Store, layers *cache.Layers) *sessionCache {
	c := &sessionCache{
		store:  store,
		layers: layers,
		hits:   layers.Hits("session"),
		known:  memo.New(&otter.Options[domain.TokenHash, cachedCaller]{MaximumSize: maxCachedSessions}),
	}
	c.lookups = batch.New(lookupBatch, lookupDepth, domain.Busy(), c.lookUp)
	return c
}

// get returns the zero caller for an unknown token.
func (c *sessionCache) get(hash domain.TokenHash) (domain.Caller, error) {
	if known, found := c.known.GetIfPresent(hash); found && c.fresh(known) && c.store.Now() < known.until {
		c.hits.Process.Inc()
		return known.Caller, nil
	}
	l := &lookup{hash: hash}
	// The error is the whole batch's, so it does not concern a session that was found in Redis.
	if err := c.lookups.Do(l); err != nil && l.UserID == 0 {
		return domain.Caller{}, err
	}
	return l.Caller, nil
}

// testShoppers is the change-log subject that invalidates the sessions of all test shoppers at once.
func testShoppers() domain.Subject { return domain.Subject{Topic: domain.TopicUser, ID: -1} }

func (c *sessionCache) fresh(known cachedCaller) bool {
	changes := c.layers.Changes
	if known.Test && known.stamp < changes.Version(testShoppers()) {
		return false
	}
	return known.stamp >= changes.Version(cache.User(known.UserID))
}

// lookUp also fills the process's cache. That call is deep, so on a request's goroutine it would double the stack that
// each connection keeps.
func (c *sessionCache) lookUp(lookups []*lookup) error {
	keys := make([]string, len(lookups))
	for i, l := range lookups {
		keys[i] = sessionKey(l.hash)
	}
	var misses []*lookup
	for i, stored := range c.layers.Redis.Get(keys...) {
		if known := decodeCaller(stored); c.fresh(known) {
			lookups[i].cachedCaller = known
			c.keep(lookups[i])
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

func (c *sessionCache) load(lookups []*lookup) error {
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
	for _, l := range lookups {
		l.Caller, l.stamp = found[l.hash], stamp
	}
	c.put(lookups)
	return nil
}

// keep caches a session in the process.
func (c *sessionCache) keep(l *lookup) {
	l.until = c.store.Now().Add(sessionProcessLife)
	c.known.Set(l.hash, l.cachedCaller)
}

// put caches what the database holds, and copies the sessions that exist to Redis.
func (c *sessionCache) put(lookups []*lookup) {
	copies := make([]kv.Copy, 0, len(lookups))
	for _, l := range lookups {
		c.keep(l)
		if l.UserID != 0 {
			copies = append(copies, kv.Copy{Key: sessionKey(l.hash), Value: encodeCaller(l.cachedCaller)})
		}
	}
	c.layers.Redis.Set(sessionRedisLife, copies...)
}

// sessionKey includes the version of the encoding, since Redis may still hold an earlier release's copies.
func sessionKey(hash domain.TokenHash) string {
	return "session:3:" + base64.RawURLEncoding.EncodeToString(hash[:])
}

// callerBytes is the size of an encoded caller without its role and its barred sales, which come last.
const callerBytes = 29

func encodeCaller(known cachedCaller) []byte {
	content := binary.BigEndian.AppendUint64(nil, uint64(known.UserID))
	content = binary.BigEndian.AppendUint64(content, uint64(known.ExpiresAt))
	content = binary.BigEndian.AppendUint64(content, uint64(known.SignedUpAt))
	flags := []bool{known.EmailVerified, known.PasswordOnly, known.Rehearsing, known.Test, known.SharesMailbox}
	content, _ = binary.Append(content, binary.BigEndian, flags) // A slice of bools always encodes.
	return cache.Stamped(known.stamp, append(content, string(known.Role)+string(known.BarredSales)...))
}

func decodeCaller(stored []byte) cachedCaller {
	stamp, content := cache.Unstamped(stored)
	if len(content) < callerBytes {
		return cachedCaller{stamp: -1}
	}
	role, _, _ := bytes.Cut(content[callerBytes:], []byte(" ")) // A set of sales begins with a space.
	return cachedCaller{stamp: stamp, Caller: domain.Caller{
		UserID:        domain.ID(binary.BigEndian.Uint64(content)),
		ExpiresAt:     domain.Time(binary.BigEndian.Uint64(content[8:])),
		SignedUpAt:    domain.Time(binary.BigEndian.Uint64(content[16:])),
		EmailVerified: content[24] == 1,
		PasswordOnly:  content[25] == 1,
		Rehearsing:    content[26] == 1,
		Test:          content[27] == 1,
		SharesMailbox: content[28] == 1,
		Role:          unique.Make(domain.Role(role)).Value(),
		BarredSales:   domain.SaleSet(content[callerBytes+len(role):]),
	}}
}
