package claim

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/service/ledger"
)

const (
	drawEvery   = 500 * time.Millisecond
	ranksAtOnce = 4000
)

// errNotNow ends a run that another process has overtaken, or staff have put off.
var errNotNow = errors.New("the draw is not this run's to make")

// Job makes the draws that are due.
func (s *Draws) Job() job.Job {
	return job.Job{Name: "make draws", Every: drawEvery, Run: func(ctx context.Context) error {
		due, err := s.store.Read(ctx).SaleIDsToDraw(s.store.Now())
		for _, id := range due {
			if runErr := s.run(ctx, id); !errors.Is(runErr, errNotNow) {
				err = errors.Join(err, runErr)
			}
		}
		return err
	}}
}

// run takes a draw through the steps that remain. Each follows from what is
// stored, so after a crash any process comes to the same result.
func (s *Draws) run(ctx context.Context, id domain.ID) error {
	sale, draw, err := s.read(ctx, id)
	if err == nil && draw.EntriesHash == "" {
		sale, draw, err = s.closeEntries(ctx, id)
	}
	if err != nil || draw.Beacon != "" && draw.BeaconValue == "" {
		return err
	}
	lots, err := s.rank(ctx, sale, draw)
	if err != nil {
		return err
	}
	for from := draw.Ranked; from < sale.Entries; from += ranksAtOnce {
		if err := s.storeRanks(ctx, id, from, lots[from:min(from+ranksAtOnce, sale.Entries)]); err != nil {
			return err
		}
	}
	return s.change(ctx, id, func(tx *ledger.Tx) error { return finish(tx, lots) })
}

func (s *Draws) closeEntries(ctx context.Context, id domain.ID) (*domain.Sale, *domain.Draw, error) {
	var last int64
	if err := s.change(ctx, id, func(tx *ledger.Tx) error {
		if tx.Now < tx.Sale.EndsAt {
			return errNotNow
		}
		tx.Sale.EntriesClosed, last = true, tx.Sale.LastEntry()
		return nil
	}); err != nil {
		return nil, nil, err
	}
	sum, ticketOf := sha256.New(), s.tickets()
	if err := s.store.Read(ctx).EachEntry(id, 0, last, func(entry domain.Entry) error {
		ticketOf(entry).hashInto(sum)
		return nil
	}); err != nil {
		return nil, nil, err
	}
	if err := s.change(ctx, id, func(tx *ledger.Tx) error {
		tx.Draw.EntriesHash = hex.EncodeToString(sum.Sum(nil))
		return nil
	}); err != nil {
		return nil, nil, err
	}
	return s.read(ctx, id)
}

type lot struct {
	variant, user domain.ID
	score         Score
}

// rank sorts the entries by variant, and within each by score.
func (s *Draws) rank(ctx context.Context, sale *domain.Sale, draw *domain.Draw) ([]lot, error) {
	lots, ticketOf, scoreOf := make([]lot, 0, sale.Entries), s.tickets(), termsOf(draw).Scorer()
	err := s.store.Read(ctx).EachEntry(sale.ID, 0, sale.LastEntry(), func(entry domain.Entry) error {
		lots = append(lots, lot{entry.VariantID, entry.UserID, scoreOf(ticketOf(entry))})
		return nil
	})
	if err == nil && int64(len(lots)) != sale.Entries {
		err = errors.New("some of the draw's entries are missing")
	}
	slices.SortFunc(lots, func(a, b lot) int {
		return cmp.Or(cmp.Compare(a.variant, b.variant), bytes.Compare(a.score[:], b.score[:]))
	})
	return lots, err
}

func (s *Draws) storeRanks(ctx context.Context, id domain.ID, from int64, lots []lot) error {
	claims := make([]*domain.Claim, len(lots))
	for i, lot := range lots {
		claims[i] = &domain.Claim{SaleID: id, VariantID: lot.variant, Position: from + int64(i) + 1, UserID: lot.user}
	}
	return s.change(ctx, id, func(tx *ledger.Tx) error {
		if tx.Draw.Ranked != from {
			return errNotNow
		}
		tx.Draw.Ranked += int64(len(claims))
		tx.Rank(claims)
		return nil
	})
}

// finish makes the ranks count, whereupon the ledger offers the units.
func finish(tx *ledger.Tx, lots []lot) error {
	if tx.Sale.DrawnAt != 0 || tx.Sale.Closed() {
		return errNotNow
	}
	firstOf := func(variant domain.ID) int64 {
		i, _ := slices.BinarySearchFunc(lots, variant, func(l lot, variant domain.ID) int { return cmp.Compare(l.variant, variant) })
		return int64(i)
	}
	for _, item := range tx.Sale.Items {
		first, prize := firstOf(item.VariantID), domain.Prize{VariantID: item.VariantID, Units: item.Stock}
		item.Waiting = firstOf(item.VariantID+1) - first
		if winners := min(item.Stock, item.Waiting); winners > 0 {
			prize.Cutoff = hex.EncodeToString(lots[first+winners-1].score[:])
		}
		tx.Draw.Prizes = append(tx.Draw.Prizes, prize)
	}
	tx.Sale.DrawnAt = tx.Now
	tx.Record(domain.EventSaleDrawn, nil, nil)
	return nil
}
