package claim

import (
	"cmp"
	"context"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ledger"
)

// Waitlists lines shoppers up for an item that has sold out. The ledger
// offers them the units that come back.
type Waitlists struct {
	store  *repository.Store
	ledger *ledger.Ledger
	joins  *ledger.Group[*join]
}

// NewWaitlists returns the service.
func NewWaitlists(store *repository.Store, books *ledger.Ledger) *Waitlists {
	return &Waitlists{store, books, ledger.NewGroup(books, joinAll)}
}

// Place is where a shopper stands on a waitlist.
type Place struct {
	VariantID domain.ID `json:"variant_id"`
	Ahead     int64     `json:"ahead"`
}

type join struct {
	user, variant domain.ID
	// place is nil for a shopper who had one already.
	place   *Place
	refusal error
}

// Join puts a shopper at the end of an item's waitlist. One who is on it stays where they are.
func (s *Waitlists) Join(ctx context.Context, sale, user, variant domain.ID) (*Place, error) {
	j := &join{user: user, variant: variant}
	if err := s.joins.Do(sale, j); err != nil || j.refusal != nil || j.place != nil {
		return j.place, cmp.Or(err, j.refusal)
	}
	return s.Place(ctx, sale, user)
}

func joinAll(tx *ledger.Tx, joins []*join) error {
	users := make([]domain.ID, len(joins))
	for i, j := range joins {
		users[i] = j.user
	}
	orders, err := tx.OrdersByShopper(tx.Sale.ID, users)
	if err != nil {
		return err
	}
	waiters, err := tx.WaitersOf(tx.Sale.ID, users)
	if err != nil {
		return err
	}
	waitsFor := map[domain.ID]domain.ID{}
	for _, waiter := range waiters {
		waitsFor[waiter.UserID] = waiter.VariantID
	}

	var claims []domain.Claim
	for _, j := range joins {
		item, err := tx.Sale.Item(j.variant)
		j.place, j.refusal = nil, cmp.Or(tx.Sale.CheckOpen(tx.Now), err, domain.CheckMayOrder(orders[j.user]))
		if j.refusal == nil {
			j.refusal = checkJoinable(tx.Sale, item, waitsFor[j.user])
		}
		if j.refusal != nil || waitsFor[j.user] != 0 {
			continue
		}
		j.place, waitsFor[j.user] = &Place{item.VariantID, item.Waiting}, item.VariantID
		item.Waiting++
		tx.Sale.Waitlisted++
		claims = append(claims, domain.Claim{SaleID: tx.Sale.ID, VariantID: item.VariantID, Position: tx.Sale.Waitlisted, UserID: j.user})
	}
	if len(claims) == 0 {
		return nil
	}
	tx.Record(domain.EventWaitlistChanged, nil)
	if err := tx.InsertClaims(tx.Sale, claims); err != nil {
		return err
	}
	return tx.UpdateSale(tx.Sale)
}

func checkJoinable(sale *domain.Sale, item *domain.Item, waitsFor domain.ID) error {
	switch {
	case !sale.Waitlist:
		return domain.Refuse(domain.InvalidState, "This sale has no waitlist.")
	case waitsFor != 0 && waitsFor != item.VariantID:
		return domain.Refuse(domain.InvalidState, "You are waiting for another variant. Leave that waitlist first.")
	case item.Free() > 0:
		return domain.Refuse(domain.InvalidState, "This item is not sold out. You can buy it now.")
	}
	return nil
}

// Place tells a shopper where they stand.
func (s *Waitlists) Place(ctx context.Context, sale, user domain.ID) (*Place, error) {
	read := s.store.Read(ctx)
	claim, err := claimOf(read, sale, user)
	if err != nil {
		return nil, err
	}
	ahead, err := read.CountWaitersBefore(claim)
	return &Place{claim.VariantID, ahead}, err
}

// Leave takes a shopper off the waitlist.
func (s *Waitlists) Leave(ctx context.Context, sale, user domain.ID) error {
	if _, err := claimOf(s.store.Read(ctx), sale, user); err != nil {
		return err
	}
	return s.ledger.Write(ctx, sale, func(tx *ledger.Tx) error {
		claim, err := claimOf(tx.Reader, sale, user)
		if err != nil {
			return err
		}
		item, err := tx.Sale.Item(claim.VariantID)
		if err != nil {
			return err
		}
		item.Waiting--
		tx.Record(domain.EventWaitlistChanged, nil)
		return tx.DeleteWaiter(sale, user)
	})
}

func claimOf(read repository.Reader, sale, user domain.ID) (domain.Claim, error) {
	claims, err := read.WaitersOf(sale, []domain.ID{user})
	if len(claims) == 0 {
		return domain.Claim{}, cmp.Or[error](err, domain.Missing("place on this waitlist"))
	}
	return claims[0], nil
}
