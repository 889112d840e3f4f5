package account

import (
	"encoding/base32"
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
