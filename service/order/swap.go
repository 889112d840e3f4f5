package order

import (
	"cmp"
	"context"

	"seckill/domain"
	"seckill/service/ledger"
)

// Swap changes an order to another variant in its sale. Swapping to the variant that it has changes nothing.
func (s *Service) Swap(ctx context.Context, actor domain.Actor, id domain.OrderID, variant domain.ID) (*domain.OrderView, error) {
	if variant == 0 {
		return nil, domain.Invalid("variant_id", "required", "is required")
	}
	if _, err := s.Get(ctx, actor, id); err != nil {
		return nil, err
	}
	sale, err := s.store.Read(ctx).Sale(id.Sale()) // The ledger's copy of the sale has no names.
	if err != nil {
		return nil, err
	}
	item, err := sale.Item(variant)
	if err != nil {
		return nil, err
	}
	var order *domain.OrderView
	command := ledger.Command{Needs: ledger.Needs{Orders: []domain.OrderID{id}}, Apply: func(tx *ledger.Tx) (err error) {
		order, err = tx.Order(actor, id)
		if err != nil {
			return err
		}
		return tx.Swap(order, variant, item.Name, *cmp.Or(item.SKU, new("")))
	}}
	err = s.ledger.Edit(ctx, sale.ID, command, nil)
	return order, err
}
