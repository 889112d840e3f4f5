package admission

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"seckill/domain"
	"seckill/internal/seal"
	"seckill/internal/slots"
	"seckill/repository/kv"
	"seckill/service/cache"
)

const captchaLife = 3 * time.Minute

// Captchas issues and checks captchas. The library only draws them: its own
// check accepts an empty answer for an unknown id.
type Captchas struct {
	now    domain.Clock
	sealer *seal.Sealer
	slots  *slots.Slots
	images *cache.Pool[drawing]
	// A try is recorded in Redis for all instances, and here as well, so that
	// losing Redis gives a captcha no second try on this one.
	triedAnywhere kv.Store
	triedHere     *kv.Counters
}

// NewCaptchas returns the captcha gate.
func NewCaptchas(clock domain.Clock, secret []byte, shared kv.Store, shelf *cache.Shelf, rush *slots.Rush) *Captchas {
	c := &Captchas{
		now: clock, sealer: seal.New(secret, "captcha"), slots: slots.New(drawQueue, rush),
		triedAnywhere: shared, triedHere: kv.NewCounters(),
	}
	c.images = cache.NewPool(shelf, "captchas", c.drawImage)
	return c
}

// CaptchaRequest asks for an image, or for audio in a language.
type CaptchaRequest struct {
	Kind     string `json:"kind"`
	Language string `json:"language"`
}

// Captcha is a challenge, as a data URL. Its id is a sealed riddle, so that any
// instance can check it.
type Captcha struct {
	ID        string      `json:"id"`
	Image     string      `json:"image,omitempty"`
	Audio     string      `json:"audio,omitempty"`
	ExpiresAt domain.Time `json:"expires_at"`
}

type riddle struct {
	Answer         string
	Serial         string
	UserID, SaleID domain.ID
	ExpiresAt      domain.Time
}

// Issue makes a captcha for one shopper and one sale. It waits for the sale to
// open, so that the time people take to solve it spreads the burst.
func (c *Captchas) Issue(ctx context.Context, sale *domain.Sale, claims Claims, request CaptchaRequest) (*Captcha, error) {
	language := cmp.Or(request.Language, "en")
	if err := cmp.Or(
		domain.CheckOneOf("kind", cmp.Or(request.Kind, "image"), "image", "audio"),
		domain.CheckOneOf("language", language, "en", "zh", "ja", "de", "ru"),
		sale.CheckOpenFrom(claims.OpensAt, c.now()),
	); err != nil {
		return nil, err
	}
	if !sale.Captcha {
		return nil, domain.Refuse(domain.InvalidState, "This sale has no captcha.")
	}
	var (
		captcha Captcha
		drawn   drawing
		err     error
	)
	if request.Kind == "audio" {
		drawn, err = c.drawAudio(ctx, language)
		captcha.Audio = drawn.DataURL
	} else {
		drawn, err = c.images.Take(ctx)
		captcha.Image = drawn.DataURL
	}
	if err != nil {
		return nil, err
	}
	captcha.ExpiresAt = c.now().Add(captchaLife)
	captcha.ID, err = c.sealer.Seal(riddle{drawn.Answer, rand.Text(), claims.UserID, sale.ID, captcha.ExpiresAt})
	return &captcha, err
}

// Solve spends a captcha's one try, and for the right answer adds its gate to the claims.
// Spaces and full-width digits in the answer do not matter.
func (c *Captchas) Solve(claims *Claims, id, answer string) error {
	var r riddle
	now := c.now()
	switch {
	case c.sealer.Open(id, &r) != nil || r.UserID != claims.UserID || r.SaleID != claims.SaleID:
		return domain.Refuse(domain.CaptchaFailed, "This captcha is not one of yours for this sale. Get a new one.")
	case r.ExpiresAt <= now:
		return domain.Refuse(domain.CaptchaFailed, "This captcha has expired. Get a new one.")
	case !c.firstTry(r.Serial):
		return domain.Refuse(domain.CaptchaFailed, "This captcha has been tried already. Get a new one.")
	case domain.TidyCode(answer) != r.Answer:
		return domain.Refuse(domain.CaptchaFailed, "Those are not the digits. Get a new captcha.")
	}
	claims.Meet(domain.GateCaptcha)
	claims.ExpiresAt = now.Add(passLife)
	return nil
}

// firstTry keeps its record for twice a captcha's life, as clocks differ.
func (c *Captchas) firstTry(serial string) bool {
	tries := kv.Meter{Name: "captcha", Window: 2 * captchaLife}
	return c.triedHere.Count(tries, serial).Count == 1 && c.triedAnywhere.Count(tries, serial).Count == 1
}
