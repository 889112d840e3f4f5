// Package claim decides who is next for a unit: by a draw, or by a waitlist. The
// ledger then offers them the units.
package claim

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"seckill/domain"
	"seckill/internal/seal"
	"seckill/internal/static"
	"seckill/repository"
	"seckill/service/cache"
	"seckill/service/ledger"
)

const (
	// maxEntries keeps a draw within about 400 MB.
	maxEntries = 2_000_000
	noticeLife = time.Second
)

// Draws gives a sale's units out by lot, in a way that anyone can check.
// proof.go holds the algorithm, which docs/fairness.md states for other programs.
type Draws struct {
	store   *repository.Store
	ledger  *ledger.Ledger
	changes *cache.Changes
	key     []byte
	entries *ledger.Group[*entering]
	notices *cache.Cache[*static.File]
}

// NewDraws returns the service, which makes pseudonyms with a key from the shop's secret.
func NewDraws(store *repository.Store, books *ledger.Ledger, layers *cache.Layers, secret []byte) *Draws {
	s := &Draws{store: store, ledger: books, changes: layers.Changes, key: seal.Key(secret, "draw"), entries: ledger.NewGroup(books, enterAll)}
	s.notices = cache.New(layers, cache.Source[*static.File]{
		Name: "draw", Process: noticeLife, Redis: noticeLife,
		Load: func(ctx context.Context, id domain.ID) ([]byte, error) {
			notice, err := s.notice(ctx, id)
			if err != nil {
				return nil, err
			}
			return json.Marshal(notice)
		},
		Prepare: func(content []byte) (*static.File, error) {
			return static.New(content, "application/json", "no-cache"), nil
		},
	})
	return s
}

// Notice is what the shop has published of a draw so far.
type Notice struct {
	Terms
	Entries int64       `json:"entries"`
	DrawnAt domain.Time `json:"drawn_at"`
}

// NoticeJSON returns the notice of a sale that exists.
func (s *Draws) NoticeJSON(sale domain.ID) (*static.File, error) { return s.notices.Get(sale) }

func (s *Draws) notice(ctx context.Context, id domain.ID) (*Notice, error) {
	sale, draw, err := s.read(ctx, id)
	if err != nil {
		return nil, err
	}
	notice := &Notice{termsOf(draw), sale.Joined, sale.DrawnAt}
	if sale.DrawnAt == 0 {
		notice.Secret = ""
	}
	return notice, nil
}

// read takes the sale first, so that the draw is at least as far on.
func (s *Draws) read(ctx context.Context, id domain.ID) (*domain.Sale, *domain.Draw, error) {
	sale, err := s.store.Read(ctx).BareSale(id)
	if err != nil {
		return nil, nil, err
	}
	draw, err := s.store.Read(ctx).Draw(id)
	return sale, draw, err
}

// SetBeacon gives a draw the public value that it named, once its entries are fixed.
func (s *Draws) SetBeacon(ctx context.Context, id domain.ID, value string) (*Notice, error) {
	if err := domain.CheckLine("value", &value, 1, domain.MaxBeaconLength); err != nil {
		return nil, err
	}
	if err := s.change(ctx, id, func(_ *ledger.Tx, draw *domain.Draw) error {
		switch {
		case draw.Beacon == "" || draw.BeaconValue != "" && draw.BeaconValue != value:
			return domain.Refuse(domain.InvalidState, "This draw named no public value, or has it already.")
		case draw.EntriesHash == "":
			return domain.Refuse(domain.InvalidState, "This draw's entries have not closed yet.")
		}
		draw.BeaconValue = value
		return nil
	}); err != nil {
		return nil, err
	}
	return s.notice(ctx, id)
}

// change runs work on a draw under its sale's lock, and saves it.
func (s *Draws) change(ctx context.Context, id domain.ID, work func(*ledger.Tx, *domain.Draw) error) error {
	return s.ledger.Write(ctx, id, func(tx *ledger.Tx) error {
		draw, err := tx.Draw(id)
		if err != nil {
			return err
		}
		if err := work(tx, draw); err != nil {
			return err
		}
		return tx.UpdateDraw(draw)
	})
}

type entering struct {
	user, variant domain.ID
	entry         domain.Entry
	refusal       error
}

// Enter gives a shopper their one entry.
func (s *Draws) Enter(sale, user, variant domain.ID) (*Ticket, error) {
	e := &entering{user: user, variant: variant}
	if err := s.entries.Do(sale, e); err != nil || e.refusal != nil {
		return nil, cmp.Or(err, e.refusal)
	}
	if variant != 0 && variant != e.entry.VariantID {
		return nil, domain.Refuse(domain.InvalidState, "You have entered this draw already, for another variant.")
	}
	return new(s.tickets()(e.entry)), nil
}

func enterAll(tx *ledger.Tx, all []*entering) error {
	closed := tx.Sale.CheckOpen(tx.Now)
	switch {
	case tx.Sale.Mode != domain.Raffle:
		closed = domain.Refuse(domain.InvalidState, "This sale is not a draw.")
	case tx.Sale.Sealed: // Another process's clock was ahead.
		closed = domain.Refuse(domain.Ended, "This draw's entries have closed.")
	case tx.Sale.Joined >= maxEntries:
		closed = domain.Refuse(domain.InvalidState, "This draw is full.")
	}
	var entries []*domain.Entry
	for _, e := range all {
		item, err := tx.Sale.Item(e.variant)
		if e.refusal = cmp.Or(closed, err); e.refusal == nil {
			e.entry = domain.Entry{UserID: e.user, VariantID: item.VariantID}
			entries = append(entries, &e.entry)
		}
	}
	return tx.Enter(entries)
}

// Ticket returns a shopper's entry as the proof shows it.
func (s *Draws) Ticket(ctx context.Context, sale *domain.Sale, user domain.ID) (*Ticket, error) {
	entries, err := s.store.Read(ctx).EntriesOf(sale.ID, []domain.ID{user})
	if len(entries) == 0 || sale.Mode != domain.Raffle {
		return nil, cmp.Or[error](err, domain.Missing("entry"))
	}
	return new(s.tickets()(entries[0])), nil
}
