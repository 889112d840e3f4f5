package testkit

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"time"

	"seckill/internal/seal"
)

// Pass is what a shopper gets for meeting gates.
type Pass struct {
	Pass  string
	Gates []string
}

// Standing is a place in a waiting room. Place is 0 before the start.
type Standing struct {
	Place, Ahead, Joined int
	WaitSeconds          *int `json:"wait_seconds"`
	Stock, Pass, Outcome string
	Wishes, Gates        []string
	OrderID              string `json:"order_id"`
}

// Ticket is an entry in a draw. Only a proof says whether it won.
type Ticket struct {
	Entry     string `json:"entry"`
	VariantID string `json:"variant_id"`
	Won       bool   `json:"won"`
}

// AccessCode lets its holder into a sale.
type AccessCode struct {
	Code        string
	SingleUse   bool   `json:"single_use"`
	UsedBy      string `json:"used_by"`
	UsedByEmail string `json:"used_by_email"`
}

// MakeCodes adds access codes to a sale.
func (s *Shop) MakeCodes(sale Sale, body JSON) []AccessCode {
	s.t.Helper()
	return Read[List[AccessCode]](s.Admin.Post(sale.AdminPath()+"/codes", body)).Data
}

// Redeem asks for a pass with an access code.
func (c *Client) Redeem(sale Sale, code string) *Answer {
	return c.Post(sale.Path()+"/passes", JSON{"code": code})
}

// Join asks for a place in a waiting room.
func (c *Client) Join(sale Sale) *Answer { return c.Post(sale.Path()+"/queue", nil) }

// Wish asks for a place with wishes for some of the sale's items, which are named by their positions.
func (c *Client) Wish(sale Sale, items ...int) *Answer {
	wishes := []string{}
	for _, i := range items {
		wishes = append(wishes, sale.Items[i].VariantID)
	}
	return c.Post(sale.Path()+"/queue", JSON{"wishes": wishes})
}

// Standing reads the caller's place in a waiting room.
func (c *Client) Standing(sale Sale) Standing {
	c.shop.t.Helper()
	return Read[Standing](c.Get(sale.Path() + "/queue"))
}

// AwaitStanding waits until the caller's place meets a condition, and returns it.
func (c *Client) AwaitStanding(sale Sale, what string, holds func(Standing) bool) (standing Standing) {
	c.shop.t.Helper()
	Eventually(c.shop.t, what, func() bool {
		standing = c.Standing(sale)
		return holds(standing)
	})
	return standing
}

// AwaitTurn waits until the caller is let in, and returns the pass.
func (c *Client) AwaitTurn(sale Sale) string {
	c.shop.t.Helper()
	return c.AwaitStanding(sale, "the shopper is let in", func(s Standing) bool { return s.Pass != "" }).Pass
}

// Enter asks for an entry in a draw.
func (c *Client) Enter(sale Sale, body JSON) *Answer { return c.Post(sale.Path()+"/entries", body) }

// Waitlist asks for a place on a waitlist.
func (c *Client) Waitlist(sale Sale, body JSON) *Answer { return c.Post(sale.Path()+"/waitlist", body) }

// Pass reads the answer as a pass.
func (a *Answer) Pass() Pass {
	a.t.Helper()
	return Read[Pass](a)
}

// Redate signs a pass again with another expiry, so that no test waits for one.
func (s *Shop) Redate(pass string, expiry time.Time) string {
	s.t.Helper()
	const expiryBytes, macBytes = 8, 16
	raw, err := base64.RawURLEncoding.DecodeString(pass)
	Must(s.t, err)
	body := binary.BigEndian.AppendUint64(raw[:len(raw)-macBytes-expiryBytes], uint64(expiry.UnixMilli()))
	mac := hmac.New(sha256.New, seal.Key(s.secret(), "pass"))
	mac.Write(body)
	return base64.RawURLEncoding.EncodeToString(mac.Sum(body)[:len(raw)])
}
