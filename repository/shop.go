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
		return tx.db.Exec("INSERT INTO shop (id, namespace, currency, secret, vault_key) VALUES (1, ?, ?, ?, ?)",
			first.Namespace, first.Currency, first.Secret, first.VaultKey).Error
	})
	if errors.Is(err, ErrDuplicate) {
		return s.Identity(ctx, first)
	}
	return &first, err
}

// SetVaultKey stores the vault's key under a new seal.
func (tx *Tx) SetVaultKey(sealed string) error {
	return tx.db.Exec("UPDATE shop SET vault_key = ?", sealed).Error
}
