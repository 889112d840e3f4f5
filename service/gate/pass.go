// Package gate decides who may try to buy. Getting through a gate gives a pass.
// Gates know nothing of stock.
package gate

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"time"

	"seckill/domain"
	"seckill/internal/seal"
)

const (
	passLife     = 10 * time.Minute
	passMACBytes = 16
)

// Pass lets one shopper try to buy in one sale, as often as they like until it
// expires.
type Pass struct {
	Token     string      `json:"pass"`
	ExpiresAt domain.Time `json:"expires_at"`
}

// claims is what a pass says. Its encoding has a fixed size.
type claims struct {
	UserID, SaleID domain.ID
	Met            gateSet
	ExpiresAt      domain.Time
}

// gateSet has a bit for each gate.
type gateSet uint8

const metCaptcha gateSet = 1 << iota

func gatesOf(sale *domain.Sale) (set gateSet) {
	if sale.Captcha {
		set |= metCaptcha
	}
	return set
}

// Passes signs and checks passes. All instances share the key.
type Passes struct{ key []byte }

// NewPasses derives the signing key from the shop's secret.
func NewPasses(secret []byte) *Passes { return &Passes{seal.Key(secret, "pass")} }

// Check refuses a shopper whose pass does not meet every gate of the sale.
func (p *Passes) Check(sale *domain.Sale, user domain.ID, token string) error {
	needed := gatesOf(sale)
	if needed == 0 {
		return nil
	}
	c, genuine := p.read(token)
	switch {
	case token == "":
		return domain.Refuse(domain.PassRequired, "This sale needs a pass.")
	case !genuine || c.UserID != user || c.SaleID != sale.ID:
		return domain.Refuse(domain.PassRequired, "This pass is not for you and this sale.")
	case c.ExpiresAt <= domain.Now():
		return domain.Refuse(domain.PassRequired, "This pass has expired.")
	case c.Met&needed != needed:
		return domain.Refuse(domain.PassRequired, "This pass has not met every gate of this sale.")
	}
	return nil
}

func (p *Passes) issue(c claims) *Pass {
	body, _ := binary.Append(nil, binary.BigEndian, c) // It fails only for a type of no fixed size.
	return &Pass{Token: base64.RawURLEncoding.EncodeToString(append(body, p.sign(body)...)), ExpiresAt: c.ExpiresAt}
}

func (p *Passes) read(token string) (c claims, genuine bool) {
	raw, err := base64.RawURLEncoding.Strict().DecodeString(token)
	if err != nil || len(raw) != binary.Size(c)+passMACBytes {
		return c, false
	}
	body, mac := raw[:len(raw)-passMACBytes], raw[len(raw)-passMACBytes:]
	_, err = binary.Decode(body, binary.BigEndian, &c)
	return c, err == nil && hmac.Equal(mac, p.sign(body))
}

func (p *Passes) sign(body []byte) []byte {
	mac := hmac.New(sha256.New, p.key)
	mac.Write(body)
	return mac.Sum(nil)[:passMACBytes]
}
