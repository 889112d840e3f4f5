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
	if err := s.ledger.Edit(ctx, id, command, func(tx *repository.Tx) error { return edit.checkStored(tx, id) }); err != nil {
		return nil, err
	}
	return s.Get(ctx, id)
}

func (s *Service) applyEdit(tx *ledger.Tx, edit Edit) error {
	sale := tx.Sale
	if err := cmp.Or(edit.checkEditable(sale), edit.checkExpected(sale), edit.checkPublishing(sale, tx.Now)); err != nil {
		return err
	}
	if err := cmp.Or(edit.apply(sale), edit.applyLead(sale), edit.applyPrices(sale)); err != nil {
		return err
	}
	return s.applyMethods(edit.Rules, sale)
}

// checkEditable lets a closed sale change nothing but its notice, as people still come to its page.
func (e Edit) checkEditable(sale *domain.Sale) error {
	if e.Notice != nil && reflect.DeepEqual(e.Rules, Rules{Notice: e.Notice}) {
		return nil
	}
	return checkUnclosed(sale)
}

// checkStored refuses what the sale's orders and wishes rule out.
func (e Edit) checkStored(tx *repository.Tx, id domain.ID) error {
	sale, err := tx.LockSale(id)
	if err != nil {
		return err
	}
	if err := e.checkMaxOrders(tx, sale); err != nil {
		return err
	}
	return e.checkGates(tx, sale)
}

// checkMaxOrders keeps max_orders as it is once a sale has an order, since the unique index on orders depends on it.
func (e Edit) checkMaxOrders(tx *repository.Tx, sale *domain.Sale) error {
	if e.MaxOrders == nil || *e.MaxOrders == sale.MaxOrders {
		return nil
	}
	hasOrders, err := tx.HasOrders(sale.ID)
	if hasOrders {
		return domain.Invalid("max_orders", "max_orders_fixed", "cannot change once the sale has an order")
	}
	return err
}

// checkGates lets no gate be added behind a wish. The shop orders for a shopper who may be away, and cannot ask them again.
func (e Edit) checkGates(tx *repository.Tx, sale *domain.Sale) error {
	edited := sale.Rules
	e.applyGates(&edited)
	field := edited.StricterGate(&sale.Rules)
	if field == "" || !sale.HasWishes {
		return nil
	}
	hasWisher, err := tx.HasWisher(sale.ID)
	if hasWisher {
		return domain.Invalid(field, "gate_after_wishes",
			"cannot be added or made stricter once shoppers have wishes, as it would not bind them: end this sale and schedule a copy")
	}
	return err
}
