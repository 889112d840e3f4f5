package ledger

import (
	"context"
	"errors"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
)

// claimsAtOnce bounds one transaction. Units beyond it stay claimed, so that
// nobody else can buy them, until the job has offered them.
const (
	claimsAtOnce = 1000
	offerEvery   = time.Second
)

// offer gives free units to those in line for them, as held orders. It ends every
// transaction, so a unit that comes back is never for a moment on open sale.
func (tx *Tx) offer() error {
	if tx.Sale.Paused || !tx.Sale.HonoursClaims(tx.Now) {
		return nil
	}
	room := int64(claimsAtOnce)
	for _, item := range tx.Sale.Items {
		for min(item.Stock, item.Waiting, room) > 0 {
			claims, err := tx.TakeClaims(tx.Sale, item.VariantID, int(min(item.Stock, room)))
			if err != nil {
				return err
			}
			if len(claims) == 0 {
				return errors.New("an item counts claims that are not stored")
			}
			item.Waiting, room = item.Waiting-int64(len(claims)), room-int64(len(claims))
			if err := tx.honour(item, claims); err != nil {
				return err
			}
		}
	}
	if room < claimsAtOnce && len(tx.events) == 0 {
		tx.Record(domain.EventWaitlistChanged, nil) // All were passed over, and the line is shorter.
	}
	return tx.flush()
}

// honour passes over those who could not buy now.
func (tx *Tx) honour(item *domain.Item, claims []domain.Claim) error {
	users := make([]domain.ID, len(claims))
	for i, claim := range claims {
		users[i] = claim.UserID
	}
	blocked, err := tx.BlockedAmong(users)
	if err != nil {
		return err
	}
	earlier, err := tx.OrdersByShopper(tx.Sale.ID, users)
	if err != nil {
		return err
	}
	detail := &domain.Detail{Via: "waitlist"}
	if tx.Sale.Mode == domain.Raffle {
		detail.Via = "draw"
	}
	for _, user := range users {
		if slices.Contains(blocked, user) || domain.CheckMayOrder(earlier[user]) != nil {
			continue
		}
		if err := tx.place(tx.Sale.NewOrder(item, user, 1, tx.Now), detail); err != nil {
			return err
		}
	}
	return nil
}

// OfferJob goes on where a transaction had more units to offer than it could.
func (l *Ledger) OfferJob() job.Job {
	return job.Job{Name: "offer claimed units", Every: offerEvery, Run: func(ctx context.Context) error {
		for {
			sales, err := l.store.Read(ctx).SalesWithUnitsToOffer(domain.Now())
			for _, sale := range sales {
				err = errors.Join(err, l.Write(ctx, sale, func(*Tx) error { return nil }))
			}
			if err != nil || len(sales) == 0 {
				return err
			}
		}
	}}
}
