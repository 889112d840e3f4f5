package sale

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"slices"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/cache"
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

// sale lays the rules over their mode's defaults.
func (n *NewSale) sale() (*domain.Sale, error) {
	sale := &domain.Sale{
		ProductID: n.ProductID, Mode: cmp.Or(n.Mode, domain.FirstCome),
		Captcha: true, MaxQuantity: 1, HoldSeconds: defaultHoldSeconds, ShipCountries: []string{},
	}
	switch {
	case sale.Mode == domain.Raffle:
		sale.Captcha, sale.HoldSeconds = false, drawHoldSeconds
	case n.Beacon != "":
		return nil, domain.Invalid("beacon", "is only for the mode draw")
	case sale.Mode == domain.Queue:
		sale.AdmitPerSecond = defaultAdmitPerSecond
	}
	return sale, cmp.Or(
		domain.CheckOneOf("mode", sale.Mode, domain.FirstCome, domain.Queue, domain.Raffle),
		domain.CheckLine("beacon", &n.Beacon, 0, domain.MaxBeaconLength), n.apply(sale),
	)
}

// Create schedules a sale, and takes its units out of the variants' stock.
func (s *Service) Create(ctx context.Context, input NewSale) (*domain.Sale, error) {
	sale, err := input.sale()
	if err != nil {
		return nil, err
	}
	err = s.store.InTx(ctx, func(tx *repository.Tx) error {
		product, err := tx.LockProduct(input.ProductID)
		if domain.CodeOf(err) == domain.NotFound || err == nil && product.Archived {
			return domain.Invalid("product_id", "must name a product that is not archived")
		} else if err != nil {
			return err
		}
		sale.ID, sale.MarkAt = 0, domain.Now()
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
			if tx.Record(domain.EventSaleCreated, nil); sale.Mode != domain.Raffle {
				return nil
			}
			secret := make([]byte, 32)
			rand.Read(secret)
			return tx.InsertDraw(&domain.Draw{SaleID: sale.ID, Secret: hex.EncodeToString(secret), Beacon: input.Beacon, Prizes: []domain.Prize{}})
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
