package catalog

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"seckill/domain"
	"seckill/repository"
)

// NewVariant describes a variant to create.
type NewVariant struct {
	SKU     string         `json:"sku"`
	Name    string         `json:"name"`
	Stock   int64          `json:"stock"`
	Options domain.Options `json:"options"`
	Picture string         `json:"picture"`
	domain.Price
}

// VariantEdit holds the fields to change. An empty SKU removes the SKU.
type VariantEdit struct {
	SKU      *string        `json:"sku"`
	Name     *string        `json:"name"`
	Archived *bool          `json:"archived"`
	Options  domain.Options `json:"options"`
	Picture  *string        `json:"picture"`
	domain.Price
	// Expected holds values as the editor read them. The edit is refused if they have changed since.
	Expected *VariantEdit `json:"expected"`
}

func (e VariantEdit) checkExpected(v *domain.Variant) error {
	if e.Expected == nil {
		return nil
	}
	return domain.Conflicts{
		"sku":      domain.Conflict(*cmp.Or(v.SKU, new("")), e.Expected.SKU, e.SKU),
		"name":     domain.Conflict(v.Name, e.Expected.Name, e.Name),
		"archived": domain.Conflict(v.Archived, e.Expected.Archived, e.Archived),
		"options":  domain.ListConflict(v.Options, e.Expected.Options, e.Options),
		"picture":  domain.Conflict(v.Picture, e.Expected.Picture, e.Picture),
		"price":    domain.Conflict(v.Price, e.Expected.Stated(), e.Stated()),
	}.Check()
}

// AddVariant adds a variant to a product.
func (s *Service) AddVariant(ctx context.Context, productID domain.ID, input NewVariant, key domain.RequestKey) (*domain.Variant, error) {
	id, err := repository.Once(ctx, s.store, key, func(tx *repository.Tx) (id domain.ID, err error) {
		_, err = s.changeIn(tx, productID, func(tx *repository.Tx, product *domain.Product) error {
			if len(product.Variants) >= domain.MaxVariants {
				return domain.TooManyVariants()
			}
			variant, err := s.insertVariant(tx, product, "", input)
			if err == nil {
				id = variant.ID
			}
			return err
		})
		return id, err
	})
	if err != nil {
		return nil, err
	}
	return s.store.Read(ctx).Variant(id)
}

// EditVariant changes all but a variant's stock.
func (s *Service) EditVariant(ctx context.Context, id domain.ID, edit VariantEdit) (*domain.Variant, error) {
	variant, err := s.store.Read(ctx).Variant(id)
	if err != nil {
		return nil, err
	}
	_, err = s.change(ctx, variant.ProductID, func(tx *repository.Tx, product *domain.Product) error {
		if variant, err = tx.Variant(id); err != nil {
			return err
		}
		if err := edit.checkExpected(variant); err != nil {
			return err
		}
		variant.SKU = cmp.Or(edit.SKU, variant.SKU)
		if err := setOptions(variant, "options", edit.Options); err != nil {
			return err
		}
		domain.Patch(&variant.Name, edit.Name)
		domain.Patch(&variant.Picture, edit.Picture)
		if edit.Given() {
			if variant.Price, err = edit.Amount(""); err != nil {
				return err
			}
		}
		domain.Patch(&variant.Archived, edit.Archived)
		return saveVariant(tx, product, "", variant, tx.UpdateVariant)
	})
	return variant, err
}

// insertVariant adds a variant to a product. In a refusal, the prefix goes before the name of the field.
func (s *Service) insertVariant(tx *repository.Tx, product *domain.Product, prefix string, input NewVariant) (*domain.Variant, error) {
	price, err := input.Amount(prefix)
	if err != nil {
		return nil, err
	}
	if err := domain.CheckRange(prefix+"stock", input.Stock, 0, domain.MaxStock); err != nil {
		return nil, err
	}
	variant := &domain.Variant{
		ID:        s.store.NewID(),
		ProductID: product.ID,
		SKU:       &input.SKU,
		Name:      input.Name,
		Price:     price,
		Stock:     input.Stock,
		Picture:   input.Picture,
	}
	if err := setOptions(variant, prefix+"options", input.Options); err != nil {
		return nil, err
	}
	product.Variants = append(product.Variants, variant)
	return variant, saveVariant(tx, product, prefix, variant, func(v *domain.Variant) error { return tx.InsertVariants(v) })
}

func saveVariant(tx *repository.Tx, product *domain.Product, prefix string, v *domain.Variant, save func(*domain.Variant) error) error {
	if err := checkAmongVariants(product, prefix, v); err != nil {
		return err
	}
	v.Name = cmp.Or(strings.TrimSpace(v.Name), v.Options.Label())
	sku := *cmp.Or(v.SKU, new(""))
	if err := domain.CheckLine(prefix+"sku", &sku, 0, domain.MaxSKULength); err != nil {
		return err
	}
	if err := domain.CheckLine(prefix+"name", &v.Name, 0, domain.MaxTitleLength); err != nil {
		return err
	}
	v.SKU = &sku
	if sku == "" {
		v.SKU = nil
	}
	err := save(v)
	if !errors.Is(err, repository.ErrDuplicate) {
		return err
	}
	owner, err := tx.ProductBySKU(sku)
	if err != nil {
		return err
	}
	return owner.RefuseSKU(prefix+"sku", sku)
}
