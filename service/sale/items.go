package sale

import (
	"context"
	"fmt"
	"slices"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ledger"
)

func itemField(i int, name string) string { return fmt.Sprintf("items[%d].%s", i, name) }

// newItems checks the items of a new sale, and returns them without their units.
func newItems(product *domain.Product, rules []ItemRules) (items []*domain.Item, err error) {
	if len(rules) == 0 {
		return nil, domain.Invalid("items", "no_items", "must list at least one variant")
	}
	for i, r := range rules {
		if slices.ContainsFunc(items, func(item *domain.Item) bool { return item.VariantID == r.VariantID }) {
			return nil, domain.Invalid(itemField(i, "variant_id"), "listed_twice", "is listed twice")
		}
		item, err := r.item(product, itemField(i, ""))
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

// item checks a new item, and returns it without its units. In a refusal, the prefix goes before the name of the field.
func (r ItemRules) item(product *domain.Product, prefix string) (*domain.Item, error) {
	if !slices.ContainsFunc(product.Variants, func(v *domain.Variant) bool { return v.ID == r.VariantID && !v.Archived }) {
		return nil, domain.Invalid(prefix+"variant_id", "unusable_variant", "must name a variant of this product that is not archived")
	}
	if r.Stock == nil {
		return nil, domain.Invalid(prefix+"stock", "required", "is required")
	}
	price, err := r.Amount(prefix)
	if err != nil {
		return nil, err
	}
	return &domain.Item{VariantID: r.VariantID, Price: price}, domain.CheckRange(prefix+"stock", *r.Stock, 0, domain.MaxStock)
}

// AddItem puts one more of the product's variants in a sale, and takes its units out of the variant's stock.
func (s *Service) AddItem(ctx context.Context, id domain.ID, rules ItemRules, key domain.RequestKey) (*domain.Sale, error) {
	sale, err := s.store.Read(ctx).BareSale(id)
	if err != nil {
		return nil, err
	}
	_, err = repository.Once(ctx, s.store, key, func(tx *repository.Tx) (domain.ID, error) {
		product, err := tx.LockProduct(sale.ProductID)
		if err != nil {
			return 0, err
		}
		if err := s.insertItem(tx, id, product, rules); err != nil {
			return 0, err
		}
		// The ledger reads the sale with its new, empty item. Its commit moves the version, so each lane reads it too.
		return rules.VariantID, s.ledger.Within(tx, id, ledger.Command{Apply: func(tx *ledger.Tx) error {
			tx.Record(domain.EventSaleEdited, nil, nil)
			return tx.Allot(rules.VariantID, *rules.Stock)
		}})
	})
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, id)
}

func (s *Service) insertItem(tx *repository.Tx, id domain.ID, product *domain.Product, rules ItemRules) error {
	sale, err := tx.LockSale(id)
	if err != nil {
		return err
	}
	if err := checkUnclosed(sale); err != nil {
		return err
	}
	if sale.EntriesClosed {
		return domain.Refuse(domain.InvalidState, "draw_items_fixed", "A draw cannot gain a variant once its entries have closed.")
	}
	item, err := rules.item(product, "")
	if err != nil {
		return err
	}
	if _, err := sale.Item(item.VariantID); err == nil {
		return domain.Invalid("variant_id", "variant_in_sale", "is in this sale already")
	}
	if err := s.checkPayable(sale, item, "price"); err != nil {
		return err
	}
	item.SaleID = id
	return tx.InsertItem(item)
}
