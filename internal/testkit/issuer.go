package testkit

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"maps"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
)

// The issuer that WithIssuer sets.
const (
	Issuer       = "https://merchant.example"
	IssuerSecret = "the-secret-that-the-merchant-shares"
)

// WithIssuer lets shoppers sign in with the tokens that IdentityToken makes.
func WithIssuer() Option {
	return func(o *options) {
		o.settings["SECKILL_IDENTITY_ISSUER"], o.settings["SECKILL_IDENTITY_SECRET"] = Issuer, IssuerSecret
	}
}

// Claims returns those of a good token for a subject, with some changes. A nil value removes its claim.
func (s *Shop) Claims(subject string, changes JSON) JSON {
	claims := JSON{
		"iss": Issuer, "aud": cmp.Or(s.Env["SECKILL_PUBLIC_URL"], s.URL), "sub": subject, "jti": rand.Text(),
		"exp": time.Now().Add(9 * time.Minute).Unix(),
	}
	maps.Copy(claims, changes)
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	return claims
}

// Sign makes a JWT. A key that is a jose.JSONWebKey gives the token its kid.
func Sign(t testing.TB, algorithm jose.SignatureAlgorithm, key any, claims JSON) string {
	t.Helper()
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: algorithm, Key: key}, nil)
	Must(t, err)
	payload, err := json.Marshal(claims)
	Must(t, err)
	signed, err := signer.Sign(payload)
	Must(t, err)
	token, err := signed.CompactSerialize()
	Must(t, err)
	return token
}

// IdentityToken signs Claims with IssuerSecret.
func (s *Shop) IdentityToken(subject string, changes JSON) string {
	s.t.Helper()
	return Sign(s.t, jose.HS256, []byte(IssuerSecret), s.Claims(subject, changes))
}

// Exchange asks for a session with a token of the issuer's.
func (c *Client) Exchange(token string) *Answer {
	return c.Post("/sessions/exchange", JSON{"token": token})
}

// External signs in one of the issuer's shoppers, and returns their client.
func (s *Shop) External(subject string, changes JSON) *Client {
	s.t.Helper()
	return s.Guest.Holding(s.Guest.Exchange(s.IdentityToken(subject, changes)))
}
