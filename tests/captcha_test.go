package tests

import (
	"bytes"
	"encoding/base64"
	"image/png"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/width"

	"seckill/internal/testkit"
)

func gated() Plan { return Plan{Rules: JSON{"captcha": true}} }

func TestAGatedSaleNeedsThisShoppersPassForThisSale(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, otherSale, shoppers := shop.NewSale(gated()), shop.NewSale(gated()), shop.Shoppers(2)
		shopper := shoppers[0]
		pass := shopper.Pass(sale)
		testkit.Equal(t, "gates", sale.Gates, []string{"captcha"})

		for _, wrong := range []string{"", "made-up", pass[1:], shopper.Pass(otherSale), shoppers[1].Pass(sale), shopper.Captcha(sale).ID} {
			shopper.Buy(sale, JSON{"pass": wrong}).Refused("pass_required")
		}

		order := shopper.On(1).Buy(sale, JSON{"pass": pass}).Order()
		shopper.Cancel(order).Want(http.StatusOK)
		shopper.Buy(sale, JSON{"pass": pass}).Want(http.StatusCreated)
	}, testkit.Instances(2))
}

func TestACaptchaHasOneTry(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shopper := shop.NewSale(gated()), shop.Shopper()

		id := shopper.Captcha(sale).ID
		digits := shop.SolveCaptcha(id)
		answers := testkit.Crowd(20, func(i int) *testkit.Answer { return shopper.On(i).TryCaptcha(sale, id, digits) })
		testkit.Equal(t, "racing tries", answers.Tally(), Tally{testkit.Created: 1, "captcha_failed": 19})

		// A decoder that skips line breaks would make this a second name for it.
		shopper.TryCaptcha(sale, id+"\n", digits).Refused("captcha_failed")

		id = shopper.Captcha(sale).ID
		shopper.TryCaptcha(sale, id, "wrong").Refused("captcha_failed")
		shopper.On(1).TryCaptcha(sale, id, shop.SolveCaptcha(id)).Refused("captcha_failed")
	}, testkit.Instances(2))
}

func TestACaptchaIsBoundToItsShopperAndSale(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, otherSale, shoppers := shop.NewSale(gated()), shop.NewSale(gated()), shop.Shoppers(2)

	id := shoppers[0].Captcha(sale).ID
	shoppers[1].TryCaptcha(sale, id, shop.SolveCaptcha(id)).Refused("captcha_failed")
	id = shoppers[0].Captcha(sale).ID
	shoppers[0].TryCaptcha(otherSale, id, shop.SolveCaptcha(id)).Refused("captcha_failed")

	shoppers[0].TryCaptcha(sale, "unknown", "").Refused("captcha_failed")
	shoppers[0].TryCaptcha(sale, "", "").Refused("captcha_failed")
	shoppers[0].TryCaptcha(sale, shoppers[0].Captcha(sale).ID, "").Refused("captcha_failed")
}

func TestAnAnswerMayHaveOuterSpacesOrFullWidthDigits(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, shopper := shop.NewSale(gated()), shop.Shopper()
	for _, typed := range []func(string) string{
		func(digits string) string { return "  " + digits + " " },
		func(digits string) string { return width.Widen.String(" " + digits) },
	} {
		id := shopper.Captcha(sale).ID
		shopper.TryCaptcha(sale, id, typed(shop.SolveCaptcha(id))).Want(http.StatusCreated)
	}
}

func TestEachCaptchaIsFreshAndTooLongToGuess(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, shopper := shop.NewSale(gated()), shop.Shopper()
	// Three digits would be guessed exactly once in 1,000.
	longEnough := regexp.MustCompile(`^\d{4,}$`)
	seen := map[string]bool{}
	for range 10 {
		captcha := shopper.Captcha(sale)
		_, err := png.Decode(bytes.NewReader(dataOf(t, captcha.Image)))
		testkit.Must(t, err)
		digits := shop.SolveCaptcha(captcha.ID)
		if !longEnough.MatchString(digits) {
			t.Errorf("the answer is %q, want four digits or more", digits)
		}
		seen[digits] = true
	}
	if len(seen) < 8 {
		t.Errorf("ten captchas had only the answers %v", seen)
	}
}

func TestAnAudioCaptchaGivesAPassToo(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, shopper := shop.NewSale(gated()), shop.Shopper()
	for _, language := range []string{"en", "zh", "ja", "de", "ru"} {
		captcha := testkit.Read[testkit.Captcha](shopper.Post(sale.Path()+"/captchas", JSON{"kind": "audio", "language": language}))
		testkit.Equal(t, "the kind of file", http.DetectContentType(dataOf(t, captcha.Audio)), "audio/wave")
		shopper.TryCaptcha(sale, captcha.ID, shop.SolveCaptcha(captcha.ID)).Want(http.StatusCreated)
	}
	shopper.Post(sale.Path()+"/captchas", JSON{"kind": "video"}).Invalid("kind")
	shopper.Post(sale.Path()+"/captchas", JSON{"kind": "audio", "language": "xx"}).Invalid("language")
}

func TestCaptchasAreIssuedOnlyWhileAGatedSaleIsOpen(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shopper := shop.Shopper()
	ask := func(sale testkit.Sale) *testkit.Answer { return shopper.Post(sale.Path()+"/captchas", nil) }
	ask(shop.NewSale(Plan{Rules: JSON{"captcha": true, "starts_at": time.Now().Add(time.Minute)}})).Refused("not_started")
	ask(shop.NewSale(Plan{})).Refused("invalid_state")

	sale := shop.NewSale(gated())
	ask(sale).Want(http.StatusCreated).WantHeader("Cache-Control", "no-store")
	shop.Admin.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK)
	ask(sale).Refused("paused")
	shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
	ask(sale).Refused("ended")
}

func TestASoldOutSaleDrawsNoCaptchaUnlessItHasAWaitlist(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithMetrics())
	sale, shoppers := shop.NewSale(Plan{Stock: []int{1}, Rules: JSON{"captcha": true}}), shop.Shoppers(2)
	order := shoppers[0].Buy(sale, JSON{"pass": shoppers[0].Pass(sale)}).Order()
	shop.AwaitState(sale, "sold_out")
	for _, kind := range []string{"image", "audio"} {
		shoppers[1].Post(sale.Path()+"/captchas", JSON{"kind": kind}).Refused("sold_out")
	}
	testkit.Equal(t, "captchas used", takes(shop, "captchas", "hit")+takes(shop, "captchas", "miss"), 1)

	shoppers[0].Cancel(order).Want(http.StatusOK)
	shop.AwaitState(sale, "open")
	shoppers[0].Buy(sale, JSON{"pass": shoppers[0].Pass(sale)}).Want(http.StatusCreated)
	shop.Edit(sale, JSON{"waitlist": true})
	shoppers[1].Waitlist(sale, JSON{"pass": shoppers[1].Pass(sale)}).Want(http.StatusCreated)
}

func dataOf(t *testing.T, dataURL string) []byte {
	t.Helper()
	_, encoded, _ := strings.Cut(dataURL, ";base64,")
	data, err := base64.StdEncoding.DecodeString(encoded)
	testkit.Must(t, err)
	return data
}
