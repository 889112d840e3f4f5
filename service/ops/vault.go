package ops

import (
	"context"
	"crypto/rand"
	"errors"

	"seckill/internal/seal"
	"seckill/repository"
	"seckill/service/notify"
)

// ErrWrongKey means that none of the secret keys opens the shop's vault.
var ErrWrongKey = errors.New("the key does not open this shop's secrets")

// NewVault returns a random key for stored secrets, in the clear and sealed under a secret key.
func NewVault(secretKey string) (key []byte, sealed string) {
	text := rand.Text()
	sealed, _ = seal.New([]byte(secretKey), "vault").Seal(text) // Text always encodes.
	return []byte(text), sealed
}

// OpenVault returns the key for stored secrets, if one of the secret keys opens it.
func OpenVault(sealed string, secretKeys ...string) ([]byte, error) {
	for _, secretKey := range secretKeys {
		var key string
		if seal.New([]byte(secretKey), "vault").Open(sealed, &key) == nil {
			return []byte(key), nil
		}
	}
	return nil, ErrWrongKey
}

// IsKeyless reports whether a vault is as release 1 left it in a shop without a secret key.
func IsKeyless(sealed string) bool {
	_, err := OpenVault(sealed, "")
	return err == nil
}

// ChangeKey seals all stored secrets anew, under a new vault, so that the old key and
// an old backup open nothing that is stored later.
func ChangeKey(ctx context.Context, store *repository.Store, oldKeys []string, newKey string) error {
	return store.InLongTx(ctx, func(tx *repository.Tx) error {
		shop, err := tx.LockIdentity()
		if err != nil {
			return err
		}
		old, err := OpenVault(shop.VaultKey, oldKeys...)
		if err != nil {
			return err
		}
		return reseal(tx, newKey, func(purpose, sealed string) (secret string, err error) {
			err = seal.New(old, purpose).Open(sealed, &secret)
			return secret, err
		})
	})
}

// GiveUpKey puts a new secret key in place of a lost one. It turns off everybody's
// two-step and every webhook, whose secrets nobody can read any more.
func GiveUpKey(ctx context.Context, store *repository.Store, newKey string) error {
	return store.InLongTx(ctx, func(tx *repository.Tx) error {
		if err := tx.DropSecrets(); err != nil {
			return err
		}
		return reseal(tx, newKey, func(string, string) (string, error) { return notify.NewWebhookSecret(), nil })
	})
}

func reseal(tx *repository.Tx, secretKey string, open func(purpose, sealed string) (string, error)) error {
	key, vault := NewVault(secretKey)
	if err := tx.Reseal(vault, func(purpose, sealed string) (string, error) {
		secret, err := open(purpose, sealed)
		if err != nil {
			return "", err
		}
		return seal.New(key, purpose).Seal(secret)
	}); err != nil {
		return err
	}
	return tx.NewNamespace() // The pools in Redis are sealed too.
}
