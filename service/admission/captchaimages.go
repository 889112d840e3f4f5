package admission

import (
	"context"
	"crypto/rand"
	"fmt"
	"math/big"
	"time"

	"github.com/mojocn/base64Captcha"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	// A blind guess at five digits is right once in 100,000 tries.
	captchaDigits  = 5
	captchaAnswers = 100_000
	// drawQueue is about a second of drawing.
	drawQueue = 400

	// The pool fills from topUpAhead before a sale opens, and between sales
	// keeps one in idleShare of its depth.
	topUpAhead = 15 * time.Minute
	idleShare  = 100
)

// drawing is a captcha that belongs to nobody yet.
type drawing struct{ Answer, DataURL string }

func (c *Captchas) drawImage(ctx context.Context) (drawing, error) {
	return c.draw(ctx, base64Captcha.NewDriverDigit(80, 240, captchaDigits, 0.6, 60))
}

func (c *Captchas) drawAudio(ctx context.Context, language string) (drawing, error) {
	return c.draw(ctx, base64Captcha.NewDriverAudio(captchaDigits, language))
}

func (c *Captchas) draw(ctx context.Context, driver base64Captcha.Driver) (drawn drawing, err error) {
	n, err := rand.Int(rand.Reader, big.NewInt(captchaAnswers))
	if err != nil {
		return drawn, err
	}
	drawn.Answer = fmt.Sprintf("%0*d", captchaDigits, n)
	if !c.slots.Do(ctx, func() {
		var item base64Captcha.Item
		if item, err = driver.DrawCaptcha(drawn.Answer); err == nil {
			drawn.DataURL = item.EncodeB64string()
		}
	}) {
		return drawn, domain.Busy()
	}
	return drawn, err
}

// PoolJob keeps up to depth images ready.
func (c *Captchas) PoolJob(store *repository.Store, depth int) job.Job {
	return c.images.Job(func(ctx context.Context) (int, error) {
		now := store.Now()
		if needed, err := store.Read(ctx).HasCaptchaSale(now, now.Add(topUpAhead)); !needed {
			return depth / idleShare, err
		}
		return depth, nil
	})
}
