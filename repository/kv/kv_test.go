package kv_test

import (
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/repository/kv"
)

func open(t *testing.T, url, namespace string) kv.Store {
	t.Helper()
	store, err := kv.Open(t.Context(), url, namespace, slog.New(slog.DiscardHandler))
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, store.Close()) })
	return store
}

// each runs a test on Redis and on its twin.
func each(t *testing.T, test func(*testing.T, kv.Store)) {
	t.Run("memory", func(t *testing.T) { test(t, open(t, "", "a")) })
	t.Run("redis", func(t *testing.T) {
		store := open(t, testkit.Redis(t).URL, "a")
		test(t, store)
		testkit.Equal(t, "Redis in use throughout", store.Shared(), true)
	})
}

func TestRacingCountsEachGetTheirOwnNumber(t *testing.T) {
	each(t, func(t *testing.T, store kv.Store) {
		meters := []kv.Meter{{Name: "a", Window: time.Hour}, {Name: "b", Window: time.Minute}}
		got, want := make([]int64, 400), make([]int64, 400)
		var all sync.WaitGroup
		for i := range got {
			want[i] = int64(i/4 + 1)
			all.Go(func() {
				meter := meters[i%2]
				tally := store.Count(meter, []string{"x", "y"}[i/2%2])
				if got[i] = tally.Count; tally.Left > meter.Window || tally.Left < meter.Window/2 {
					t.Errorf("%v left of %v", tally.Left, meter.Window)
				}
			})
		}
		all.Wait()
		slices.Sort(got)
		testkit.Equal(t, "counts", got, want)
	})
}

func TestACounterStartsAgainAfterItsWindow(t *testing.T) {
	each(t, func(t *testing.T, store kv.Store) {
		meter := kv.Meter{Name: "a", Window: 50 * time.Millisecond}
		store.Count(meter, "x")
		testkit.Eventually(t, "a new window", func() bool { return store.Count(meter, "x").Count == 1 })
	})
}

func TestCopiesAreSharedWithinAShopAlone(t *testing.T) {
	url := testkit.Redis(t).URL
	open(t, url, "a").Set(time.Minute, kv.Copy{Key: "k", Value: []byte("v")})
	testkit.Equal(t, "the same shop", open(t, url, "a").Get("none", "k"), [][]byte{nil, []byte("v")})
	testkit.Equal(t, "another shop", open(t, url, "b").Get("k"), [][]byte{nil})
}
