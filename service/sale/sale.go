// Package sale lets staff schedule sales and steer them while they run. Every
// change goes through the ledger, so none can lose a purchase made beside it.
package sale

import (
	"context"
	"errors"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/cache"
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
	store   *repository.Store
	ledger  *ledger.Ledger
	changes *cache.Changes
}

// New returns the service.
func New(store *repository.Store, books *ledger.Ledger, changes *cache.Changes) *Service {
	return &Service{store, books, changes}
}

// Get returns a sale with its exact stock.
func (s *Service) Get(ctx context.Context, id domain.ID) (*domain.Sale, error) {
	return s.store.Read(ctx).Sale(id)
}

// List returns one page of the archived sales, or of the others.
func (s *Service) List(ctx context.Context, archived bool, page domain.Page) ([]*domain.Sale, error) {
	return s.store.Read(ctx).Sales(archived, page)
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
		tx.Record(event, nil)
		return tx.UpdateSale(tx.Sale)
	})
}

// End closes a sale now, for good.
func (s *Service) End(ctx context.Context, id domain.ID) (*domain.Sale, error) {
	return s.change(ctx, id, (*ledger.Tx).Close)
}

// Archive ends a sale and withdraws it from show. Its orders stay.
func (s *Service) Archive(ctx context.Context, id domain.ID) (*domain.Sale, error) {
	return s.change(ctx, id, func(tx *ledger.Tx) error {
		if err := tx.Close(); err != nil || tx.Sale.Archived {
			return err
		}
		tx.Sale.Archived = true
		tx.Record(domain.EventSaleArchived, nil)
		return tx.UpdateSale(tx.Sale)
	})
}

// CloseJob closes the sales that ended a while ago.
func (s *Service) CloseJob() job.Job {
	return job.Job{Name: "close sales", Every: closeEvery, Run: func(ctx context.Context) error {
		endedBy := domain.Now().Add(-closeDelay)
		due, err := s.store.Read(ctx).SaleIDsToClose(endedBy)
		for _, id := range due {
			_, closeErr := s.change(ctx, id, func(tx *ledger.Tx) error {
				if tx.Sale.EndsAt > endedBy {
					return nil // Staff have just extended it.
				}
				return tx.Close()
			})
			err = errors.Join(err, closeErr)
		}
		return err
	}}
}

// change runs work on a locked sale, and outdates the cached copies.
func (s *Service) change(ctx context.Context, id domain.ID, work func(*ledger.Tx) error) (*domain.Sale, error) {
	err := s.ledger.Write(ctx, id, func(tx *ledger.Tx) error {
		s.changes.Note(tx.Tx, cache.Catalog())
		return work(tx)
	})
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, id)
}

func checkUnclosed(sale *domain.Sale) error {
	if sale.Closed() {
		return domain.Refuse(domain.InvalidState, "This sale is closed, and its units have gone back to their variants.")
	}
	return nil
}
