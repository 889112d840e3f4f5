package gate

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/mojocn/base64Captcha"
	"golang.org/x/text/unicode/norm"

	"seckill/domain"
	"seckill/internal/seal"
	"seckill/internal/slots"
	"seckill/repository/kv"
)

const (
	// A blind guess at five digits is right once in 100,000 tries.
	captchaDigits  = 5
	captchaAnswers = 100_000
	captchaLife    = 3 * time.Minute
	// drawQueue is about a second of drawing.
	drawQueue = 400
)

// Captchas issues and checks captchas. The library only draws them: its own
// check accepts an empty answer for an unknown id.
type Captchas struct {
	passes *Passes
	sealer *seal.Sealer
	slots  *slots.Slots
	// A try is recorded in Redis for all instances, and here as well, so that
	// losing Redis gives a captcha no second try on this one.
	triedAnywhere *kv.Store
	triedHere     *kv.Counters
}

// NewCaptchas returns the captcha gate.
func NewCaptchas(secret []byte, passes *Passes, shared *kv.Store) *Captchas {
	return &Captchas{passes, seal.New(secret, "captcha"), slots.New(drawQueue), shared, kv.NewCounters()}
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
func (c *Captchas) Issue(ctx context.Context, sale *domain.Sale, user domain.ID, request CaptchaRequest) (*Captcha, error) {
	driver, err := request.driver()
	if err = cmp.Or(err, sale.CheckOpen(domain.Now())); err != nil {
		return nil, err
	}
	if !sale.Captcha {
		return nil, domain.Refuse(domain.InvalidState, "This sale has no captcha.")
	}
	var answer, dataURL string
	if !c.slots.Do(ctx, func() { answer, dataURL, err = draw(driver) }) {
		return nil, domain.Busy()
	}
	if err != nil {
		return nil, err
	}

	captcha := &Captcha{Image: dataURL, ExpiresAt: domain.Now().Add(captchaLife)}
	if request.Kind == "audio" {
		captcha.Image, captcha.Audio = "", dataURL
	}
	captcha.ID, err = c.sealer.Seal(riddle{answer, rand.Text(), user, sale.ID, captcha.ExpiresAt})
	return captcha, err
}

func (r CaptchaRequest) driver() (base64Captcha.Driver, error) {
	languages := []string{"en", "zh", "ja", "de", "ru"}
	language := cmp.Or(r.Language, "en")
	switch {
	case !slices.Contains(languages, language):
		return nil, domain.Invalid("language", "must be one of %s", strings.Join(languages, ", "))
	case r.Kind == "audio":
		return base64Captcha.NewDriverAudio(captchaDigits, language), nil
	case r.Kind == "image" || r.Kind == "":
		return base64Captcha.NewDriverDigit(80, 240, captchaDigits, 0.6, 60), nil
	}
	return nil, domain.Invalid("kind", "must be image or audio")
}

func draw(driver base64Captcha.Driver) (answer, dataURL string, err error) {
	n, err := rand.Int(rand.Reader, big.NewInt(captchaAnswers))
	if err != nil {
		return "", "", err
	}
	answer = fmt.Sprintf("%0*d", captchaDigits, n)
	item, err := driver.DrawCaptcha(answer)
	if err != nil {
		return "", "", err
	}
	return answer, item.EncodeB64string(), nil
}

// Solve spends a captcha's one try, and gives a pass for the right answer.
// Spaces and full-width digits in the answer do not matter.
func (c *Captchas) Solve(sale, user domain.ID, id, answer string) (*Pass, error) {
	var r riddle
	now := domain.Now()
	switch {
	case c.sealer.Open(id, &r) != nil || r.UserID != user || r.SaleID != sale:
		return nil, domain.Refuse(domain.CaptchaFailed, "This captcha is not one of yours for this sale. Get a new one.")
	case r.ExpiresAt <= now:
		return nil, domain.Refuse(domain.CaptchaFailed, "This captcha has expired. Get a new one.")
	case !c.firstTry(r.Serial):
		return nil, domain.Refuse(domain.CaptchaFailed, "This captcha has been tried already. Get a new one.")
	case strings.Join(strings.Fields(norm.NFKC.String(answer)), "") != r.Answer:
		return nil, domain.Refuse(domain.CaptchaFailed, "Those are not the digits. Get a new captcha.")
	}
	return c.passes.issue(claims{UserID: user, SaleID: sale, Met: metCaptcha, ExpiresAt: now.Add(passLife)}), nil
}

// firstTry keeps its record for twice a captcha's life, as clocks differ.
func (c *Captchas) firstTry(serial string) bool {
	tries := kv.Meter{Name: "captcha", Window: 2 * captchaLife}
	return c.triedHere.Count(tries, serial).Count == 1 && c.triedAnywhere.Count(tries, serial).Count == 1
}
