package main

import (
	"runtime/debug"
	"testing"

	"seckill/internal/bulky"
)

func gcPercent() int {
	percent := debug.SetGCPercent(100)
	debug.SetGCPercent(percent)
	return percent
}

func TestPacingTheCollectorWaitsForBulkyWork(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	pacing := gcJob()
	pace := func() int {
		if err := pacing.Run(t.Context()); err != nil {
			t.Fatal(err)
		}
		return gcPercent()
	}

	ran := bulky.Do(t.Context(), func() {
		if before, after := gcPercent(), pace(); after != before {
			t.Errorf("during bulky work, the target moved from %d to %d", before, after)
		}
	})

	if after := pace(); !ran || after != mostGCPercent {
		t.Errorf("the work ran: %t; the target is then %d, want %d", ran, after, mostGCPercent)
	}
}
