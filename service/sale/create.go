package sale

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ledger"
)

// NewSale describes a sale to create.
type NewSale struct {
	ProductID domain.ID   `json:"product_id"`
	Mode      domain.Mode `json:"mode"`
	// Beacon names a public random value that a draw will mix in.
	Beacon string `json:"beacon"`
	Rules
}

// sale builds the sale from its mode's defaults and the given rules.
func (n *NewSale) sale() (*domain.Sale, error) {
	rules, err := cmp.Or(n.Mode, domain.ModeFirstCome).Defaults()
	if err != nil {
		return nil, err
	}
	if n.Beacon != "" && rules.Mode != domain.ModeDraw {
		return nil, domain.Invalid("beacon", "only_for_draw", "is only for the mode draw")
	}
	if err := domain.CheckLine("beacon", &n.Beacon, 0, domain.MaxBeaconLength); err != nil {
		return nil, err
	}
	sale := &domain.Sale{ProductID: n.ProductID, Rules: rules}
	return sale, n.apply(sale)
}

// Create schedules a sale, and takes its units out of the variants' stock.
func (s *Service) Create(ctx context.Context, input NewSale) (*domain.Sale, error) {
	sale, err := input.sale()
	if err != nil {
		return nil, err
	}
	err = s.store.InTx(ctx, func(tx *repository.Tx) error {
		product, err := lockProductForSale(tx, input.ProductID)
		if err != nil {
			return err
		}
		sale.ID = 0 // An earlier try of this transaction may have set it.
		sale.Room.TokensAt = s.store.Now()
		if sale.Items, err = newItems(product, input.Items); err != nil {
			return err
		}
		if err := s.applyMethods(input.Rules, sale); err != nil {
			return err
		}
		if err := tx.InsertSale(sale); err != nil {
			return err
		}
		if sale.Mode == domain.ModeDraw {
			if err := tx.InsertDraw(domain.NewDraw(sale.ID, input.Beacon)); err != nil {
				return err
			}
		}
		return s.ledger.Within(tx, sale.ID, ledger.Command{Apply: func(tx *ledger.Tx) error {
			for _, rules := range input.Items {
				if err := tx.Allot(rules.VariantID, *rules.Stock); err != nil {
					return err
				}
			}
			tx.Record(domain.EventSaleCreated, nil, nil)
			return nil
		}})
	})
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, sale.ID)
}

func lockProductForSale(tx *repository.Tx, id domain.ID) (*domain.Product, error) {
	shop, err := tx.Identity()
	if err != nil {
		return nil, err
	}
	if shop.HeldSince != 0 {
		return nil, domain.ShopOnHold()
	}
	product, err := tx.LockProduct(id)
	if domain.CodeOf(err) == domain.NotFound || err == nil && product.Archived {
		return nil, domain.Invalid("product_id", "unusable_product", "must name a product that is not archived")
	}
	return product, err
}

func itemField(i int, name string) string { return fmt.Sprintf("items[%d].%s", i, name) }

// newItems checks the items, and returns them without their units.
func newItems(product *domain.Product, rules []ItemRules) (items []*domain.Item, err error) {
	if len(rules) == 0 {
		return nil, domain.Invalid("items", "no_items", "must list at least one variant")
	}
	for i, r := range rules {
		switch {
		case !slices.ContainsFunc(product.Variants, func(v *domain.Variant) bool { return v.ID == r.VariantID && !v.Archived }):
			return nil, domain.Invalid(itemField(i, "variant_id"), "unusable_variant",
				"must name a variant of this product that is not archived")
		case slices.ContainsFunc(items, func(item *domain.Item) bool { return item.VariantID == r.VariantID }):
			return nil, domain.Invalid(itemField(i, "variant_id"), "listed_twice", "is listed twice")
		case r.Stock == nil:
			return nil, domain.Invalid(itemField(i, "stock"), "required", "is required")
		}
		price, err := r.Amount(itemField(i, ""))
		if err != nil {
			return nil, err
		}
		if err := domain.CheckRange(itemField(i, "stock"), *r.Stock, 0, domain.MaxStock); err != nil {
			return nil, err
		}
		items = append(items, &domain.Item{VariantID: r.VariantID, Price: price})
	}
	return items, nil
}
