package payment

import (
	"context"
	"slices"

	"seckill/domain"
	"seckill/service/ledger"
)

// CancelAll ends some orders of one sale in one commit, so that their units go to the next in line together. It cancels
// those that are held, refunds and restocks those that are paid, and leaves any other as it is. A repeat changes nothing.
func (s *Service) CancelAll(
	ctx context.Context, actor domain.Actor, sale domain.ID, typed []string, reason domain.Remark,
) (orders []*domain.OrderView, err error) {
	if len(typed) < 1 || len(typed) > domain.MaxGroupOrders {
		return nil, domain.Invalid("order_ids", "wrong_number_of_orders",
			"must list from 1 to {most} orders, not {given}", domain.MaxGroupOrders, len(typed))
	}
	if err := reason.Check("reason"); err != nil {
		return nil, err
	}
	ids := make([]domain.OrderID, len(typed))
	for i, text := range typed {
		ids[i] = domain.ParseOrderID(text)
		if ids[i] == 0 || ids[i].Sale() != sale {
			return nil, domain.Invalid("order_ids", "order_not_in_sale", "must be orders of this sale, which {given:.40q} is not", text)
		}
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	err = s.ledger.Do(ctx, sale, ledger.Command{Needs: ledger.Needs{Orders: ids, Siblings: true}, Apply: func(tx *ledger.Tx) (err error) {
		orders = make([]*domain.OrderView, len(ids))
		for i, id := range ids {
			orders[i], err = tx.Order(actor, id)
			if err != nil {
				return err
			}
		}
		return cancelEach(tx, orders, reason)
	}})
	return orders, err
}

// cancelEach begins with the joined orders, so that no shipping fee is kept for an order that ends too.
func cancelEach(tx *ledger.Tx, orders []*domain.OrderView, reason domain.Remark) error {
	cancel := settling(func(m money) error { return m.cancel(reason) })
	for _, isJoined := range []bool{true, false} {
		for _, order := range orders {
			if (order.JoinedTo != 0) != isJoined {
				continue
			}
			if err := cancel(tx, order); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m money) cancel(reason domain.Remark) error {
	switch m.order.Status {
	case domain.OrderHeld:
		m.tx.Explain(m.order, reason)
		return m.tx.Move(m.order, domain.OrderCancelled, nil)
	case domain.OrderPaid:
		return m.refund(RefundRequest{Restock: true, Reason: reason}, "")
	default:
		return nil
	}
}
