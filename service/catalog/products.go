// Package catalog keeps the products, their variants and pictures, and the shop's brand.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/cache"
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
	// Pictures replaces the list. Each is one that the product has already, or an https address.
	Pictures []string `json:"pictures"`
	// VariantOptions replaces the options of the variants that it lists.
	VariantOptions []VariantOptions `json:"variant_options"`
	// Expected holds values as the editor read them. The edit is refused if they have changed since.
	Expected *ProductEdit `json:"expected"`
}

func (e ProductEdit) checkExpected(p *domain.Product) error {
	if e.Expected == nil {
		return nil
	}
	return domain.Conflicts{
		"title":       domain.Conflict(p.Title, e.Expected.Title, e.Title),
		"description": domain.Conflict(p.Description, e.Expected.Description, e.Description),
		"archived":    domain.Conflict(p.Archived, e.Expected.Archived, e.Archived),
		"pictures":    domain.ListConflict(p.Pictures, e.Expected.Pictures, e.Pictures),

		"variant_options": optionsConflict(p, e.Expected.VariantOptions, e.VariantOptions),
	}.Check()
}

// NewProduct describes a product to create.
type NewProduct struct {
	Title       string            `json:"title"`
	Description string            `json:"description"`
	Variants    []NewVariant      `json:"variants"`
	Key         domain.RequestKey `json:"-"`
}

func checkProduct(p *domain.Product) error {
	if err := domain.CheckLine("title", &p.Title, 1, domain.MaxTitleLength); err != nil {
		return err
	}
	return domain.CheckText("description", &p.Description, 0, domain.MaxDescriptionLength)
}

// Create adds a product with its variants.
func (s *Service) Create(ctx context.Context, input NewProduct) (*domain.Product, error) {
	product := &domain.Product{
		ID:          s.store.NewID(),
		Title:       input.Title,
		Description: input.Description,
		Pictures:    []string{},
		CreatedAt:   s.store.Now(),
	}
	if err := checkProduct(product); err != nil {
		return nil, err
	}
	if n := len(input.Variants); n < 1 || n > domain.MaxVariants {
		return nil, domain.Invalid("variants", "wrong_number_of_variants",
			"must list from 1 to {most} variants, not {given}", domain.MaxVariants, n)
	}
	id, err := repository.Once(ctx, s.store, input.Key, func(tx *repository.Tx) (domain.ID, error) {
		product.Variants = nil
		if err := insertWithHandle(tx, product); err != nil {
			return 0, err
		}
		for i, variant := range input.Variants {
			if _, err := s.insertVariant(tx, product, fmt.Sprintf("variants[%d].", i), variant); err != nil {
				return 0, err
			}
		}
		return product.ID, nil
	})
	if err != nil || id == product.ID {
		return product, err
	}
	return s.Get(ctx, id)
}

// insertWithHandle gives a product a handle made from its title, and tries the next if another writer was quicker.
func insertWithHandle(tx *repository.Tx, product *domain.Product) error {
	const attempts = 100
	wanted, taken := domain.HandleOf(product.Title), domain.Handles{}
	like, err := tx.HandlesLike(wanted)
	if err != nil {
		return err
	}
	for _, handle := range like {
		taken.Add(handle)
	}
	for range attempts {
		product.Handle = taken.Take(wanted)
		err := tx.InsertProducts(product)
		if !errors.Is(err, repository.ErrDuplicate) {
			return err
		}
	}
	return domain.Busy()
}

// Get returns a product with its variants.
func (s *Service) Get(ctx context.Context, id domain.ID) (*domain.Product, error) {
	return s.store.Read(ctx).Product(id)
}

// List returns one page of the archived products, or of the others.
func (s *Service) List(ctx context.Context, archived bool, search string, page domain.Page) ([]*domain.Product, error) {
	return s.store.Read(ctx).Products(archived, strings.TrimSpace(search), page)
}

// Edit changes a product. It cannot be archived while a sale holds its units.
func (s *Service) Edit(ctx context.Context, id domain.ID, edit ProductEdit) (*domain.Product, error) {
	return s.change(ctx, id, func(tx *repository.Tx, product *domain.Product) error {
		if err := edit.checkExpected(product); err != nil {
			return err
		}
		domain.Patch(&product.Title, edit.Title)
		domain.Patch(&product.Description, edit.Description)
		domain.Patch(&product.Archived, edit.Archived)
		if err := checkProduct(product); err != nil {
			return err
		}
		if err := setAllOptions(tx, product, edit.VariantOptions); err != nil {
			return err
		}
		if err := setPictures(product, edit.Pictures); err != nil {
			return err
		}
		if !product.Archived {
			return nil
		}
		sales, err := tx.UnclosedSaleIDs(id)
		if len(sales) > 0 {
			return domain.Refuse(domain.InvalidState, "product_in_sale", "This product is in sale {sale_id}. End that sale first.", sales[0])
		}
		return err
	})
}

func setPictures(product *domain.Product, addresses []string) error {
	if len(addresses) > domain.MaxPictures {
		return domain.Invalid("pictures", "list_too_long", "must list at most {most}", domain.MaxPictures)
	}
	for i, address := range addresses {
		if !slices.Contains(product.Pictures, address) && !domain.IsOutsidePicture(address) {
			return domain.Invalid(fmt.Sprintf("pictures[%d]", i), "unknown_picture",
				"must be one of the product's pictures, or an https address")
		}
	}
	if addresses != nil {
		product.Pictures = addresses
	}
	return nil
}

// change is changeIn, in a transaction of its own.
func (s *Service) change(
	ctx context.Context, id domain.ID, work func(*repository.Tx, *domain.Product) error,
) (product *domain.Product, err error) {
	err = s.store.InTx(ctx, func(tx *repository.Tx) error {
		product, err = s.changeIn(tx, id, work)
		return err
	})
	return product, err
}

// changeIn runs work on a locked product, saves it, deletes the pictures that it leaves unused, and invalidates the
// cached copies.
func (s *Service) changeIn(tx *repository.Tx, id domain.ID, work func(*repository.Tx, *domain.Product) error) (*domain.Product, error) {
	product, err := tx.LockProduct(id)
	if err != nil {
		return nil, err
	}
	if err := tx.RememberGoods(id); err != nil {
		return nil, err
	}
	had := slices.Clone(product.Pictures)
	if err := work(tx, product); err != nil {
		return nil, err
	}
	if err := tx.UpdateProduct(product); err != nil {
		return nil, err
	}
	if err := dropLostPictures(tx, product); err != nil {
		return nil, err
	}
	if err := s.invalidate(tx, id, !slices.Equal(had, product.Pictures)); err != nil {
		return nil, err
	}
	return product, deleteUnused(tx, without(had, product.Pictures)...)
}

// invalidate marks as stale the cached copies that show a product, and no others.
func (s *Service) invalidate(tx *repository.Tx, product domain.ID, picturesChanged bool) error {
	sales, err := tx.SaleIDsOf(product)
	var subjects []domain.Subject
	for _, sale := range sales {
		subjects = append(subjects, cache.Sale(sale))
	}
	if len(sales) > 0 {
		subjects = append(subjects, cache.Lists())
	}
	if picturesChanged {
		subjects = append(subjects, cache.Pictures())
	}
	s.changes.Note(tx, subjects...)
	return err
}
