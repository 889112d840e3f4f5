package admission

import (
	"cmp"
	"context"
	"crypto/rand"
	"image/png"
	"time"

	"seckill/domain"
	"seckill/internal/seal"
	"seckill/internal/slots"
	"seckill/repository"
	"seckill/repository/kv"
	"seckill/service/cache"
)

const captchaLife = 3 * time.Minute

// Captchas is the captcha gate. It uses the library only to draw them, because the library's own check accepts an
// empty answer for an unknown id.
type Captchas struct {
	store  *repository.Store
	sealer *seal.Sealer
	slots  *slots.Slots
	rush   *slots.Rush
	images *cache.Pool
	png    png.Encoder
	// A try is counted in Redis, for all instances, and in this process too. So losing Redis allows no
	// second try on the same instance.
	triedAnywhere kv.Store
	triedHere     *kv.Counters
}

func newCaptchas(parts Parts) *Captchas {
	return &Captchas{
		store:         parts.Store,
		sealer:        seal.New(parts.Secret, "captcha"),
		slots:         slots.New(drawQueue, parts.Rush),
		rush:          parts.Rush,
		images:        parts.Pools.Pool("captchas"),
		png:           png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &pngBuffers{}},
		triedAnywhere: parts.Redis,
		triedHere:     kv.NewCounters(),
	}
}

// CaptchaRequest asks for an image, or for audio in a language.
type CaptchaRequest struct {
	Kind     string `json:"kind"`
	Language string `json:"language"`
	// Pass may open a presale.
	Pass string `json:"pass"`
}

// Captcha is an image or a sound, as a data URL. Its id is its challenge in encrypted form, so any instance can check
// an answer without storing anything.
type Captcha struct {
	ID        string      `json:"id"`
	Image     string      `json:"image,omitempty"`
	Audio     string      `json:"audio,omitempty"`
	ExpiresAt domain.Time `json:"expires_at"`
}

// challenge is what a captcha's id holds.
type challenge struct {
	Answer         string
	Serial         string
	UserID, SaleID domain.ID
	ExpiresAt      domain.Time
}

// issue refuses until the sale is open, unless it has a waiting room. People then take different times to solve their captchas, which
// spreads the burst of orders.
func (c *Captchas) issue(ctx context.Context, v *Visit, request CaptchaRequest) (*Captcha, error) {
	language := cmp.Or(request.Language, "en")
	if err := cmp.Or(
		domain.CheckOneOf("kind", cmp.Or(request.Kind, "image"), "image", "audio"),
		domain.CheckOneOf("language", language, "en", "zh", "ja", "de", "ru"),
		v.Sale.CheckOpenFrom(max(v.opening(), 1), v.Now),
	); err != nil {
		return nil, err
	}
	switch {
	case !v.Sale.Captcha:
		return nil, domain.Refuse(domain.InvalidState, "no_captcha", "This sale has no captcha.")
	case !v.Sale.HasStock() && !v.Sale.Waitlist:
		return nil, domain.Refuse(domain.SoldOut, "sale_sold_out", "This sale is sold out.")
	}

	var captcha Captcha
	var answer string
	var err error
	if request.Kind == "audio" {
		answer, captcha.Audio, err = c.audio(ctx, language)
	} else {
		answer, captcha.Image, err = c.image(ctx)
	}
	if err != nil {
		return nil, err
	}
	captcha.ExpiresAt = c.store.Now().Add(captchaLife)
	captcha.ID, err = c.sealer.Seal(challenge{
		Answer:    answer,
		Serial:    rand.Text(),
		UserID:    v.Shopper.UserID,
		SaleID:    v.Sale.ID,
		ExpiresAt: captcha.ExpiresAt,
	})
	return &captcha, err
}

// Check needs a solved captcha in a sale that has one.
func (c *Captchas) Check(v *Visit) error {
	if !v.Sale.Captcha {
		return nil
	}
	return v.need(domain.GateCaptcha)
}

// Meet uses up a captcha's one try. Spaces and full-width digits in the answer do not matter. A request that offers
// nothing to any gate counts as a failed captcha.
func (c *Captchas) Meet(_ context.Context, v *Visit, request PassRequest) error {
	isForOtherGates := request.CaptchaID == "" && request != (PassRequest{CaptchaAnswer: request.CaptchaAnswer})
	if isForOtherGates {
		return nil
	}
	var asked challenge
	switch {
	case c.sealer.Open(request.CaptchaID, &asked) != nil || asked.UserID != v.Shopper.UserID || asked.SaleID != v.Sale.ID:
		return domain.Refuse(domain.CaptchaFailed, "captcha_not_yours", "This captcha is not one of yours for this sale. Get a new one.")
	case asked.ExpiresAt <= v.Now, asked.ExpiresAt.Add(-captchaLife) < v.opening(): // The latter is from before a postponement.
		return domain.Refuse(domain.CaptchaFailed, "captcha_expired", "This captcha has expired. Get a new one.")
	}
	isFirstTry := c.countTry(asked.Serial)
	switch {
	case !isFirstTry:
		return domain.Refuse(domain.CaptchaFailed, "captcha_tried", "This captcha has been tried already. Get a new one.")
	case domain.TidyCode(request.CaptchaAnswer) != asked.Answer:
		return domain.Refuse(domain.CaptchaFailed, "captcha_wrong", "Those are not the digits. Get a new captcha.")
	}
	v.Pass.meet(domain.GateCaptcha)
	v.Pass.ExpiresAt = v.Now.Add(passLife)
	return nil
}

// Solver returns a function that reads a captcha's answer from its id. It takes the shop's
// secret, which is how a rehearsal gets through the gate with no back door in it.
func Solver(secret []byte) func(id string) (answer string, err error) {
	sealer := seal.New(secret, "captcha")
	return func(id string) (string, error) {
		var asked challenge
		err := sealer.Open(id, &asked)
		return asked.Answer, err
	}
}

// countTry records a try at a captcha, and reports whether it is the first. The record lasts twice as long as a
// captcha, to allow for clock skew.
func (c *Captchas) countTry(serial string) (isFirst bool) {
	tries := kv.Meter{Name: "captcha", Window: 2 * captchaLife}
	return c.triedHere.Count(tries, serial).Count == 1 && c.triedAnywhere.Count(tries, serial).Count == 1
}
