package ops

import (
	"context"
	"fmt"
	"slices"
	"time"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/cache"
	"seckill/service/order"
	"seckill/service/payment"
	"seckill/service/sale"
)

// Reopening takes a shop off hold, after its database has lost commits, as in a restore.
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
	// Paused lists the sales that were paused because their units may have been sold already, to orders that are
	// lost.
	Paused []domain.ID
	// Holds counts the held orders, each of which got the Extension.
	Holds     int
	Extension time.Duration
}

// Run books the payments that the shop has lost, extends the orders' holds by the time spent on hold, and reopens.
// It returns nil for a shop that is not on hold. If it fails, the shop stays on hold, and it can run again.
func (r Reopening) Run(ctx context.Context, askProviders bool) (*Reopened, error) {
	shop, err := r.Store.Read(ctx).Identity()
	if err != nil || shop.HeldSince == 0 {
		return nil, err
	}
	done := &Reopened{}
	if askProviders {
		if done.Recovery, err = r.Payments.Recover(ctx, shop.AskSince); err != nil {
			return nil, fmt.Errorf("recovering payments: %w", err)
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
		return tx.LiftShopHold()
	})
}

func (r Reopening) pauseSalesOfStrays(ctx context.Context, done *Reopened) error {
	for _, stray := range done.Strays {
		id := stray.OrderID.Sale()
		if slices.Contains(done.Paused, id) {
			continue
		}
		_, err := r.Sales.Pause(ctx, id)
		switch domain.CodeOf(err) {
		case "":
			done.Paused = append(done.Paused, id)
		case domain.NotFound, domain.InvalidState: // The sale is lost too, or closed.
		default:
			return fmt.Errorf("pausing sale %s: %w", id, err)
		}
	}
	return nil
}

func (r Reopening) extendHolds(ctx context.Context, done *Reopened) error {
	sales, err := r.Store.Read(ctx).SalesWithHolds()
	for _, id := range sales {
		holds, err := r.Orders.ExtendAll(ctx, domain.AsShop(), id, min(int64(done.Extension.Seconds()), domain.MaxHoldSeconds))
		if err != nil {
			return fmt.Errorf("extending the holds of sale %s: %w", id, err)
		}
		done.Holds += holds
	}
	return err
}
