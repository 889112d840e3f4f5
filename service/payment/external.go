package payment

import (
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/cryptosigner"
	"github.com/go-jose/go-jose/v4/jwt"

	"seckill/domain"
)

// External is the merchant's own checkout. The shopper arrives there with a signed statement of their hold, and the
// merchant confirms the order once it has the money. The shop never calls it, so no hold waits for it.
// The zero External is offered to nobody.
type External struct {
	issuer, audience string
	page             url.URL
	signer           jose.Signer
	public           []jose.JSONWebKey
}

// holdClaims are the payload of a hold's JWT.
type holdClaims struct {
	Issuer   string         `json:"iss"`
	Audience string         `json:"aud"`
	Subject  string         `json:"sub,omitempty"`
	Expiry   int64          `json:"exp"`
	OrderID  domain.OrderID `json:"order_id"`
	SKU      string         `json:"sku"`
	Quantity int64          `json:"quantity"`
	Amount   int64          `json:"amount"`
	Currency string         `json:"currency"`
}

// NewExternal returns the checkout at a URL. Its signing key is derived from the vault key, so every process of the
// shop has the same one, and so has a restored backup.
func NewExternal(publicURL, checkoutURL string, vaultKey []byte) (External, error) {
	e := External{issuer: publicURL, audience: checkoutURL}
	page, err := url.Parse(checkoutURL)
	if err != nil {
		return e, err
	}
	key, err := deriveKey(vaultKey)
	if err != nil {
		return e, fmt.Errorf("deriving the key that signs holds: %w", err)
	}
	public := jose.JSONWebKey{Key: key.Public(), Algorithm: string(jose.ES256), Use: "sig"}
	thumbprint, err := public.Thumbprint(crypto.SHA256)
	if err != nil {
		return e, err
	}
	public.KeyID = base64.RawURLEncoding.EncodeToString(thumbprint)
	e.page, e.public = *page, []jose.JSONWebKey{public}
	e.signer, err = jose.NewSigner(
		jose.SigningKey{Algorithm: jose.ES256, Key: cryptosigner.Opaque(deterministic{key})},
		new(jose.SignerOptions).WithType("JWT").WithHeader("kid", public.KeyID))
	return e, err
}

func deriveKey(vaultKey []byte) (*ecdsa.PrivateKey, error) {
	scalar, err := hkdf.Key(sha256.New, vaultKey, nil, "hold signing key", sha256.Size)
	if err != nil {
		return nil, err
	}
	scalar[0] >>= 1 // This keeps it below the order of the curve.
	return ecdsa.ParseRawPrivateKey(elliptic.P256(), scalar)
}

// deterministic signs as RFC 6979 says, so that starting an attempt again gives the same URL.
type deterministic struct{ *ecdsa.PrivateKey }

func (d deterministic) Sign(_ io.Reader, digest []byte, options crypto.SignerOpts) ([]byte, error) {
	return d.PrivateKey.Sign(nil, digest, options)
}

// Terms names the method.
func (e External) Terms() domain.PaymentTerms {
	return domain.PaymentTerms{Method: domain.ExternalMethod, Label: "External checkout", HandsOff: true, StaffOnly: e.signer == nil}
}

// Start signs the hold as it stands, and adds it to the checkout's URL.
func (e External) Start(_ context.Context, attempt Attempt) (Session, error) {
	order, payment := attempt.Order, attempt.Payment
	token, err := jwt.Signed(e.signer).Claims(holdClaims{
		Issuer: e.issuer, Audience: e.audience, Subject: order.Subject, Expiry: order.ExpiresAt.UTC().Unix(),
		OrderID: order.ID, SKU: order.SKU, Quantity: order.Quantity, Amount: payment.Amount, Currency: payment.Currency,
	}).Serialize()
	if err != nil {
		return Session{}, fmt.Errorf("signing the hold: %w", err)
	}
	page := e.page
	page.RawQuery = strings.TrimPrefix(page.RawQuery+"&hold="+token, "&")
	return Session{ID: payment.ID.String(), URL: page.String()}, nil
}

// Sync only closes an attempt that is no longer wanted, as for a transfer.
func (External) Sync(ctx context.Context, ask Ask) (Report, error) { return Bank{}.Sync(ctx, ask) }

// HoldKeys returns the public keys that verify holds. There are none in a shop without an external checkout.
func (s *Service) HoldKeys() jose.JSONWebKeySet {
	external, _ := s.provider(domain.ExternalMethod).(External)
	return jose.JSONWebKeySet{Keys: append([]jose.JSONWebKey{}, external.public...)}
}
