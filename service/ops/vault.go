package ops

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"seckill/internal/seal"
	"seckill/repository"
	"seckill/service/notify"
)

// ErrWrongKey means that none of the secret keys opens the shop's vault.
var ErrWrongKey = errors.New("the key does not open this shop's secrets")

// NewVault makes a random data key for stored secrets. It returns that key, and the vault: the same key encrypted
// under the operator's secret key (envelope encryption).
func NewVault(secretKey string) (key []byte, sealed string) {
	text := rand.Text()
	sealed, _ = seal.New([]byte(secretKey), "vault").Seal(text) // Text always encodes.
	return []byte(text), sealed
}

// OpenVault returns the data key, if one of the secret keys decrypts the vault.
func OpenVault(sealed string, secretKeys ...string) ([]byte, error) {
	for _, secretKey := range secretKeys {
		var key string
		if seal.New([]byte(secretKey), "vault").Open(sealed, &key) == nil {
			return []byte(key), nil
		}
	}
	return nil, ErrWrongKey
}

// IsKeyless reports whether a vault is encrypted under the empty key, as release 1 left it in a shop without a
// secret key.
func IsKeyless(sealed string) bool {
	_, err := OpenVault(sealed, "")
	return err == nil
}

// ChangeKey encrypts all stored secrets again under a new data key. So the old secret key and an old backup's
// vault decrypt nothing that is stored later.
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
			if err := seal.New(old, purpose).Open(sealed, &secret); err != nil {
				return "", fmt.Errorf("decrypting a stored secret (%s): %w", purpose, err)
			}
			return secret, nil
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
	return tx.NewNamespace() // The pools in Redis are encrypted under the old key, so the shop starts on fresh Redis keys.
}
