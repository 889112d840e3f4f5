package testkit

import (
	"reflect"
	"testing"
	"time"
)

const (
	// patience is long enough for a busy machine under the race detector.
	patience     = 30 * time.Second
	pollInterval = 25 * time.Millisecond
)

// Equal fails the test unless got and want are deeply equal.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// Eventually polls a condition until it holds, and ends the test if it never does.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %s in vain until %s", patience, what)
		}
	}
}

// Await reads a path under /api/v1 until the answer has the outcome.
func (c *Client) Await(path, outcome string) {
	c.shop.t.Helper()
	Eventually(c.shop.t, "GET "+path+" gives "+outcome, func() bool { return c.Get(path).Outcome() == outcome })
}

// AwaitState waits until every instance shows the sale in a state.
func (s *Shop) AwaitState(sale Sale, state string) {
	s.t.Helper()
	for i := range s.Instances {
		Eventually(s.t, "the sale is "+state, func() bool { return s.Guest.On(i).Get(sale.Path()).Sale().State == state })
	}
}
