package claim

import (
	"cmp"
	"context"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/admission"
	"seckill/service/ledger"
)

// Waitlists lines shoppers up for an item that has sold out. The ledger
// offers them the units that come back.
type Waitlists struct {
	store  *repository.Store
	ledger *ledger.Ledger
}

// NewWaitlists returns the service.
func NewWaitlists(store *repository.Store, ledger *ledger.Ledger) *Waitlists {
	return &Waitlists{store, ledger}
}

// Place is where a shopper stands on a waitlist.
type Place struct {
	VariantID domain.ID `json:"variant_id"`
	Ahead     int64     `json:"ahead"`
}

// Join puts a shopper at the end of an item's waitlist. One who is on it stays where they are.
func (s *Waitlists) Join(ctx context.Context, decision admission.Decision, variant domain.ID) (*Place, error) {
	if decision.Refusal != nil {
		return nil, decision.Refusal
	}
	sale, user := decision.SaleID, decision.Shopper.UserID
	var fresh *Place
	err := s.ledger.Do(ctx, sale, ledger.Command{Needs: ledger.Needs{OrdersOf: user, WaitlistPlaceOf: user}, Apply: func(tx *ledger.Tx) error {
		fresh = nil // The lane may run a command more than once.
		if err := cmp.Or(tx.Sale.CheckOpenFrom(decision.OpensAt, tx.Now), tx.CheckTurnsServed()); err != nil {
			return err
		}
		item, err := tx.Sale.Item(variant)
		if err != nil {
			return err
		}
		if err := tx.Sale.CheckMayOrder(tx.OrdersOf(user), item); err != nil {
			return err
		}
		switch place := tx.WaitlistPlaceOf(user); {
		case !tx.Sale.Waitlist:
			return domain.Refuse(domain.InvalidState, "no_waitlist", "This sale has no waitlist.")
		case place != nil && place.VariantID != item.VariantID:
			return domain.Refuse(domain.InvalidState, "waiting_for_other_variant",
				"You are waiting for another variant. Leave that waitlist first.")
		case item.Free() > 0:
			return domain.Refuse(domain.InvalidState, "not_sold_out", "This item is not sold out. You can buy it now.")
		case place == nil:
			fresh = &Place{item.VariantID, item.Waiting}
			tx.JoinWaitlist(user, item)
		}
		return nil
	}})
	if err != nil || fresh != nil {
		return fresh, err
	}
	return s.Place(ctx, sale, user)
}

// Place tells a shopper where they stand.
func (s *Waitlists) Place(ctx context.Context, sale, user domain.ID) (*Place, error) {
	read := s.store.Read(ctx)
	places, err := read.WaitlistPlacesOf(sale, []domain.ID{user})
	if err != nil {
		return nil, err
	}
	if len(places) == 0 {
		return nil, domain.Missing("place on this waitlist")
	}
	ahead, err := read.CountAheadOf(places[0])
	return &Place{places[0].VariantID, ahead}, err
}

// Leave takes a shopper off the waitlist.
func (s *Waitlists) Leave(ctx context.Context, sale, user domain.ID) error {
	return s.ledger.Do(ctx, sale, ledger.Command{Needs: ledger.Needs{WaitlistPlaceOf: user}, Apply: func(tx *ledger.Tx) error {
		return tx.LeaveWaitlist(user)
	}})
}
