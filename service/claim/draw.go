// Package claim decides who is next for a unit: by a draw, or by a waitlist. The
// ledger then offers them the units.
package claim

import (
	"context"
	"encoding/json"
	"time"

	"seckill/domain"
	"seckill/internal/seal"
	"seckill/internal/static"
	"seckill/repository"
	"seckill/service/admission"
	"seckill/service/cache"
	"seckill/service/ledger"
)

const publicationLife = time.Second

var (
	errCalledOff     = domain.Refuse(domain.InvalidState, "draw_called_off", "This draw was called off, so no winners can be drawn.")
	errEntriesClosed = domain.Refuse(domain.Ended, "entries_closed", "This draw's entries have closed.")
	errNotADraw      = domain.Refuse(domain.InvalidState, "not_a_draw", "This sale is not a draw.")
)

// Draws runs the sales whose units go by random draw, with a commit-reveal scheme that anyone can verify. proof.go
// holds the algorithm, which docs/fairness.md states for other programs.
type Draws struct {
	store        *repository.Store
	ledger       *ledger.Ledger
	key          []byte
	publications *cache.Cache[*static.File]
}

// NewDraws returns the service, which makes pseudonyms with a key from the shop's secret.
func NewDraws(store *repository.Store, ledger *ledger.Ledger, layers *cache.Layers, secret []byte) *Draws {
	s := &Draws{store: store, ledger: ledger, key: seal.Key(secret, "draw")}
	s.publications = cache.New(layers, cache.Source[*static.File]{
		Name: "draw", Process: publicationLife, Redis: publicationLife,
		Load: func(ctx context.Context, id domain.ID) ([]byte, error) {
			publication, err := s.publication(ctx, id)
			if err != nil {
				return nil, err
			}
			return json.Marshal(publication)
		},
		Prepare: func(content []byte) (*static.File, error) {
			return static.New(content, "application/json", "no-cache"), nil
		},
	})
	return s
}

// Publication is what the shop has published of a draw so far.
type Publication struct {
	Terms
	Entries int64       `json:"entries"`
	DrawnAt domain.Time `json:"drawn_at"`
}

// PublicationJSON returns the publication of a sale that exists.
func (s *Draws) PublicationJSON(sale domain.ID) (*static.File, error) {
	return s.publications.Get(sale)
}

func (s *Draws) publication(ctx context.Context, id domain.ID) (*Publication, error) {
	sale, draw, err := s.read(ctx, id)
	if err != nil {
		return nil, err
	}
	publication := &Publication{termsOf(draw), sale.Entries, sale.DrawnAt}
	if sale.DrawnAt == 0 {
		publication.Secret = ""
	}
	return publication, nil
}

// read reads the sale before its draw, so that the draw is never older than the sale. A drawn sale thus comes with
// its results.
func (s *Draws) read(ctx context.Context, id domain.ID) (*domain.Sale, *domain.Draw, error) {
	sale, err := s.store.Read(ctx).BareSale(id)
	if err != nil {
		return nil, nil, err
	}
	draw, err := s.store.Read(ctx).Draw(id)
	return sale, draw, err
}

// SetBeacon records the value of the public random source that a draw named. The entries must have closed.
func (s *Draws) SetBeacon(ctx context.Context, id domain.ID, value string) (*Publication, error) {
	if err := domain.CheckLine("value", &value, 1, domain.MaxBeaconLength); err != nil {
		return nil, err
	}
	err := s.change(ctx, id, func(tx *ledger.Tx) error {
		switch draw := tx.Draw; {
		case tx.Sale.IsCalledOff():
			return errCalledOff
		case draw.UsesDrand():
			return domain.Refuse(domain.InvalidState, "beacon_is_drand", "This draw takes its value from drand by itself, so none can be typed.")
		case draw.Beacon == "" || draw.BeaconValue != "" && draw.BeaconValue != value:
			return domain.Refuse(domain.InvalidState, "beacon_not_wanted", "This draw named no public value, or has it already.")
		case draw.EntriesHash == "":
			return domain.Refuse(domain.InvalidState, "entries_still_open", "This draw's entries have not closed yet.")
		}
		tx.Draw.BeaconValue = value
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.publication(ctx, id)
}

// CloseNow brings a draw's end forward to the present and lifts its pause, so that the draw job makes it.
func (s *Draws) CloseNow(ctx context.Context, id domain.ID) (*domain.Sale, error) {
	err := s.ledger.Edit(ctx, id, ledger.Command{Apply: func(tx *ledger.Tx) error {
		sale := tx.Sale
		switch {
		case sale.Mode != domain.ModeDraw:
			return errNotADraw
		case sale.IsCalledOff():
			return errCalledOff
		case sale.Draft || tx.Now <= sale.StartsAt:
			return domain.Refuse(domain.NotStarted, "draw_not_open", "This draw has not opened, so it has no entries to close.")
		case sale.DrawnAt != 0:
			return nil
		}
		if sale.Paused {
			sale.Paused = false
			tx.Record(domain.EventSaleResumed, nil, nil)
		}
		if tx.Now < sale.EndsAt {
			sale.EndsAt = tx.Now
			tx.Record(domain.EventSaleEdited, nil, nil)
		}
		return nil
	}}, nil)
	if err != nil {
		return nil, err
	}
	return s.store.Read(ctx).Sale(id)
}

// change runs an edit of a sale and its draw.
func (s *Draws) change(ctx context.Context, id domain.ID, apply func(*ledger.Tx) error) error {
	return s.ledger.Edit(ctx, id, ledger.Command{Needs: ledger.Needs{Draw: true}, Apply: apply}, nil)
}

// Enter gives a shopper their one entry.
func (s *Draws) Enter(ctx context.Context, decision admission.Decision, variant domain.ID) (*Ticket, error) {
	if decision.Refusal != nil {
		return nil, decision.Refusal
	}
	sale, user := decision.SaleID, decision.Shopper.UserID
	var entry *domain.Entry
	err := s.ledger.Do(ctx, sale, ledger.Command{Needs: ledger.Needs{EntryOf: user}, Apply: func(tx *ledger.Tx) error {
		switch {
		case tx.Sale.Mode != domain.ModeDraw:
			return errNotADraw
		case tx.Sale.EntriesClosed: // Another process's clock may be ahead of this one's.
			return errEntriesClosed
		}
		if err := tx.Sale.CheckOpen(tx.Now); err != nil {
			return err
		}
		item, err := tx.Sale.Item(variant)
		if err != nil {
			return err
		}
		entry, err = tx.Enter(user, item.VariantID)
		if err == nil && entry.VariantID != item.VariantID {
			return domain.Refuse(domain.InvalidState, "entered_for_other_variant", "You have entered this draw already, for another variant.")
		}
		return err
	}})
	if err != nil {
		return nil, err
	}
	return new(s.ticketMaker()(*entry)), nil
}

// Withdraw takes a shopper's entry back. They gain nothing by entering again, as they get the same pseudonym and nobody
// outside the shop can know a score before the entries have closed.
func (s *Draws) Withdraw(ctx context.Context, id, user domain.ID) error {
	return s.ledger.Do(ctx, id, ledger.Command{Needs: ledger.Needs{EntryOf: user}, Apply: func(tx *ledger.Tx) error {
		switch sale := tx.Sale; {
		case sale.Mode != domain.ModeDraw:
			return errNotADraw
		case sale.EntriesClosed || sale.Closed() || tx.Now >= sale.EndsAt && !sale.Paused:
			return errEntriesClosed
		}
		return tx.Withdraw(user)
	}})
}

// Ticket returns a shopper's entry as the proof shows it.
func (s *Draws) Ticket(ctx context.Context, sale *domain.Sale, user domain.ID) (*Ticket, error) {
	entries, err := s.store.Read(ctx).EntriesOf(sale.ID, []domain.ID{user})
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 || sale.Mode != domain.ModeDraw {
		return nil, domain.Missing("entry")
	}
	return new(s.ticketMaker()(*entries[0])), nil
}
