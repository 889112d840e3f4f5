package stream

import (
	"strings"
	"testing"
)

func TestAHubThatPanicsTurnsItsWatchersAway(t *testing.T) {
	h := openHub(&Service{}, 1) // Without a store, its first poll panics.
	<-h.ready
	if _, err := h.enter(&Watcher{}); err == nil || !strings.Contains(err.Error(), "panic") {
		t.Errorf("got %v, want the panic", err)
	}
}
