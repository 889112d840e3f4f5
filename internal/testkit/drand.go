package testkit

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

// These are the real round 1000 of drand, so that a shop under test verifies with the key that it ships with.
const (
	DrandRound      = 1000
	DrandSignature  = "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39"
	DrandRandomness = "fe290beca10872ef2fb164d2aa4442de4566183ec51c56ff3cd603d930e54fdd"
)

// Drand gives the shop two stand-ins for drand's mirrors. The first forges its answers, and the second answers for
// any round with DrandSignature. A test stores DrandRound as its draw's round to have the draw made.
func Drand(t testing.TB) Option {
	mirror := func(signature string) string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `{"round":%d,"signature":%q,"randomness":"00"}`, DrandRound, signature)
		}))
		t.Cleanup(server.Close)
		return server.URL
	}
	return Setting("SECKILL_DRAND_URLS", mirror("a"+DrandSignature[1:])+","+mirror(DrandSignature))
}
