package ledger

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	// claimsAtOnce bounds the offers of one transaction. Further units stay reserved for those in line
	// until OfferJob gets to them.
	claimsAtOnce = 1000
	offerEvery   = time.Second
)

// offer places held orders for the next claims on one item that has free units. It drops the claims of shoppers who
// are blocked or deleted, or whom Sale.NewOrder refuses.
func (tx *Tx) offer(read repository.Reader, most int64) error {
	item := tx.Sale.Items[slices.IndexFunc(tx.Sale.Items, (*domain.Item).IsClaimed)]
	claims, claimants, err := nextClaims(read, tx.Sale, item, most)
	if err != nil {
		return err
	}
	users := usersOf(claims)
	if err := tx.loadOrdersOf(read, users); err != nil {
		return err
	}
	for _, user := range users {
		if claimant := claimants[user]; claimant != nil {
			// A refusal costs this shopper their claim, and stops nobody else.
			_, _ = tx.PlaceOrder(domain.OrderRequest{
				UserID:    user,
				VariantID: item.VariantID,
				Quantity:  1,
				Via:       tx.Sale.Mode.ClaimSource(),
				Test:      claimant.Test,
			})
		}
	}
	item.Waiting -= int64(len(claims))
	tx.changes.DroppedClaims = claims
	if len(tx.changes.Placed) == 0 {
		tx.Record(domain.EventWaitlistChanged, nil, nil) // No order was placed, but the line is shorter.
	}
	return nil
}

// nextClaims returns a claim for each free unit, with those of their shoppers who may be offered one. If none may, it
// goes on to the first who may, so that the crowd which a load test has left in line costs few transactions.
func nextClaims(
	read repository.Reader, sale *domain.Sale, item *domain.Item, most int64,
) (claims []*domain.Claim, claimants map[domain.ID]*repository.Claimant, err error) {
	for _, limit := range []int64{min(item.Stock, most), most} {
		if claims, err = read.FirstClaims(sale, item.VariantID, limit); len(claims) == 0 {
			return nil, nil, cmp.Or(err, errors.New("an item counts claims that are not stored"))
		}
		if claimants, err = read.ClaimantsAmong(usersOf(claims)); err != nil {
			return nil, nil, err
		}
		if first := slices.IndexFunc(claims, func(c *domain.Claim) bool { return claimants[c.UserID] != nil }); first >= 0 {
			return claims[:min(int64(len(claims)), int64(first)+item.Stock)], claimants, nil
		}
	}
	return claims, claimants, nil
}

func usersOf(claims []*domain.Claim) []domain.ID {
	users := make([]domain.ID, len(claims))
	for i, claim := range claims {
		users[i] = claim.UserID
	}
	return users
}

// OfferJob makes the offers that did not fit in the transaction that freed their units.
func (l *Ledger) OfferJob() job.Job {
	return job.Job{Name: "offer claimed units", Every: offerEvery, Run: func(ctx context.Context) error {
		sales, err := l.store.Read(ctx).SalesWithClaimedUnits()
		return errors.Join(err, job.Each(sales, func(sale domain.ID) (err error) {
			for owes := true; owes && err == nil; {
				err = l.Edit(ctx, sale, Command{Apply: func(tx *Tx) error {
					owes = tx.Sale.OwesOffers(tx.Now)
					return nil
				}}, nil)
			}
			return err
		}))
	}}
}
