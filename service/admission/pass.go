// Package admission decides who may try to buy. Getting through a gate gives a pass.
package admission

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"hash"
	"slices"
	"sync"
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
	// OpensAt is when a presale opens for its holder.
	OpensAt domain.Time   `json:"opens_at"`
	Gates   []domain.Gate `json:"gates"`
}

// Claims are what a pass says. Their encoding has a fixed size.
type Claims struct {
	UserID, SaleID domain.ID
	Met            gateSet
	// CodeID names the access code that met its gate and gave OpensAt.
	CodeID             domain.ID
	OpensAt, ExpiresAt domain.Time
}

// gateSet has a bit for each of allGates.
type gateSet uint8

var allGates = []domain.Gate{domain.GateCaptcha, domain.GateQueue, domain.GateCode}

func bit(gate domain.Gate) gateSet { return 1 << slices.Index(allGates, gate) }

// Meet adds a gate.
func (c *Claims) Meet(gate domain.Gate) { c.Met |= bit(gate) }

// Passes signs and checks passes. All instances share the key.
type Passes struct {
	now  domain.Clock
	macs sync.Pool
}

// NewPasses derives the signing key from the shop's secret.
func NewPasses(clock domain.Clock, secret []byte) *Passes {
	key := seal.Key(secret, "pass")
	return &Passes{clock, sync.Pool{New: func() any { return hmac.New(sha256.New, key) }}}
}

// Check refuses a shopper whom the sale's rules leave out, or whose pass does not
// meet every gate. It also returns when a presale opens for them, if one does.
func (p *Passes) Check(sale *domain.Sale, caller domain.Caller, token string) (opensAt domain.Time, err error) {
	c, refusal := p.read(sale.ID, caller.UserID, token)
	if err := sale.CheckEligible(caller); err != nil {
		return c.OpensAt, err
	}
	now := p.now()
	for _, gate := range sale.Gates() {
		// The waiting room lets nobody in before the start, so it is no gate to a presale.
		inPresale := gate == domain.GateQueue && c.OpensAt != 0 && c.OpensAt <= now && now < sale.StartsAt
		if c.Met&bit(gate) == 0 && !inPresale {
			return c.OpensAt, &domain.Error{Code: domain.PassRequired, Message: cmp.Or(refusal, "This pass has not met every gate of this sale.")}
		}
	}
	return c.OpensAt, nil
}

// Resume returns what a shopper's earlier pass says, for a new one to build on.
// Of one that is not good, it keeps nothing.
func (p *Passes) Resume(sale, user domain.ID, token string) Claims {
	c, _ := p.read(sale, user, token)
	c.UserID, c.SaleID = user, sale
	return c
}

// Issue signs claims. A captcha's share of them lasts no longer than it did.
func (p *Passes) Issue(c Claims) *Pass {
	if c.Met&bit(domain.GateCaptcha) == 0 || c.ExpiresAt == 0 {
		c.ExpiresAt = max(p.now(), c.OpensAt).Add(passLife)
	}
	body, _ := binary.Append(nil, binary.BigEndian, c) // It fails only for a type of no fixed size.
	return &Pass{
		Token: base64.RawURLEncoding.EncodeToString(append(body, p.sign(body)...)), ExpiresAt: c.ExpiresAt, OpensAt: c.OpensAt,
		Gates: slices.DeleteFunc(slices.Clone(allGates), func(gate domain.Gate) bool { return c.Met&bit(gate) == 0 }),
	}
}

// read returns a good pass's claims, or none and the reason.
func (p *Passes) read(sale, user domain.ID, token string) (c Claims, refusal string) {
	const notYours = "This pass is not for you and this sale."
	if token == "" {
		return c, "This sale needs a pass."
	}
	raw, err := base64.RawURLEncoding.Strict().DecodeString(token)
	// Even the strict decoder passes over line breaks, so the text is measured too.
	if size := binary.Size(c) + passMACBytes; err != nil || len(raw) != size || len(token) != base64.RawURLEncoding.EncodedLen(size) {
		return c, notYours
	}
	body, mac := raw[:len(raw)-passMACBytes], raw[len(raw)-passMACBytes:]
	switch _, err = binary.Decode(body, binary.BigEndian, &c); {
	case err != nil || !hmac.Equal(mac, p.sign(body)) || c.UserID != user || c.SaleID != sale:
		return Claims{}, notYours
	case c.ExpiresAt <= p.now():
		return Claims{}, "This pass has expired."
	}
	return c, ""
}

func (p *Passes) sign(body []byte) []byte {
	mac := p.macs.Get().(hash.Hash)
	defer p.macs.Put(mac)
	mac.Reset()
	mac.Write(body)
	return mac.Sum(nil)[:passMACBytes]
}
