package ledger

import (
	"context"

	"github.com/maypok86/otter/v2"

	"seckill/domain"
	"seckill/internal/batch"
	"seckill/internal/memo"
)

const (
	// maxBatch keeps one transaction, and so the sale's lock, to some tens of
	// milliseconds. maxBatchesWaiting is about a second of work.
	maxBatch          = 512
	maxBatchesWaiting = 16
	maxGroups         = 2048
)

// NewQueue returns a batcher for work under one sale's lock, which refuses as busy past its bound.
func NewQueue[J any](run func([]J) error) *batch.Batcher[J] {
	return batch.New(maxBatch, maxBatchesWaiting, domain.Busy(), run)
}

// Group commits a crowd's requests to one sale together, as a lane does purchases.
type Group[J any] struct {
	ledger   *Ledger
	work     func(*Tx, []J) error
	batchers memo.Cache[domain.ID, *batch.Batcher[J]]
}

// NewGroup returns a group whose work answers a batch under the sale's lock.
func NewGroup[J any](l *Ledger, work func(*Tx, []J) error) *Group[J] {
	return &Group[J]{l, work, memo.New(&otter.Options[domain.ID, *batch.Batcher[J]]{MaximumSize: maxGroups})}
}

// Do returns once the job's batch has committed or failed.
func (g *Group[J]) Do(sale domain.ID, job J) error {
	batcher, _ := g.batchers.ComputeIfAbsent(sale, func() (*batch.Batcher[J], bool) {
		return NewQueue(func(jobs []J) error {
			return g.ledger.Write(context.Background(), sale, func(tx *Tx) error { return g.work(tx, jobs) })
		}), false
	})
	return batcher.Do(job)
}
