package order

import (
	"context"
	"slices"

	"seckill/domain"
	"seckill/service/ledger"
)

// maxNotes bounds what is loaded with an order. Reasons count towards it, but are never refused for it.
const maxNotes = 100

// Notes lists an order's notes and reasons for staff, oldest first.
func (s *Service) Notes(ctx context.Context, actor domain.Actor, id domain.OrderID) ([]*domain.OrderNote, error) {
	order, err := s.Get(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	return append([]*domain.OrderNote{}, order.Notes...), nil
}

// AddNote adds a note that only staff see. The same text again, straight after itself, adds nothing.
func (s *Service) AddNote(ctx context.Context, actor domain.Actor, id domain.OrderID, remark domain.Remark) error {
	if err := remark.Check("text"); err != nil {
		return err
	}
	if remark.Text == "" {
		return domain.Invalid("text", "required", "is required")
	}
	_, err := s.ledger.ChangeOrder(ctx, actor, id, func(tx *ledger.Tx, order *domain.OrderView) error {
		switch n := len(order.Notes); {
		case n > 0 && order.Notes[n-1].EventNumber == 0 && order.Notes[n-1].Text == remark.Text:
		case n >= maxNotes:
			return domain.Refuse(domain.InvalidState, "too_many_notes", "An order can have at most {most} notes.", maxNotes)
		default:
			tx.AddNote(order, remark)
		}
		return nil
	})
	return err
}

// CancelWithReason gives a held order's units back, and tells the shopper why. Cancelling again changes nothing.
func (s *Service) CancelWithReason(ctx context.Context, actor domain.Actor, id domain.OrderID, reason domain.Remark) (*domain.OrderView, error) {
	if err := reason.Check("reason"); err != nil {
		return nil, err
	}
	return s.ledger.ChangeOrder(ctx, actor, id, func(tx *ledger.Tx, order *domain.OrderView) error {
		if order.Status == domain.OrderCancelled {
			return nil
		}
		tx.Explain(order, reason)
		return tx.Move(order, domain.OrderCancelled, nil)
	})
}

// BlockShopper has an order's shopper blocked, and then mails them about it. A repeat after a failure between the two
// steps finishes the work, and any other repeat mails nobody.
func (s *Service) BlockShopper(
	ctx context.Context, actor domain.Actor, id domain.OrderID, reason domain.Remark, block func(shopper domain.ID) error,
) (*domain.OrderView, error) {
	if err := reason.Check("reason"); err != nil {
		return nil, err
	}
	before, err := s.Get(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	events, err := s.store.Read(ctx).OrderEvents(id)
	if err != nil {
		return nil, err
	}
	if before.Blocked && slices.ContainsFunc(events, func(e domain.Event) bool { return e.Type == domain.EventShopperBlocked }) {
		return before, nil
	}
	if err := block(before.UserID); err != nil {
		return nil, err
	}
	return s.ledger.ChangeOrder(ctx, actor, id, func(tx *ledger.Tx, order *domain.OrderView) error {
		tx.Explain(order, reason)
		tx.Record(domain.EventShopperBlocked, order.Order, nil)
		return nil
	})
}
