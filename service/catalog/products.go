// Package catalog keeps the products, their variants and their pictures.
package catalog

import (
	"cmp"
	"context"
	"fmt"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/cache"
)

const (
	maxTitleLength       = 255
	maxDescriptionLength = 50_000
	maxVariants          = 500
)

// Service edits the catalog.
type Service struct {
	store   *repository.Store
	changes *cache.Changes
}

// New returns the service.
func New(store *repository.Store, changes *cache.Changes) *Service { return &Service{store, changes} }

// ProductEdit holds the fields to change. Those left nil stay as they are.
type ProductEdit struct {
	Title       *string `json:"title"`
	Description *string `json:"description"`
	Archived    *bool   `json:"archived"`
}

// NewProduct describes a product to create.
type NewProduct struct {
	Title       string       `json:"title"`
	Description string       `json:"description"`
	Variants    []NewVariant `json:"variants"`
}

func checkProduct(p *domain.Product) error {
	return cmp.Or(
		domain.CheckLine("title", &p.Title, 1, maxTitleLength),
		domain.CheckText("description", &p.Description, 0, maxDescriptionLength),
	)
}

// Create adds a product with its variants.
func (s *Service) Create(ctx context.Context, input NewProduct) (*domain.Product, error) {
	product := &domain.Product{ID: s.store.NewID(), Title: input.Title, Description: input.Description, Pictures: []string{}, CreatedAt: domain.Now()}
	if err := checkProduct(product); err != nil {
		return nil, err
	}
	if n := len(input.Variants); n < 1 || n > maxVariants {
		return nil, domain.Invalid("variants", "must list from 1 to %d variants, not %d", maxVariants, n)
	}
	err := s.store.InTx(ctx, func(tx *repository.Tx) error {
		product.Variants = nil
		if err := tx.InsertProduct(product); err != nil {
			return err
		}
		for i, variant := range input.Variants {
			if _, err := s.insertVariant(tx, product, fmt.Sprintf("variants[%d].", i), variant); err != nil {
				return err
			}
		}
		return nil
	})
	return product, err
}

// Get returns a product with its variants.
func (s *Service) Get(ctx context.Context, id domain.ID) (*domain.Product, error) {
	return s.store.Read(ctx).Product(id)
}

// List returns one page of the archived products, or of the others.
func (s *Service) List(ctx context.Context, archived bool, page domain.Page) ([]*domain.Product, error) {
	return s.store.Read(ctx).Products(archived, page)
}

// Edit changes a product. It cannot be archived while a sale holds its units.
func (s *Service) Edit(ctx context.Context, id domain.ID, edit ProductEdit) (*domain.Product, error) {
	return s.change(ctx, id, func(tx *repository.Tx, product *domain.Product) error {
		domain.Patch(&product.Title, edit.Title)
		domain.Patch(&product.Description, edit.Description)
		domain.Patch(&product.Archived, edit.Archived)
		if err := checkProduct(product); err != nil || !product.Archived {
			return err
		}
		sales, err := tx.UnclosedSaleIDs(id)
		if len(sales) > 0 {
			return domain.Refuse(domain.InvalidState, "This product is in sale %s. End that sale first.", sales[0])
		}
		return err
	})
}

// change runs work on a locked product, saves it and outdates the cached copies.
func (s *Service) change(ctx context.Context, id domain.ID, work func(*repository.Tx, *domain.Product) error) (product *domain.Product, err error) {
	err = s.store.InTx(ctx, func(tx *repository.Tx) error {
		if product, err = tx.LockProduct(id); err != nil {
			return err
		}
		if err := work(tx, product); err != nil {
			return err
		}
		s.changes.Note(tx, cache.Catalog())
		return tx.UpdateProduct(product)
	})
	return product, err
}
