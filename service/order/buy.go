package order

import (
	"bytes"
	"cmp"
	"context"

	"seckill/domain"
	"seckill/service/ledger"
)

// Purchase is one press of Buy.
type Purchase struct {
	domain.OrderRequest
	// Barred is a gate's refusal. It goes through the lane, because a retry of
	// an order that was made must get that order even if its pass has run out.
	Barred error
	// OpensAt is when a presale opens for this shopper, or 0.
	OpensAt domain.Time
}

// Buy returns the shopper's order once it is on disk, or the refusal. The sale
// must exist: the caller checks that in a cache.
func (s *Service) Buy(ctx context.Context, sale domain.ID, purchase Purchase) (*domain.Order, error) {
	if err := domain.CheckRange("quantity", purchase.Quantity, 1, domain.MaxQuantity); err != nil {
		return nil, err
	}
	var order *domain.Order
	var outcome string
	// A buyer whose answer was lost will retry after the last unit has gone. So a
	// request with a key is never refused on an old copy of the sale.
	needs := ledger.Needs{OrdersOf: purchase.UserID, MayBeStale: len(purchase.Key) == 0}
	err := s.ledger.Do(ctx, sale, ledger.Command{Needs: needs, Apply: func(tx *ledger.Tx) (err error) {
		order, outcome, err = purchase.apply(tx)
		return err
	}})
	if err != nil {
		order, outcome = nil, string(domain.CodeOf(err))
	}
	s.purchases.WithLabelValues(outcome).Inc()
	s.activity.Count(sale, outcome)
	return order, err
}

func (p *Purchase) apply(tx *ledger.Tx) (order *domain.Order, outcome string, err error) {
	for _, earlier := range tx.OrdersOf(p.UserID) {
		if len(p.Key) == 0 || !bytes.Equal(earlier.IdempotencyKey, p.Key) {
			continue
		}
		if earlier.Quantity != p.Quantity || p.VariantID != 0 && p.VariantID != earlier.VariantID {
			return nil, "", domain.Refuse(domain.IdempotencyKeyReused, "This Idempotency-Key was used for another variant or quantity.")
		}
		return earlier, "replayed", nil
	}
	if err := cmp.Or(tx.Sale.CheckBuy(p.OpensAt, tx.Now), p.Barred); err != nil {
		return nil, "", err
	}
	order, err = tx.Place(p.OrderRequest)
	return order, "placed", err
}
