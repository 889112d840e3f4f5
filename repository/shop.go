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
		return tx.db.Exec("INSERT INTO shop (id, namespace, currency, currency_digits, secret, vault_key) VALUES (1, ?, ?, ?, ?, ?)",
			first.Namespace, first.Currency, first.CurrencyDigits, first.Secret, first.VaultKey).Error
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

// Brand returns what the merchant has chosen for the shop.
func (r Reader) Brand() (brand domain.Brand, err error) {
	err = r.db.Table("brand").Find(&brand).Error
	return brand, err
}

// LockBrand is Brand, and keeps its other writers waiting.
func (tx *Tx) LockBrand() (domain.Brand, error) { return Reader{db: tx.locking()}.Brand() }

// UpdateBrand saves the locked brand.
func (tx *Tx) UpdateBrand(brand domain.Brand) error {
	return tx.db.Table("brand").Where("id = 1").Select("*").Updates(&brand).Error
}

// SetNamespace moves the shop to other keys in Redis, from each process's next start.
func (tx *Tx) SetNamespace(namespace string) error {
	result := tx.db.Exec("UPDATE shop SET namespace = ?", namespace)
	if result.Error == nil && result.RowsAffected == 0 {
		return errors.New("this database holds no shop")
	}
	return result.Error
}
