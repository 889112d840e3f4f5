package admission

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"hash"
	"slices"
	"strings"
	"sync"
	"time"

	"seckill/domain"
	"seckill/internal/seal"
)

const (
	passLife     = 10 * time.Minute
	passMACBytes = 16
	numberBytes  = 8
	// A token holds four numbers, the gates' names, the expiry, and the MAC of all that.
	// bench/wrk/journey.lua reads the first number, which is the shopper's id.
	gatesOffset    = 4 * numberBytes
	leastPassBytes = gatesOffset + numberBytes + passMACBytes
)

var (
	errNoPass       = domain.Refuse(domain.PassRequired, "no_pass", "This sale needs a pass.")
	errPassNotYours = domain.Refuse(domain.PassRequired, "pass_not_yours", "This pass is not for you and this sale.")
	errPassExpired  = domain.Refuse(domain.PassRequired, "pass_expired", "This pass has expired.")
	errGateNotMet   = domain.Refuse(domain.PassRequired, "gate_not_met", "This pass has not met every gate of this sale.")
)

// Pass lets one shopper try to buy in one sale, as often as they like until it expires.
type Pass struct {
	UserID, SaleID domain.ID
	// Gates are those that the shopper has met.
	Gates []domain.Gate
	// CodeID names the access code that met the code gate. OpensAt is when that code's presale opens, or 0.
	CodeID             domain.ID
	OpensAt, ExpiresAt domain.Time
}

func (p *Pass) meet(gate domain.Gate) {
	if !slices.Contains(p.Gates, gate) {
		p.Gates = append(p.Gates, gate)
		slices.Sort(p.Gates)
	}
}

func (p *Pass) forget(gate domain.Gate) {
	p.Gates = slices.DeleteFunc(p.Gates, func(met domain.Gate) bool { return met == gate })
}

// earnedAt is when the pass began to run. A renewal does not move it past a solved captcha.
func (p *Pass) earnedAt() domain.Time { return p.ExpiresAt.Add(-passLife) }

// SignedPass is a pass as its shopper gets it.
type SignedPass struct {
	Token     string        `json:"pass"`
	ExpiresAt domain.Time   `json:"expires_at"`
	OpensAt   domain.Time   `json:"opens_at"`
	Gates     []domain.Gate `json:"gates"`
}

// passes signs and reads passes.
type passes struct{ macs sync.Pool }

func newPasses(secret []byte) *passes {
	key := seal.Key(secret, "pass")
	return &passes{sync.Pool{New: func() any { return hmac.New(sha256.New, key) }}}
}

// issue signs a visit's pass. Renewing a pass never extends a solved captcha.
func (p *passes) issue(v *Visit) *SignedPass {
	pass := v.Pass
	if !slices.Contains(pass.Gates, domain.GateCaptcha) {
		pass.ExpiresAt = max(v.Now, pass.OpensAt).Add(passLife)
	}
	return &SignedPass{Token: p.sign(pass), ExpiresAt: pass.ExpiresAt, OpensAt: pass.OpensAt, Gates: append([]domain.Gate{}, pass.Gates...)}
}

func (p *passes) sign(pass Pass) string {
	body := make([]byte, 0, 2*leastPassBytes)
	for _, number := range [...]int64{int64(pass.UserID), int64(pass.SaleID), int64(pass.CodeID), int64(pass.OpensAt)} {
		body = binary.BigEndian.AppendUint64(body, uint64(number))
	}
	for _, gate := range pass.Gates {
		body = append(append(body, gate...), ' ')
	}
	body = binary.BigEndian.AppendUint64(body, uint64(pass.ExpiresAt))
	return base64.RawURLEncoding.EncodeToString(append(body, p.mac(body)...))
}

// read returns a valid token's pass. For any other, it returns a pass that has met no gate, and the reason.
func (p *passes) read(sale, user domain.ID, token string, now domain.Time) (pass Pass, fault error) {
	pass = Pass{UserID: user, SaleID: sale}
	if token == "" {
		return pass, errNoPass
	}
	raw, err := base64.RawURLEncoding.Strict().DecodeString(token)
	// Even the strict decoder ignores line breaks, so the token's length is checked too.
	if err != nil || len(raw) < leastPassBytes || len(token) != base64.RawURLEncoding.EncodedLen(len(raw)) {
		return pass, errPassNotYours
	}
	body, mac := raw[:len(raw)-passMACBytes], raw[len(raw)-passMACBytes:]
	numberAt := func(offset int) int64 { return int64(binary.BigEndian.Uint64(body[offset:])) }
	expiryOffset := len(body) - numberBytes
	switch {
	case !hmac.Equal(mac, p.mac(body)) || numberAt(0) != int64(user) || numberAt(numberBytes) != int64(sale):
		return pass, errPassNotYours
	case numberAt(expiryOffset) <= int64(now):
		return pass, errPassExpired
	}
	pass.CodeID, pass.OpensAt = domain.ID(numberAt(2*numberBytes)), domain.Time(numberAt(3*numberBytes))
	pass.ExpiresAt = domain.Time(numberAt(expiryOffset))
	for gate := range strings.FieldsSeq(string(body[gatesOffset:expiryOffset])) {
		pass.Gates = append(pass.Gates, domain.Gate(gate))
	}
	return pass, nil
}

func (p *passes) mac(body []byte) []byte {
	mac := p.macs.Get().(hash.Hash)
	defer p.macs.Put(mac)
	mac.Reset()
	mac.Write(body)
	return mac.Sum(nil)[:passMACBytes]
}
