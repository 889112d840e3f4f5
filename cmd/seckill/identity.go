package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/bojanz/currency"

	"seckill/domain"
	"seckill/internal/seal"
	"seckill/repository"
)

const minSecretKeyLength = 16

// identify reads what the shop stored at its first start, or stores it.
func identify(ctx context.Context, store *repository.Store, s *settings) (*domain.Identity, error) {
	first := domain.Identity{Namespace: rand.Text()[:8], Secret: make([]byte, 32), Currency: cmp.Or(s.Currency, "USD")}
	rand.Read(first.Secret)
	first.CurrencyDigits, _ = currency.GetDigits(first.Currency)
	var err error
	if first.VaultKey, err = vault(s.SecretKey).Seal(rand.Text()); err != nil {
		return nil, err
	}
	identity, err := store.Identity(ctx, first)
	if err != nil {
		return nil, err
	}
	if s.Currency != "" && s.Currency != identity.Currency {
		return nil, wrongSetting("currency", fmt.Errorf("this shop's prices are stored in %s, and cannot become %s", identity.Currency, s.Currency))
	}
	// The library drops withdrawn currencies, but this shop's prices are still in its own.
	currency.Register(identity.Currency, currency.Definition{Digits: identity.CurrencyDigits})
	return identity, nil
}

// vault seals the key of the stored secrets. With no secret key it hides nothing.
func vault(secretKey string) *seal.Sealer { return seal.New([]byte(secretKey), "vault") }

// openVault returns the key that seals stored secrets. The first start with a
// secret key locks it away under that.
func openVault(ctx context.Context, store *repository.Store, identity *domain.Identity, secretKey string) ([]byte, error) {
	var key string
	if vault(secretKey).Open(identity.VaultKey, &key) == nil {
		return []byte(key), nil
	}
	if vault("").Open(identity.VaultKey, &key) != nil {
		return nil, wrongSetting("secret-key", errors.New("must be the key under which this shop's secrets are stored"))
	}
	sealed, err := vault(secretKey).Seal(key)
	if err != nil {
		return nil, err
	}
	return []byte(key), store.InTx(ctx, func(tx *repository.Tx) error { return tx.SetVaultKey(sealed) })
}

func checkSecretKey(key string) error {
	if key != "" && len(key) < minSecretKeyLength {
		return fmt.Errorf("must be at least %d random characters, as from openssl rand -hex 32", minSecretKeyLength)
	}
	return nil
}
