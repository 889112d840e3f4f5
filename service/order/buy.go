package order

import (
	"bytes"
	"cmp"
	"context"

	"seckill/domain"
	"seckill/service/admission"
	"seckill/service/ledger"
)

// Purchase is one press of Buy.
type Purchase struct {
	// VariantID may be 0 in a sale of one item.
	VariantID domain.ID
	Quantity  int64
	// Key is the Idempotency-Key, if there is one.
	Key []byte
}

// Buy returns the shopper's order once it is on disk, or the refusal.
func (s *Service) Buy(ctx context.Context, decision admission.Decision, purchase Purchase) (*domain.Order, error) {
	if err := domain.CheckRange("quantity", purchase.Quantity, 1, domain.MaxQuantity); err != nil {
		return nil, err
	}
	sale := decision.SaleID
	var order *domain.Order
	var outcome string
	// A buyer whose answer was lost will retry after the last unit has gone. So a
	// request with a key is never refused on an old copy of the sale.
	needs := ledger.Needs{OrdersOf: decision.Shopper.UserID, MayBeStale: len(purchase.Key) == 0}
	err := s.ledger.Do(ctx, sale, ledger.Command{Needs: needs, Apply: func(tx *ledger.Tx) (err error) {
		order, outcome, err = purchase.apply(tx, decision)
		return err
	}})
	if err != nil {
		order, outcome = nil, string(domain.CodeOf(err))
	}
	s.purchases.WithLabelValues(outcome).Inc()
	s.activity.Count(sale, outcome)
	return order, err
}

// apply is the purchase's command. A retry with an earlier order's key gets that order, before any rule can refuse it.
func (p Purchase) apply(tx *ledger.Tx, decision admission.Decision) (order *domain.Order, outcome string, err error) {
	shopper := decision.Shopper
	for _, earlier := range tx.OrdersOf(shopper.UserID) {
		if len(p.Key) == 0 || !bytes.Equal(earlier.IdempotencyKey, p.Key) {
			continue
		}
		if earlier.Quantity != p.Quantity || p.VariantID != 0 && p.VariantID != earlier.OrderedVariant() {
			return nil, "", domain.Refuse(domain.IdempotencyKeyReused, "key_used_for_other_order",
				"This Idempotency-Key was used for another variant or quantity.")
		}
		return earlier, "replayed", nil
	}
	if err := cmp.Or(tx.Sale.CheckBuy(decision.OpensAt, tx.Now), decision.Refusal); err != nil {
		return nil, "", err
	}
	order, err = tx.PlaceOrder(domain.OrderRequest{
		UserID:    shopper.UserID,
		VariantID: p.VariantID,
		Quantity:  p.Quantity,
		Key:       p.Key,
		Test:      shopper.Test || shopper.Rehearsing,
	})
	return order, "placed", err
}
