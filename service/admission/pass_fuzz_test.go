package admission

import (
	"testing"
	"time"

	"seckill/domain"
)

// A pass gives its claims back to its own shopper, sale and shop, until it expires.
func FuzzPassRoundTrip(f *testing.F) {
	f.Add(int64(7), int64(12), uint8(1), int64(0), true)
	f.Add(int64(1)<<62, int64(1), uint8(7), int64(1_800_000_000_000), false)
	passes, otherShop := NewPasses(domain.SystemClock, []byte("secret")), NewPasses(domain.SystemClock, []byte("another secret"))
	f.Fuzz(func(t *testing.T, userID, saleID int64, met uint8, opensAt int64, expired bool) {
		user, sale := domain.ID(userID), domain.ID(saleID)
		// With the captcha met, Issue keeps the expiry that it is given.
		claims := Claims{user, sale, gateSet(met) | bit(domain.GateCaptcha), sale ^ user, domain.Time(opensAt), domain.SystemClock().Add(time.Hour)}
		want := claims
		if expired {
			claims.ExpiresAt, want = domain.SystemClock().Add(-time.Hour), Claims{}
		}
		token := passes.Issue(claims).Token

		if got, refusal := passes.read(sale, user, token); got != want || (refusal != "") != expired {
			t.Fatalf("%+v came back as %+v, %q", claims, got, refusal)
		}
		wantRefused(t, passes, sale+1, user, token)
		wantRefused(t, passes, sale, user+1, token)
		wantRefused(t, otherShop, sale, user, token)
	})
}

// No text is a pass but the one that was issued.
func FuzzAlteredPass(f *testing.F) {
	f.Add(uint8(0), uint8(255), "")
	f.Add(uint8(0), uint8(1), "B")
	f.Add(uint8(22), uint8(1), "w")
	f.Add(uint8(65), uint8(1), "B")
	f.Add(uint8(255), uint8(0), "==")
	f.Add(uint8(30), uint8(0), "\n")
	const user, sale, farOff = 7, 12, 1 << 45
	passes := NewPasses(domain.SystemClock, []byte("secret"))
	token := passes.Issue(Claims{UserID: user, SaleID: sale, Met: bit(domain.GateCaptcha), ExpiresAt: farOff}).Token
	f.Fuzz(func(t *testing.T, at, drop uint8, insert string) {
		from := min(int(at), len(token))
		if altered := token[:from] + insert + token[min(from+int(drop), len(token)):]; altered != token {
			wantRefused(t, passes, sale, user, altered)
		}
	})
}

func wantRefused(t *testing.T, passes *Passes, sale, user domain.ID, token string) {
	t.Helper()
	if claims, refusal := passes.read(sale, user, token); refusal == "" || claims != (Claims{}) {
		t.Fatalf("%q gives user %d in sale %d the claims %+v, %q", token, user, sale, claims, refusal)
	}
}
