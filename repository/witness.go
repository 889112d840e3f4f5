package repository

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"seckill/domain"
)

// Witness is a commit that the database has confirmed as flushed: a high-water mark. If the database later lacks it,
// then it has lost commits, as after a restore or a failover. Only the newest commits need to be remembered, since
// those are the ones that get lost.
type Witness struct {
	// The commit gave this Sale this Version, or gave the change log the number Change.
	Sale            domain.ID
	Version, Change int64
	// event is the last event that it recorded, and epoch is that of the server that took it.
	event domain.Event
	epoch int64
}

// witnesses are the commits that this process remembers. They are kept by sale and server epoch, so that a commit to a
// new server does not replace the last one to the old server.
type witnesses struct {
	mu     sync.Mutex
	newest Witness
	// checked is the newest as of the last check, and unchecked are those since.
	checked   Witness
	unchecked map[witnessKey]Witness
	// isRefuted is set once a sale was found older than a confirmed version of it.
	isRefuted atomic.Bool
}

type witnessKey struct {
	sale  domain.ID
	epoch int64
}

// Witness remembers a commit, which may be another process's, for HasGoneBack to look for.
func (s *Store) Witness(commit Witness) {
	w := &s.witnesses
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.unchecked == nil {
		w.unchecked = map[witnessKey]Witness{}
	}
	w.newest, w.unchecked[witnessKey{commit.Sale, commit.epoch}] = commit, commit
}

// witness remembers the transaction once it has committed.
func (tx *Tx) witness(commit Witness) {
	commit.epoch = tx.store.server.current()
	tx.AfterCommit(func() { tx.store.Witness(commit) })
}

// NewestWitness returns the last commit that this process knows to be flushed.
func (s *Store) NewestWitness() Witness {
	s.witnesses.mu.Lock()
	defer s.witnesses.mu.Unlock()
	return s.witnesses.newest
}

// HasGoneBack reports whether the writable primary lacks a commit that it had confirmed.
func (s *Store) HasGoneBack(ctx context.Context) (bool, error) {
	w := &s.witnesses
	w.mu.Lock()
	newest, unchecked := w.newest, maps.Clone(w.unchecked)
	commits := append(slices.Collect(maps.Values(unchecked)), w.checked)
	w.mu.Unlock()

	// A replica may lag, so Ping first makes sure that the server takes writes. If the epoch moves during the check,
	// another server may have answered, and the result is dropped.
	epoch := s.server.current()
	if err := s.Ping(); err != nil {
		return false, err
	}
	lacks, err := s.Read(ctx).lacksAny(commits)
	if err != nil || epoch != s.server.current() {
		return false, err
	}
	if lacks || w.isRefuted.Load() {
		return true, nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.unchecked, func(key witnessKey, commit Witness) bool { return unchecked[key] == commit })
	w.checked = newest
	w.checked.epoch = epoch
	return false, nil
}

func (r Reader) lacksAny(commits []Witness) (bool, error) {
	_, ids := index(commits, func(c Witness) domain.ID { return c.Sale })
	stored, err := scan[*domain.Sale](r, "SELECT id, version, pruned_events, skipped_events FROM sales WHERE id IN "+list(ids))
	if err != nil {
		return false, err
	}
	sales, _ := index(stored, func(s *domain.Sale) domain.ID { return s.ID })
	lastChange, err := r.LastChange()
	if err != nil {
		return false, err
	}
	for _, commit := range commits {
		sale := sales[commit.Sale]
		if lastChange < commit.Change || commit.Sale != 0 && (sale == nil || sale.Version < commit.Version) {
			return true, nil
		}
		// On a new server, another process may already have moved the version past ours. So look for the event too.
		if sale != nil && commit.epoch != r.epoch && commit.event.Number > sale.Start() {
			events, err := r.Events(sale.ID, domain.Page{After: commit.event.Number - 1, Limit: 1})
			if err != nil || len(events) == 0 || events[0].At != commit.event.At {
				return err == nil, err
			}
		}
	}
	return false, nil
}

// checkNotOlder refuses a locked sale that has lost a commit, before its numbers are used again.
func (s *Store) checkNotOlder(sale *domain.Sale) error {
	if !s.flushed.covers(sale.ID, sale.Version+1) {
		return nil
	}
	s.witnesses.isRefuted.Store(true)
	return domain.ShopOnHold()
}
