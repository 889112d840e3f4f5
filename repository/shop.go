package repository

import (
	"crypto/rand"

	"seckill/domain"
)

// Identity returns the shop's own row.
func (r Reader) Identity() (*domain.Identity, error) {
	return one[domain.Identity](r.db.Table("shop"), "shop")
}

// LockIdentity is Identity, and keeps its other writers waiting.
func (tx *Tx) LockIdentity() (*domain.Identity, error) { return Reader{db: tx.locking()}.Identity() }

// InsertIdentity makes the shop, or gives ErrDuplicate if it exists.
func (tx *Tx) InsertIdentity(shop domain.Identity) error {
	return tx.db.Exec("INSERT INTO shop (id, namespace, currency, currency_digits, secret, vault_key) VALUES (1, ?, ?, ?, ?, ?)",
		shop.Namespace, shop.Currency, shop.CurrencyDigits, shop.Secret, shop.VaultKey).Error
}

// SetCurrency changes the shop's currency, and reports false if a price is stored in the old one.
func (tx *Tx) SetCurrency(code string, digits uint8) (bool, error) {
	result := tx.db.Exec("UPDATE shop SET currency = ?, currency_digits = ? WHERE NOT EXISTS (SELECT 1 FROM variants)", code, digits)
	return result.RowsAffected == 1, result.Error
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

// NewNamespace gives the shop a new prefix for its Redis keys. Each process then reopens the shop, with empty caches.
func (tx *Tx) NewNamespace() error {
	return tx.db.Exec("UPDATE shop SET namespace = ?", rand.Text()[:8]).Error
}
