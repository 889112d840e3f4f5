// Package cache keeps copies of what the database holds, in the process and in Redis, and invalidates them.
//
// Every edit appends a numbered entry to the change log, which names its subject: a sale, a user and so on. A copy
// has a stamp, which is the number of the last entry that its process had seen before it read the database. The
// copy is stale once its subject has a later entry. So a write deletes nothing, and neither a slow reader nor a
// Redis that missed the write can bring an old value back.
package cache

import (
	"context"
	"fmt"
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

// Pictures is the subject that changes when a picture is added or deleted.
func Pictures() domain.Subject { return domain.Subject{Topic: domain.TopicPictures} }

// User is the subject of one user and their sessions.
func User(id domain.ID) domain.Subject { return domain.Subject{Topic: domain.TopicUser, ID: id} }

// Changes is this process's view of the change log.
type Changes struct {
	store   *repository.Store
	kv      kv.Store
	trigger job.Trigger

	mu sync.RWMutex
	// latest is the number of each subject's last entry.
	latest map[domain.Subject]int64
	// Entries up to floor are forgotten, so every subject counts as changed at floor. seen is the last entry read.
	floor, seen int64
}

// NewChanges reads the log's recent entries, so that a new process can tell which copies in Redis are still fresh.
func NewChanges(ctx context.Context, store *repository.Store, shared kv.Store) (*Changes, error) {
	last, err := store.Read(ctx).LastChange()
	if err != nil {
		return nil, fmt.Errorf("reading the change log: %w", err)
	}
	start := max(0, last-rememberedChanges)
	c := &Changes{store: store, kv: shared, trigger: job.NewTrigger(), latest: map[domain.Subject]int64{}, floor: start, seen: start}
	shared.Listen(func(wakeUp kv.WakeUp) {
		if wakeUp.Sale == 0 {
			c.trigger.Fire()
		}
	})
	return c, c.poll(ctx)
}

// Note appends to the change log, which invalidates the subjects' copies when the transaction commits: in this
// process before the caller is answered, and in the others within a second.
func (c *Changes) Note(tx *repository.Tx, subjects ...domain.Subject) {
	if len(subjects) == 0 {
		return
	}
	tx.LogChanges(subjects)
	tx.AfterCommit(func() {
		_ = c.poll(context.Background()) // If this fails, PollJob tries again and logs the error.
		c.kv.Announce(kv.WakeUp{})
	})
}

// Stamp returns the number of the last entry seen. Take it before reading the database, and keep it with the copy.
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
	return job.Job{Name: "read the change log", Every: pollEvery, Wake: c.trigger, Run: c.poll}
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
			continue // A concurrent poll has already applied it.
		}
		if entry.Number > c.seen+1 {
			c.floor = entry.Number - 1 // Entries that were pruned before this process read them may have had any subject.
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
