package ledger

import (
	"context"
	"errors"

	"github.com/maypok86/otter/v2"

	"seckill/internal/memo"

	"seckill/domain"
	"seckill/internal/batch"
)

const (
	groupSize  = 512
	groupDepth = 16
	maxGroups  = 2048
)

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
		return batch.New(groupSize, groupDepth, func(jobs []J) error {
			return g.ledger.Write(context.Background(), sale, func(tx *Tx) error { return g.work(tx, jobs) })
		}), false
	})
	return BusyIfFull(batcher.Do(job))
}

// BusyIfFull turns a batcher's refusal into the shop's.
func BusyIfFull(err error) error {
	if errors.Is(err, batch.ErrFull) {
		return domain.Busy()
	}
	return err
}

// Enter gives each shopper who has no entry the next number, and makes every
// entry say what is stored for its shopper.
func (tx *Tx) Enter(entries []*domain.Entry) error {
	users := make([]domain.ID, len(entries))
	for i, entry := range entries {
		users[i] = entry.UserID
	}
	earlier, err := tx.EntriesOf(tx.Sale.ID, users)
	if err != nil {
		return err
	}
	stored := make(map[domain.ID]domain.Entry, len(entries))
	for _, entry := range earlier {
		stored[entry.UserID] = entry
	}
	var fresh []domain.Entry
	for _, entry := range entries {
		if _, found := stored[entry.UserID]; !found {
			tx.Sale.Joined++
			entry.SaleID, entry.Number = tx.Sale.ID, tx.Sale.Joined
			stored[entry.UserID], fresh = *entry, append(fresh, *entry)
		}
		*entry = stored[entry.UserID]
	}
	if err := tx.InsertEntries(fresh); err != nil {
		return err
	}
	return tx.UpdateSale(tx.Sale)
}
