package ops

import (
	"context"
	"slices"
	"time"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/cache"
	"seckill/service/order"
	"seckill/service/payment"
	"seckill/service/sale"
)

// Reopening ends the hold of a shop that has gone back in time.
type Reopening struct {
	Store    *repository.Store
	Changes  *cache.Changes
	Payments *payment.Service
	Orders   *order.Service
	Sales    *sale.Service
}

// Reopened is what a reopening has found and done.
type Reopened struct {
	payment.Recovery
	// Paused are the sales whose units may have been sold already.
	Paused []domain.ID
	// Holds counts the held orders, each of which got the Extension.
	Holds     int
	Extension time.Duration
}

// Run returns nil for a shop that is not on hold. If it fails, the shop stays on hold, and it can run again.
func (r Reopening) Run(ctx context.Context, askProviders bool) (*Reopened, error) {
	shop, err := r.Store.Read(ctx).Identity()
	if err != nil || shop.HeldSince == 0 {
		return nil, err
	}
	done := &Reopened{}
	if askProviders {
		if done.Recovery, err = r.Payments.Recover(ctx, shop.AskSince); err != nil {
			return nil, err
		}
	}
	if err := r.pauseSalesOfStrays(ctx, done); err != nil {
		return nil, err
	}
	done.Extension = r.Store.Now().Sub(shop.HeldSince).Truncate(time.Second) + time.Second
	if err := r.extendHolds(ctx, done); err != nil {
		return nil, err
	}
	return done, r.Store.InLongTx(ctx, func(tx *repository.Tx) error {
		r.Changes.Note(tx, cache.Catalog())
		return tx.LiftHold()
	})
}

func (r Reopening) pauseSalesOfStrays(ctx context.Context, done *Reopened) error {
	for _, stray := range done.Strays {
		if id := stray.OrderID.Sale(); !slices.Contains(done.Paused, id) {
			switch _, err := r.Sales.Pause(ctx, id); domain.CodeOf(err) {
			case "":
				done.Paused = append(done.Paused, id)
			case domain.NotFound, domain.InvalidState: // The sale is lost too, or closed.
			default:
				return err
			}
		}
	}
	return nil
}

func (r Reopening) extendHolds(ctx context.Context, done *Reopened) error {
	sales, err := r.Store.Read(ctx).SalesWithHolds()
	for _, id := range sales {
		holds, err := r.Orders.ExtendAll(ctx, domain.AsShop(), id, min(int64(done.Extension.Seconds()), domain.MaxHoldSeconds))
		if done.Holds += holds; err != nil {
			return err
		}
	}
	return err
}
