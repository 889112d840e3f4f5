// Package cache keeps copies of what the database holds, in the process and in
// Redis, and knows when a copy is out of date.
//
// A copy is stamped with the last entry of the change log that its process had
// seen before it read the database. It is stale once its subject has a later
// entry. So a write deletes nothing, and neither a slow reader nor a Redis that
// missed the write can bring an old value back.
package cache

import (
	"context"
	"maps"
	"sync"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/repository/kv"
)

const (
	// pollEvery bounds how long a process misses a change when Redis is down.
	pollEvery   = 500 * time.Millisecond
	pollTimeout = 2 * time.Second
	// rememberedChanges bounds the log in memory and in the database. A copy
	// that is older than all of them counts as stale.
	rememberedChanges = 10_000
	pruneEvery        = time.Minute
)

// Catalog is the subject of all that the shop shows.
func Catalog() domain.Subject { return domain.Subject{Topic: domain.TopicCatalog} }

// Sale is the subject of one sale's copies.
func Sale(id domain.ID) domain.Subject { return domain.Subject{Topic: domain.TopicSale, ID: id} }

// Lists is the subject of the lists of sales, which caches keep under the id 0.
func Lists() domain.Subject { return Sale(0) }

// Pictures is the subject of which pictures exist.
func Pictures() domain.Subject { return domain.Subject{Topic: domain.TopicPictures} }

// User is the subject of one user and their sessions.
func User(id domain.ID) domain.Subject { return domain.Subject{Topic: domain.TopicUser, ID: id} }

// Changes is this process's view of the change log.
type Changes struct {
	store *repository.Store
	kv    kv.Store
	bell  job.Bell

	mu          sync.RWMutex
	latest      map[domain.Subject]int64
	floor, seen int64
}

// NewChanges reads the recent past, so that copies in Redis serve a new process.
func NewChanges(ctx context.Context, store *repository.Store, shared kv.Store) (*Changes, error) {
	last, err := store.Read(ctx).LastChange()
	if err != nil {
		return nil, err
	}
	start := max(0, last-rememberedChanges)
	c := &Changes{store: store, kv: shared, bell: job.NewBell(), latest: map[domain.Subject]int64{}, floor: start, seen: start}
	shared.Listen(func(wakeUp kv.WakeUp) {
		if wakeUp.Sale == 0 {
			c.bell.Ring()
		}
	})
	return c, c.poll(ctx)
}

// Note outdates some subjects' copies when the transaction commits: in this
// process before the caller is answered, and in the others within a second.
func (c *Changes) Note(tx *repository.Tx, subjects ...domain.Subject) {
	if len(subjects) == 0 {
		return
	}
	tx.NoteChanges(subjects)
	tx.AfterCommit(func() {
		_ = c.poll(context.Background()) // The job polls again, and reports.
		c.kv.Announce(kv.WakeUp{})
	})
}

// Stamp is taken before a read, and kept with the copy that the read makes.
func (c *Changes) Stamp() int64 {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.seen
}

// Version is the lowest stamp that a fresh copy can have, if it depends on these subjects.
func (c *Changes) Version(subjects ...domain.Subject) int64 {
	c.mu.RLock()
	defer c.mu.RUnlock()
	version := c.floor
	for _, subject := range subjects {
		version = max(version, c.latest[subject])
	}
	return version
}

// PollJob keeps the view current. Every process runs it.
func (c *Changes) PollJob() job.Job {
	return job.Job{Name: "read the change log", Every: pollEvery, Wake: c.bell, Run: c.poll}
}

func (c *Changes) poll(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	entries, err := c.store.Read(ctx).Changes(domain.Page{After: c.Stamp(), Limit: 2 * rememberedChanges})
	if len(entries) == 0 {
		return err
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	for _, entry := range entries {
		if entry.Number <= c.seen {
			continue // A poll beside this one was quicker.
		}
		if entry.Number > c.seen+1 {
			c.floor = entry.Number - 1 // What was pruned unseen may have been about anything.
		}
		c.seen = entry.Number
		c.latest[domain.Subject{Topic: entry.Topic, ID: entry.SubjectID}] = entry.Number
	}
	if len(c.latest) > 2*rememberedChanges {
		c.floor = max(c.floor, c.seen-rememberedChanges)
		maps.DeleteFunc(c.latest, func(_ domain.Subject, number int64) bool { return number <= c.floor })
	}
	return nil
}

// PruneJob bounds the log in the database.
func (c *Changes) PruneJob() job.Job {
	return job.Job{Name: "prune the change log", Every: pruneEvery, Run: func(ctx context.Context) error {
		through := c.Stamp() - rememberedChanges
		if through <= 0 {
			return nil
		}
		return c.store.InTx(ctx, func(tx *repository.Tx) error { return tx.DeleteChanges(through) })
	}}
}
