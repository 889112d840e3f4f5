package sale

import (
	"context"
	"fmt"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ledger"
)

type variantsByID = map[domain.ID]*domain.Variant

func itemField(i int, name string) string { return fmt.Sprintf("items[%d].%s", i, name) }

// setItems checks the items of a new sale, and gives it them without their units. The first one's product leads.
func setItems(sale *domain.Sale, rules []ItemRules, usable variantsByID) error {
	sale.Items = nil
	for i, r := range rules {
		item, err := r.item(usable, itemField(i, ""))
		if err != nil {
			return err
		}
		if _, err := sale.Item(item.VariantID); err == nil {
			return domain.Invalid(itemField(i, "variant_id"), "listed_twice", "is listed twice")
		}
		sale.PutItem(item)
	}
	sale.ProductID = usable[rules[0].VariantID].ProductID
	return checkSize(sale, "items")
}

func checkSize(sale *domain.Sale, field string) error {
	if len(sale.Items) > domain.MaxSaleItems || len(sale.ProductIDs()) > domain.MaxSaleProducts {
		return domain.Invalid(field, "sale_too_large", "would give the sale more than {products} products or {items} variants",
			domain.MaxSaleProducts, domain.MaxSaleItems)
	}
	return nil
}

// lockVariants locks the products of some items, and returns those of their variants that may go on sale.
func lockVariants(tx *repository.Tx, rules ...ItemRules) (variantsByID, error) {
	ids := make([]domain.ID, len(rules))
	for i, r := range rules {
		ids[i] = r.VariantID
	}
	products, err := tx.LockProductsOf(ids)
	return usableVariants(products), err
}

func usableVariants(products []*domain.Product) variantsByID {
	usable := variantsByID{}
	for _, product := range products {
		for _, variant := range product.Variants {
			if !product.Archived && !variant.Archived {
				usable[variant.ID] = variant
			}
		}
	}
	return usable
}

// item checks a new item, and returns it without its units. In a refusal, the prefix goes before the name of the field.
func (r ItemRules) item(usable variantsByID, prefix string) (*domain.Item, error) {
	variant := usable[r.VariantID]
	if variant == nil {
		return nil, domain.Invalid(prefix+"variant_id", "unusable_variant", "must name a variant that is not archived, nor of an archived product")
	}
	if r.Stock == nil {
		return nil, domain.Invalid(prefix+"stock", "required", "is required")
	}
	price, err := r.Amount(prefix)
	if err != nil {
		return nil, err
	}
	item := &domain.Item{VariantID: variant.ID, ProductID: variant.ProductID, Price: price}
	return item, domain.CheckRange(prefix+"stock", *r.Stock, 0, domain.MaxStock)
}

// AddItem puts one more variant in a sale, and takes its units out of the variant's stock.
func (s *Service) AddItem(ctx context.Context, id domain.ID, rules ItemRules, key domain.RequestKey) (*domain.Sale, error) {
	_, err := repository.Once(ctx, s.store, key, func(tx *repository.Tx) (domain.ID, error) {
		if err := s.insertItem(tx, id, rules); err != nil {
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

func (s *Service) insertItem(tx *repository.Tx, id domain.ID, rules ItemRules) error {
	usable, err := lockVariants(tx, rules)
	if err != nil {
		return err
	}
	sale, err := tx.LockSale(id)
	if err != nil {
		return err
	}
	if err := checkUnclosed(sale); err != nil {
		return err
	}
	if sale.Rehearsal { // Its products are deleted with it.
		return domain.Refuse(domain.InvalidState, "sale_is_rehearsal", "This sale is a rehearsal, so it takes no real product.")
	}
	if sale.EntriesClosed {
		return domain.Refuse(domain.InvalidState, "draw_items_fixed", "A draw cannot gain a variant once its entries have closed.")
	}
	item, err := rules.item(usable, "")
	if err != nil {
		return err
	}
	if _, err := sale.Item(item.VariantID); err == nil {
		return domain.Invalid("variant_id", "variant_in_sale", "is in this sale already")
	}
	if err := s.checkPayable(sale, item, "price"); err != nil {
		return err
	}
	sale.PutItem(item)
	if err := checkSize(sale, "variant_id"); err != nil {
		return err
	}
	return tx.InsertItems(sale, item)
}
