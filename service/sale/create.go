package sale

import (
	"cmp"
	"context"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ledger"
)

// NewSale describes a sale to create.
type NewSale struct {
	Mode domain.Mode `json:"mode"`
	// Beacon names a public random value that a draw will mix in.
	Beacon string `json:"beacon"`
	Rules
	Key domain.RequestKey `json:"-"`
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
	sale := &domain.Sale{Rules: rules}
	if err := n.apply(sale); err != nil {
		return nil, err
	}
	switch {
	case len(n.Items) == 0:
		return nil, domain.Invalid("items", "no_items", "must list at least one variant")
	case len(n.Items) > domain.MaxSaleItems:
		return nil, domain.Invalid("items", "list_too_long", "must list at most {most}", domain.MaxSaleItems)
	}
	return sale, nil
}

// Create schedules a sale, and takes its units out of the variants' stock.
func (s *Service) Create(ctx context.Context, input NewSale) (*domain.Sale, error) {
	sale, err := input.sale()
	if err != nil {
		return nil, err
	}
	id, err := repository.Once(ctx, s.store, input.Key, func(tx *repository.Tx) (domain.ID, error) {
		sale.ID = 0 // An earlier try of this transaction may have set it.
		usable, err := lockVariants(tx, input.Items...)
		if err != nil {
			return 0, err
		}
		err = s.insert(tx, sale, input, usable)
		return sale.ID, err
	})
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, id)
}

func (s *Service) insert(tx *repository.Tx, sale *domain.Sale, input NewSale, usable variantsByID) error {
	shop, err := tx.Identity()
	if err != nil {
		return err
	}
	if shop.HeldSince != 0 {
		return domain.ShopOnHold()
	}
	sale.Room.TokensAt = s.store.Now()
	if err := setItems(sale, input.Items, usable); err != nil {
		return err
	}
	if err := input.applyLead(sale); err != nil {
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
}
