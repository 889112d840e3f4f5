// Package seal turns values into tokens that only the holder of a secret can read or make. To seal is to
// encrypt with authentication (AEAD).
package seal

import (
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"

	"golang.org/x/crypto/chacha20poly1305"
)

// ErrBroken means that a token was not made by this sealer, or was altered.
var ErrBroken = errors.New("the seal is broken")

// Key derives 32 bytes for one purpose, so that a token made for one use is
// worthless in another.
func Key(secret []byte, purpose string) []byte {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(purpose))
	return mac.Sum(nil)
}

// Sealer encrypts and authenticates values with XChaCha20-Poly1305, whose
// random nonces are long enough never to repeat.
type Sealer struct{ aead cipher.AEAD }

// New returns the sealer for one purpose.
func New(secret []byte, purpose string) *Sealer {
	aead, err := chacha20poly1305.NewX(Key(secret, purpose))
	if err != nil {
		panic(err) // Key always has the right length.
	}
	return &Sealer{aead}
}

// Seal returns a URL-safe token that holds the value's JSON.
func (s *Sealer) Seal(value any) (string, error) {
	plain, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	return base64.RawURLEncoding.EncodeToString(s.SealBytes(plain)), nil
}

// Open fills value from a token that Seal made.
func (s *Sealer) Open(token string, value any) error {
	sealed, err := base64.RawURLEncoding.DecodeString(token)
	if err != nil {
		return ErrBroken
	}
	plain, err := s.OpenBytes(sealed)
	if err != nil {
		return err
	}
	return json.Unmarshal(plain, value)
}

// SealBytes is Seal with no encoding on either side.
func (s *Sealer) SealBytes(plain []byte) []byte {
	size := s.aead.NonceSize()
	nonce := make([]byte, size, size+len(plain)+s.aead.Overhead())
	rand.Read(nonce)
	return s.aead.Seal(nonce, nonce, plain, nil)
}

// OpenBytes undoes SealBytes.
func (s *Sealer) OpenBytes(sealed []byte) ([]byte, error) {
	size := s.aead.NonceSize()
	if len(sealed) < size {
		return nil, ErrBroken
	}
	plain, err := s.aead.Open(nil, sealed[:size], sealed[size:], nil)
	if err != nil {
		return nil, ErrBroken
	}
	return plain, nil
}
