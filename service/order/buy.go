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
	sale, request := decision.SaleID, &domain.OrderRequest{
		UserID:    decision.Shopper.UserID,
		VariantID: purchase.VariantID,
		Quantity:  purchase.Quantity,
		Key:       purchase.Key,
		Test:      decision.Shopper.Test || decision.Shopper.Rehearsing,
	}
	var order *domain.Order
	var outcome string
	// A buyer whose answer was lost will retry after the last unit has gone. So a
	// request with a key is never refused on an old copy of the sale.
	needs := ledger.Needs{OrdersOf: request.UserID, Placing: request, MayBeStale: len(purchase.Key) == 0}
	err := s.ledger.Do(ctx, sale, ledger.Command{Needs: needs, Apply: func(tx *ledger.Tx) (err error) {
		order, outcome, err = place(tx, decision, request)
		return err
	}})
	if err != nil {
		order, outcome = nil, string(domain.CodeOf(err))
	}
	s.purchases.WithLabelValues(outcome).Inc()
	s.activity.Count(sale, outcome)
	return order, err
}

// place is the purchase's command. A retry with an earlier order's key gets that order, before any rule can refuse it.
func place(tx *ledger.Tx, decision admission.Decision, r *domain.OrderRequest) (order *domain.Order, outcome string, err error) {
	for _, earlier := range tx.OrdersOf(r.UserID) {
		if len(r.Key) == 0 || !bytes.Equal(earlier.IdempotencyKey, r.Key) {
			continue
		}
		if earlier.Quantity != r.Quantity || r.VariantID != 0 && r.VariantID != earlier.OrderedVariant() {
			return nil, "", domain.Refuse(domain.IdempotencyKeyReused, "key_used_for_other_order",
				"This Idempotency-Key was used for another variant or quantity.")
		}
		return earlier, "replayed", nil
	}
	if err := cmp.Or(tx.Sale.CheckBuy(decision.OpensAt, tx.Now), decision.Refusal, tx.CheckTurnsServed()); err != nil {
		return nil, "", err
	}
	order, err = tx.PlaceOrder(*r)
	return order, "placed", err
}
