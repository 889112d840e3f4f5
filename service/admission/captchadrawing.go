package admission

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"image/png"
	"math/big"
	"sync"

	"github.com/mojocn/base64Captcha"

	"seckill/domain"
)

const (
	// A blind guess at five digits is right once in 100,000 tries.
	captchaDigits  = 5
	captchaAnswers = 100_000
	// drawQueue is about two seconds of drawing.
	drawQueue = 2000
)

// image takes a captcha from the pool, or draws one if the pool is empty. The shopper needs it in order to buy, so
// this drawing does not yield the CPU in a rush.
func (c *Captchas) image(ctx context.Context) (answer, dataURL string, err error) {
	drawn, found := c.images.Take()
	if !found {
		ran := c.slots.DoUrgently(ctx, func() { drawn, err = c.drawImage() })
		if !ran {
			err = domain.Busy()
		}
	}
	if err != nil {
		return "", "", err
	}
	return string(drawn[:captchaDigits]), "data:image/png;base64," + base64.StdEncoding.EncodeToString(drawn[captchaDigits:]), nil
}

// drawImage returns an answer's digits, followed by their PNG. The library would
// make a new compressor for each image, which costs more than drawing it.
func (c *Captchas) drawImage() ([]byte, error) {
	answer, item, err := draw(base64Captcha.NewDriverDigit(80, 240, captchaDigits, 0.6, 60))
	if err != nil {
		return nil, err
	}
	drawn := bytes.NewBufferString(answer)
	err = c.png.Encode(drawn, item.(*base64Captcha.ItemDigit).Paletted)
	return drawn.Bytes(), err
}

func (c *Captchas) audio(ctx context.Context, language string) (answer, dataURL string, err error) {
	ran := c.slots.Do(ctx, func() {
		var item base64Captcha.Item
		answer, item, err = draw(base64Captcha.NewDriverAudio(captchaDigits, language))
		if err == nil {
			dataURL = item.EncodeB64string()
		}
	})
	if !ran {
		err = domain.Busy()
	}
	return answer, dataURL, err
}

func draw(driver base64Captcha.Driver) (answer string, item base64Captcha.Item, err error) {
	n, err := rand.Int(rand.Reader, big.NewInt(captchaAnswers))
	if err != nil {
		return "", nil, err
	}
	answer = fmt.Sprintf("%0*d", captchaDigits, n)
	item, err = driver.DrawCaptcha(answer)
	return answer, item, err
}

// pngBuffers lets the encoder reuse its compressors.
type pngBuffers struct{ pool sync.Pool }

func (b *pngBuffers) Get() *png.EncoderBuffer {
	buffer, _ := b.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (b *pngBuffers) Put(buffer *png.EncoderBuffer) { b.pool.Put(buffer) }
