// Package sale lets staff schedule sales and change them while they run. Every change goes through the ledger, so
// none can overwrite a concurrent purchase.
package sale

import (
	"context"
	"fmt"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/ledger"
)

const (
	// closeDelay is how long a sale keeps its units after its end, in which
	// staff may extend it and a late payment may still find its unit.
	closeDelay = 10 * time.Minute
	closeEvery = 5 * time.Second
)

// Service edits sales.
type Service struct {
	store  *repository.Store
	ledger *ledger.Ledger
	shop   domain.Shop
}

// New returns the service.
func New(store *repository.Store, ledger *ledger.Ledger, shop domain.Shop) *Service {
	return &Service{store, ledger, shop}
}

// Get returns a sale with its exact stock.
func (s *Service) Get(ctx context.Context, id domain.ID) (*domain.Sale, error) {
	return s.store.Read(ctx).Sale(id)
}

// Pause stops selling until Resume.
func (s *Service) Pause(ctx context.Context, id domain.ID) (*domain.Sale, error) {
	return s.setPaused(ctx, id, true, domain.EventSalePaused)
}

// Resume undoes Pause.
func (s *Service) Resume(ctx context.Context, id domain.ID) (*domain.Sale, error) {
	return s.setPaused(ctx, id, false, domain.EventSaleResumed)
}

func (s *Service) setPaused(ctx context.Context, id domain.ID, paused bool, event domain.EventType) (*domain.Sale, error) {
	return s.change(ctx, id, func(tx *ledger.Tx) error {
		if err := checkUnclosed(tx.Sale); err != nil || tx.Sale.Paused == paused {
			return err
		}
		tx.Sale.Paused = paused
		tx.Record(event, nil, nil)
		return nil
	})
}

// End closes a sale now, for good.
func (s *Service) End(ctx context.Context, id domain.ID) (*domain.Sale, error) {
	return s.change(ctx, id, (*ledger.Tx).Close)
}

// Archive ends a sale and hides it from shoppers. Its orders stay.
func (s *Service) Archive(ctx context.Context, id domain.ID) (*domain.Sale, error) {
	return s.change(ctx, id, func(tx *ledger.Tx) error {
		if err := tx.Close(); err != nil || tx.Sale.Archived {
			return err
		}
		tx.Sale.Archived = true
		tx.Record(domain.EventSaleArchived, nil, nil)
		return nil
	})
}

// CloseJob closes the sales that ended a while ago.
func (s *Service) CloseJob() job.Job {
	return job.Job{Name: "close sales", Every: closeEvery, Run: func(ctx context.Context) error {
		ended, err := s.store.Read(ctx).EndedSaleIDs(s.store.Now().Add(-closeDelay))
		if err != nil {
			return err
		}
		return job.Each(ended, func(id domain.ID) error {
			if err := s.closeIfFinished(ctx, id); err != nil {
				return fmt.Errorf("closing sale %s: %w", id, err)
			}
			return nil
		})
	}}
}

func (s *Service) closeIfFinished(ctx context.Context, id domain.ID) error {
	read := s.store.Read(ctx)
	sale, err := read.BareSale(id)
	if err != nil {
		return err
	}
	hasHolds, err := read.HasHeldOrders(id)
	if err != nil || !sale.IsFinished(hasHolds) {
		return err
	}
	_, err = s.change(ctx, id, func(tx *ledger.Tx) error {
		// Staff may have just extended the sale. And any commit since the read above may have made a new hold.
		mayHaveHolds := tx.Sale.Version != sale.Version
		if tx.Sale.EndsAt.Add(closeDelay) > tx.Now || !tx.Sale.IsFinished(mayHaveHolds) {
			return nil
		}
		return tx.Close()
	})
	return err
}

// change runs an edit, and returns the sale as it is afterwards.
func (s *Service) change(ctx context.Context, id domain.ID, apply func(*ledger.Tx) error) (*domain.Sale, error) {
	if err := s.ledger.Edit(ctx, id, ledger.Command{Apply: apply}, nil); err != nil {
		return nil, err
	}
	return s.Get(ctx, id)
}

func checkUnclosed(sale *domain.Sale) error {
	if sale.Closed() {
		return domain.Refuse(domain.InvalidState, "sale_closed", "This sale is closed, and its units have gone back to their variants.")
	}
	return nil
}
