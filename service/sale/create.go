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
	return sale, n.apply(sale)
}

// Create schedules a sale, and takes its units out of the variants' stock.
func (s *Service) Create(ctx context.Context, input NewSale) (*domain.Sale, error) {
	sale, err := input.sale()
	if err != nil {
		return nil, err
	}
	id, err := repository.Once(ctx, s.store, input.Key, func(tx *repository.Tx) (domain.ID, error) {
		sale.ID = 0 // An earlier try of this transaction may have set it.
		err := s.insert(tx, sale, input)
		return sale.ID, err
	})
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, id)
}

func (s *Service) insert(tx *repository.Tx, sale *domain.Sale, input NewSale) error {
	shop, err := tx.Identity()
	if err != nil {
		return err
	}
	if shop.HeldSince != 0 {
		return domain.ShopOnHold()
	}
	sale.Room.TokensAt = s.store.Now()
	if err := setItems(tx, sale, input.Items); err != nil {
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
