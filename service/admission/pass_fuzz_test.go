package admission

import (
	"reflect"
	"testing"

	"seckill/domain"
)

const now domain.Time = 1_800_000_000_000

// A pass reads the same for its own shopper, sale and shop, until it expires.
func FuzzPassRoundTrip(f *testing.F) {
	f.Add(int64(7), int64(12), uint8(1), int64(0), true)
	f.Add(int64(1)<<62, int64(1), uint8(7), int64(now), false)
	f.Add(int64(3), int64(4), uint8(0), int64(0), false)
	shop, otherShop := newPasses([]byte("secret")), newPasses([]byte("another secret"))
	f.Fuzz(func(t *testing.T, userID, saleID int64, met uint8, opensAt int64, expired bool) {
		user, sale := domain.ID(userID), domain.ID(saleID)
		pass := Pass{UserID: user, SaleID: sale, CodeID: sale ^ user, OpensAt: domain.Time(opensAt), ExpiresAt: now + 1}
		for i, gate := range []domain.Gate{domain.GateCaptcha, domain.GateQueue, domain.GateCode} {
			if met>>i&1 == 1 {
				pass.meet(gate)
			}
		}
		want := pass
		if expired {
			pass.ExpiresAt, want = now, Pass{UserID: user, SaleID: sale}
		}
		token := shop.sign(pass)

		if got, fault := shop.read(sale, user, token, now); !reflect.DeepEqual(got, want) || (fault != nil) != expired {
			t.Fatalf("%+v came back as %+v, %q", pass, got, fault)
		}
		wantRefused(t, shop, sale+1, user, token)
		wantRefused(t, shop, sale, user+1, token)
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
	const user, sale = 7, 12
	shop := newPasses([]byte("secret"))
	token := shop.sign(Pass{UserID: user, SaleID: sale, Gates: []domain.Gate{domain.GateCaptcha}, ExpiresAt: now + 1})
	f.Fuzz(func(t *testing.T, at, drop uint8, insert string) {
		from := min(int(at), len(token))
		if altered := token[:from] + insert + token[min(from+int(drop), len(token)):]; altered != token {
			wantRefused(t, shop, sale, user, altered)
		}
	})
}

func wantRefused(t *testing.T, shop *passes, sale, user domain.ID, token string) {
	t.Helper()
	if pass, fault := shop.read(sale, user, token, now); fault == nil || !reflect.DeepEqual(pass, Pass{UserID: user, SaleID: sale}) {
		t.Fatalf("%q gives user %d in sale %d the pass %+v, %q", token, user, sale, pass, fault)
	}
}
