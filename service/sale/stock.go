package sale

import (
	"context"
	"crypto/rand"
	"errors"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ledger"
)

// AdjustItem moves units from a variant into a sale, or back.
func (s *Service) AdjustItem(ctx context.Context, sale, variant domain.ID, delta int64, key []byte) (*domain.StockAdjustment, error) {
	bare, err := s.store.Read(ctx).BareSale(sale)
	if err != nil {
		return nil, err
	}
	item, err := bare.Item(variant)
	if err != nil {
		return nil, err
	}
	adjustment := domain.StockAdjustment{SaleID: sale, VariantID: item.VariantID, Delta: delta, IdempotencyKey: key}
	return s.adjustOnce(ctx, adjustment, func(record func(*repository.Tx) error) error {
		return s.ledger.Edit(ctx, sale, ledger.Command{Apply: func(tx *ledger.Tx) error {
			if err := checkUnclosed(tx.Sale); err != nil {
				return err
			}
			tx.Record(domain.EventSaleRestocked, nil, nil)
			return tx.Allot(item.VariantID, delta)
		}}, record)
	})
}

// AdjustVariant adds units to a variant's own stock, or takes some away.
func (s *Service) AdjustVariant(ctx context.Context, variant domain.ID, delta int64, key []byte) (*domain.StockAdjustment, error) {
	if _, err := s.store.Read(ctx).Variant(variant); err != nil {
		return nil, err
	}
	adjustment := domain.StockAdjustment{VariantID: variant, Delta: delta, IdempotencyKey: key}
	return s.adjustOnce(ctx, adjustment, func(record func(*repository.Tx) error) error {
		return s.store.InTx(ctx, func(tx *repository.Tx) error {
			if err := record(tx); err != nil {
				return err
			}
			return tx.AddVariantStock(variant, delta)
		})
	})
}

// adjustOnce makes an adjustment idempotent. move must call record in its transaction before any units move, so
// that the unique index on the key stops a retry, which then gets the first result.
func (s *Service) adjustOnce(
	ctx context.Context, a domain.StockAdjustment, move func(record func(*repository.Tx) error) error,
) (*domain.StockAdjustment, error) {
	if a.Delta == 0 {
		return nil, domain.Invalid("delta", "zero_delta", "is required, and must not be 0")
	}
	if err := domain.CheckRange("delta", a.Delta, -domain.MaxStock, domain.MaxStock); err != nil {
		return nil, err
	}
	a.ID, a.CreatedAt = s.store.NewID(), s.store.Now()
	if len(a.IdempotencyKey) == 0 {
		a.IdempotencyKey = []byte(rand.Text())
	}
	err := move(func(tx *repository.Tx) error { return tx.InsertStockAdjustment(&a) })
	if !errors.Is(err, repository.ErrDuplicate) {
		return &a, err
	}
	first, err := s.store.Read(ctx).StockAdjustment(a.SaleID, a.IdempotencyKey)
	if err == nil && (first.VariantID != a.VariantID || first.Delta != a.Delta) {
		return nil, domain.Refuse(domain.IdempotencyKeyReused, "key_used_for_other_adjustment",
			"This Idempotency-Key was used for another variant or delta.")
	}
	return first, err
}
