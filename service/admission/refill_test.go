package admission

import (
	"testing"
	"testing/synctest"
	"time"

	"seckill/domain"
	"seckill/internal/slots"
)

func TestThePoolIsNotRefilledDuringARush(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rush := &slots.Rush{}
		captchas := &Captchas{slots: slots.New(drawQueue, rush), rush: rush}

		rush.Extend()
		if _, err := captchas.drawUnlessRushed(t.Context()); domain.CodeOf(err) != domain.Overloaded {
			t.Errorf("during the rush: got %v, want a refusal", err)
		}
		time.Sleep(time.Second)
		if drawn, err := captchas.drawUnlessRushed(t.Context()); err != nil || len(drawn) <= captchaDigits {
			t.Errorf("after the rush: got %d bytes and %v, want a captcha", len(drawn), err)
		}
	})
}
