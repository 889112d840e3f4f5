package sale

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/cache"
	"seckill/service/ledger"
)

const defaultHoldSeconds = 900

// Rules are what staff may set on a sale. Those left nil keep their values.
type Rules struct {
	StartsAt      *domain.Time `json:"starts_at"`
	EndsAt        *domain.Time `json:"ends_at"`
	Captcha       *bool        `json:"captcha"`
	MaxQuantity   *int64       `json:"max_quantity"`
	HoldSeconds   *int64       `json:"hold_seconds"`
	ShippingFee   *int64       `json:"shipping_fee"`
	ShipCountries []string     `json:"ship_countries"`
	Items         []ItemRules  `json:"items"`
}

// ItemRules price one variant. Stock can be given only when the sale is made.
type ItemRules struct {
	VariantID domain.ID `json:"variant_id"`
	Stock     *int64    `json:"stock"`
	domain.Price
}

// NewSale describes a sale to create.
type NewSale struct {
	ProductID domain.ID   `json:"product_id"`
	Mode      domain.Mode `json:"mode"`
	Rules
}

// apply sets the rules other than the items, and checks the sale that results.
func (r Rules) apply(sale *domain.Sale) error {
	domain.Patch(&sale.StartsAt, r.StartsAt)
	domain.Patch(&sale.EndsAt, r.EndsAt)
	domain.Patch(&sale.Captcha, r.Captcha)
	domain.Patch(&sale.MaxQuantity, r.MaxQuantity)
	domain.Patch(&sale.HoldSeconds, r.HoldSeconds)
	domain.Patch(&sale.ShippingFee, r.ShippingFee)
	if r.ShipCountries != nil {
		sale.ShipCountries = []string{}
	}
	for i, typed := range r.ShipCountries {
		country, err := domain.NormalCountry(fmt.Sprintf("ship_countries[%d]", i), typed)
		if err != nil {
			return err
		}
		if !slices.Contains(sale.ShipCountries, country) {
			sale.ShipCountries = append(sale.ShipCountries, country)
		}
	}
	switch {
	case sale.StartsAt == 0:
		return domain.Invalid("starts_at", "is required")
	case sale.EndsAt == 0:
		return domain.Invalid("ends_at", "is required")
	case sale.EndsAt <= sale.StartsAt:
		return domain.Invalid("ends_at", "must be after starts_at")
	case sale.Mode != domain.FirstCome:
		return domain.Invalid("mode", "must be %s", domain.FirstCome)
	}
	return cmp.Or(
		domain.CheckRange("max_quantity", sale.MaxQuantity, 1, domain.MaxQuantity),
		domain.CheckRange("hold_seconds", sale.HoldSeconds, 1, domain.MaxHoldSeconds),
		domain.CheckRange("shipping_fee", sale.ShippingFee, 0, domain.MaxPrice),
	)
}

// Create schedules a sale, and takes its units out of the variants' stock.
func (s *Service) Create(ctx context.Context, input NewSale) (*domain.Sale, error) {
	sale := &domain.Sale{
		ProductID: input.ProductID, Mode: cmp.Or(input.Mode, domain.FirstCome),
		Captcha: true, MaxQuantity: 1, HoldSeconds: defaultHoldSeconds, ShipCountries: []string{},
	}
	if err := input.apply(sale); err != nil {
		return nil, err
	}
	err := s.store.InTx(ctx, func(tx *repository.Tx) error {
		product, err := tx.LockProduct(input.ProductID)
		if domain.CodeOf(err) == domain.NotFound || err == nil && product.Archived {
			return domain.Invalid("product_id", "must name a product that is not archived")
		} else if err != nil {
			return err
		}
		sale.ID = 0
		if sale.Items, err = newItems(product, input.Items); err != nil {
			return err
		}
		if err := tx.InsertSale(sale); err != nil {
			return err
		}
		s.changes.Note(tx, cache.Catalog())
		return s.ledger.Within(tx, sale.ID, func(tx *ledger.Tx) error {
			for _, rules := range input.Items {
				if err := tx.Allot(rules.VariantID, *rules.Stock); err != nil {
					return err
				}
			}
			tx.Record(domain.EventSaleCreated, nil)
			return nil
		})
	})
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, sale.ID)
}

func itemField(i int, name string) string { return fmt.Sprintf("items[%d].%s", i, name) }

// newItems checks the items, and returns them without their units.
func newItems(product *domain.Product, rules []ItemRules) (items []*domain.Item, err error) {
	if len(rules) == 0 {
		return nil, domain.Invalid("items", "must list at least one variant")
	}
	for i, r := range rules {
		switch {
		case !slices.ContainsFunc(product.Variants, func(v *domain.Variant) bool { return v.ID == r.VariantID && !v.Archived }):
			return nil, domain.Invalid(itemField(i, "variant_id"), "must name a variant of this product that is not archived")
		case slices.ContainsFunc(items, func(item *domain.Item) bool { return item.VariantID == r.VariantID }):
			return nil, domain.Invalid(itemField(i, "variant_id"), "is listed twice")
		case r.Stock == nil:
			return nil, domain.Invalid(itemField(i, "stock"), "is required")
		}
		price, err := r.Amount(itemField(i, ""))
		if err := cmp.Or(err, domain.CheckRange(itemField(i, "stock"), *r.Stock, 0, domain.MaxStock)); err != nil {
			return nil, err
		}
		items = append(items, &domain.Item{VariantID: r.VariantID, Price: price})
	}
	return items, nil
}

// Edit changes a sale's window, rules and prices. Orders keep the price at which
// they were made.
func (s *Service) Edit(ctx context.Context, id domain.ID, rules Rules) (*domain.Sale, error) {
	return s.change(ctx, id, func(tx *ledger.Tx) error {
		if err := cmp.Or(checkUnclosed(tx.Sale), rules.apply(tx.Sale)); err != nil {
			return err
		}
		for i, r := range rules.Items {
			item, err := tx.Sale.Item(r.VariantID)
			if err != nil {
				return domain.Invalid(itemField(i, "variant_id"), "must name a variant in this sale")
			}
			if r.Stock != nil {
				return domain.Invalid(itemField(i, "stock"), "cannot be set, as that would undo purchases: post a delta to stock-adjustments")
			}
			if item.Price, err = r.Amount(itemField(i, "")); err != nil {
				return err
			}
		}
		tx.Record(domain.EventSaleEdited, nil)
		return tx.UpdateSale(tx.Sale)
	})
}
