package kv_test

import (
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/repository/kv"
)

func TestTurnsFollowOneAnotherWithinThePatience(t *testing.T) {
	each(t, func(t *testing.T, store kv.Store) {
		turns := kv.NewTurns(store)
		var hours []float64
		for _, resource := range []string{"a", "a", "b", "a", "a", "a"} {
			hours = append(hours, turns(resource, time.Hour, 2*time.Hour).Round(time.Hour).Hours())
		}
		testkit.Equal(t, "hours to wait", hours, []float64{0, 1, 0, 2, 3, 3})
	})
}

func TestTurnsAreSharedWithinAShopAlone(t *testing.T) {
	url := testkit.Redis(t).URL
	wait := func(shop string) time.Duration {
		return kv.NewTurns(open(t, url, shop))("a", time.Hour, 0).Round(time.Hour)
	}
	testkit.Equal(t, "waits", []time.Duration{wait("one"), wait("one"), wait("other")}, []time.Duration{0, time.Hour, 0})
}
