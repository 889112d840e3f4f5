package repository

import (
	"context"
	"errors"

	"seckill/domain"
)

// Identity returns what the shop stored at its first start. If this is the
// first start, it stores the identity given.
func (s *Store) Identity(ctx context.Context, first domain.Identity) (*domain.Identity, error) {
	stored, err := one[domain.Identity](s.Read(ctx).db.Table("shop"), "shop")
	if domain.CodeOf(err) != domain.NotFound {
		return stored, err
	}
	err = s.InTx(ctx, func(tx *Tx) error {
		return tx.db.Exec("INSERT INTO shop (id, namespace, currency, secret) VALUES (1, ?, ?, ?)",
			first.Namespace, first.Currency, first.Secret).Error
	})
	if errors.Is(err, ErrDuplicate) {
		return s.Identity(ctx, first)
	}
	return &first, err
}
