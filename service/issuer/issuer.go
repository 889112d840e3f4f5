// Package issuer verifies the tokens (JWTs) with which the merchant's own site vouches for its shoppers.
package issuer

import (
	"errors"
	"log/slog"

	"github.com/go-jose/go-jose/v4"

	"seckill/domain"
)

// MinSecretBytes is the shortest key that HS256 allows (RFC 7518).
const MinSecretBytes = 32

// Config says whose tokens the shop takes. It needs a Secret, a KeysURL or both.
type Config struct {
	// Name and Audience are what a token's iss and aud must be.
	Name, Audience  string
	Secret, KeysURL string
	Now             domain.Clock
	Log             *slog.Logger
}

// Issuer is the merchant's own site, as the signer of tokens.
type Issuer struct {
	Config
	algorithms []jose.SignatureAlgorithm
	keys       *keySet
}

// New returns the issuer. Its keys are fetched when a token first needs them.
func New(config Config) *Issuer {
	i := &Issuer{Config: config}
	if config.Secret != "" {
		i.algorithms = append(i.algorithms, jose.HS256)
	}
	if config.KeysURL != "" {
		i.keys = newKeySet(config)
		i.algorithms = append(i.algorithms,
			jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.PS384, jose.PS512, jose.ES256, jose.ES384, jose.ES512, jose.EdDSA)
	}
	return i
}

// Verify checks a token's signature and claims. Whether it has been used is for the caller to find out.
func (i *Issuer) Verify(token string) (*domain.Assertion, error) {
	signed, err := jose.ParseSignedCompact(token, i.algorithms)
	if unexpected, is := errors.AsType[*jose.ErrUnexpectedSignatureAlgorithm](err); is {
		return nil, domain.Refuse(domain.Unauthenticated, "token_algorithm",
			"The token's alg is {given:.20q}, and the shop takes only {allowed}.", string(unexpected.Got), i.algorithms)
	} else if err != nil {
		return nil, malformed()
	}
	payload, err := i.checkSignature(signed)
	if err != nil {
		return nil, err
	}
	return i.read(payload)
}

// checkSignature returns the payload. HS256 meets only the secret, and the other algorithms only public keys, so
// that a published key can never serve as a secret.
func (i *Issuer) checkSignature(signed *jose.JSONWebSignature) ([]byte, error) {
	if signed.Signatures[0].Header.Algorithm != string(jose.HS256) {
		return i.keys.verify(signed)
	}
	payload, err := signed.Verify([]byte(i.Secret))
	if err != nil {
		return nil, wrongSignature()
	}
	return payload, nil
}

func malformed() error {
	return domain.Refuse(domain.Unauthenticated, "token_malformed", "The token is not a signed JWT.")
}

func wrongSignature() error {
	return domain.Refuse(domain.Unauthenticated, "token_signature", "The token's signature was not made with the issuer's secret or key.")
}
