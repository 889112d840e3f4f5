package sale

import (
	"cmp"
	"context"
	"reflect"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ledger"
)

// Edit holds the rules to change.
type Edit struct {
	Rules
	// Expected holds values as the editor read them. The edit is refused if they have changed since.
	Expected *Rules `json:"expected"`
}

// Edit changes a sale's window, rules and prices. Orders keep the price at which they were made.
func (s *Service) Edit(ctx context.Context, id domain.ID, edit Edit) (*domain.Sale, error) {
	command := ledger.Command{Apply: func(tx *ledger.Tx) error {
		if err := s.applyEdit(tx, edit); err != nil {
			return err
		}
		tx.Record(domain.EventSaleEdited, nil, nil)
		return nil
	}}
	if err := s.ledger.Edit(ctx, id, command, func(tx *repository.Tx) error { return edit.checkMaxOrders(tx, id) }); err != nil {
		return nil, err
	}
	return s.Get(ctx, id)
}

func (s *Service) applyEdit(tx *ledger.Tx, edit Edit) error {
	sale := tx.Sale
	// People still come to a closed sale's page, so it can have a notice.
	if reflect.DeepEqual(edit.Rules, Rules{Notice: edit.Notice}) && edit.Notice != nil {
		return cmp.Or(edit.checkExpected(sale), sale.SetNotice(*edit.Notice))
	}
	if err := cmp.Or(checkUnclosed(sale), edit.checkExpected(sale), edit.checkPublishing(sale, tx.Now)); err != nil {
		return err
	}
	if err := cmp.Or(edit.apply(sale), edit.applyLead(sale), edit.applyPrices(sale)); err != nil {
		return err
	}
	return s.applyMethods(edit.Rules, sale)
}

// checkMaxOrders keeps max_orders as it is once a sale has an order, since the unique index on orders depends on it.
func (e Edit) checkMaxOrders(tx *repository.Tx, id domain.ID) error {
	if e.MaxOrders == nil {
		return nil
	}
	sale, err := tx.LockSale(id)
	if err != nil || sale.MaxOrders == *e.MaxOrders {
		return err
	}
	hasOrders, err := tx.HasOrders(id)
	if hasOrders {
		return domain.Invalid("max_orders", "max_orders_fixed", "cannot change once the sale has an order")
	}
	return err
}
