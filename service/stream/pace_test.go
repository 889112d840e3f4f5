package stream

import (
	"testing"
	"time"
)

func TestStockMessagesSlowDownAsStreamsGrow(t *testing.T) {
	const looks = 240 // One minute's.
	for _, c := range []struct {
		streams int
		isNews  bool
		want    int
	}{{100, false, 240}, {2500, false, 240}, {5000, false, 120}, {20_000, false, 30}, {20_000, true, 31}} {
		var p pace
		rounds, now := 0, time.Now()
		for range looks {
			if p.allows(now, c.streams, c.isNews) {
				rounds++
			}
			now = now.Add(coalesceFor)
		}
		if rounds != c.want {
			t.Errorf("%+v: got %d rounds", c, rounds)
		}
	}
}

func TestASellOutDoesNotWaitForTheCountBeforeIt(t *testing.T) {
	var p pace
	now := time.Now()
	if !p.allows(now, 20_000, false) || p.allows(now.Add(coalesceFor), 20_000, false) || !p.allows(now.Add(coalesceFor), 20_000, true) {
		t.Error("want the first count at once, the second held back, and the news at once")
	}
}
