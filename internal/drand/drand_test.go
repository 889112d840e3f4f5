package drand

import (
	"encoding/hex"
	"testing"
	"time"

	"github.com/cloudflare/circl/ecc/bls12381"
)

func TestOnlyARoundsOwnSignatureVerifies(t *testing.T) {
	const signature = "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39"
	if got, err := Verify(1000, signature); err != nil || got != "fe290beca10872ef2fb164d2aa4442de4566183ec51c56ff3cd603d930e54fdd" {
		t.Errorf("round 1000 gives %q, %v", got, err)
	}
	if _, err := Verify(1001, signature); err == nil {
		t.Error("the signature passes as the next round's")
	}
	var point bls12381.G1
	raw, _ := hex.DecodeString(signature)
	if err := point.SetBytes(raw); err != nil {
		t.Fatal(err)
	}
	for _, wrong := range []string{"", "zz", signature[2:], signature + "00", "a" + signature[1:], hex.EncodeToString(point.Bytes())} {
		if _, err := Verify(1000, wrong); err == nil {
			t.Errorf("%q verifies", wrong)
		}
	}
}

func TestTheRoundAfterAnInstantIsTheFirstThatIsNotPublic(t *testing.T) {
	for at := DueAt(1000); at.Before(DueAt(1003)); at = at.Add(250 * time.Millisecond) {
		if round := RoundAfter(at); !DueAt(round).After(at) || DueAt(round-1).After(at) {
			t.Errorf("round %d does not come first after %s", round, at)
		}
	}
}
