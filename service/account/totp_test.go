package account

import (
	"encoding/base32"
	"net/url"
	"strings"
	"testing"

	"seckill/domain"
)

// The SHA-1 vectors of RFC 6238, appendix B. A code of six digits is the end of one of eight.
func TestCodesFollowRFC6238AndAllowOneStepEitherWay(t *testing.T) {
	secret := base32.StdEncoding.EncodeToString([]byte("12345678901234567890"))
	for seconds, code := range map[int64]string{
		59: "94287082", 1111111109: "07081804", 1111111111: "14050471",
		1234567890: "89005924", 2000000000: "69279037", 20000000000: "65353130",
	} {
		step := seconds / 30
		for drift, want := range map[int64]int64{-60: 0, -30: step, 0: step, 30: step, 60: 0} {
			if got := stepOf(secret, code[2:], domain.Time((seconds+drift)*1000)); got != want && seconds+drift > 0 {
				t.Errorf("the code of second %d, %d s later: got step %d, want %d", seconds, drift, got, want)
			}
		}
	}
}

func TestAnAppReadsTheShopsNameAndTheEmailAsTheyAre(t *testing.T) {
	const shop, email = "B&Q + C/D? 100% #1 茶", "a+b/c&d@example.com"
	key, err := newTOTPKey(shop, email)
	if err != nil {
		t.Fatal(err)
	}
	address, err := url.Parse(key.URL())
	if err != nil || address.Query().Get("issuer") != shop || address.Path != "/"+shop+":"+email ||
		strings.Count(address.EscapedPath(), "/") != 1 || strings.Contains(key.URL(), "+") || len(key.Secret()) != 32 || key.Period() != 30 {
		t.Errorf("the address is %s: %v", key.URL(), err)
	}
}
