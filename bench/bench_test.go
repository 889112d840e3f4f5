package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"seckill/internal/localserver"
)

// runPurchases aims purchase.lua at a handler, with a crowd of the given size.
func runPurchases(t *testing.T, shoppers int, duration time.Duration, handler http.HandlerFunc) (result, error) {
	t.Helper()
	dir := t.TempDir()
	w, err := newWrk(dir, 8)
	if errors.Is(err, localserver.ErrNotInstalled) && os.Getenv("SECKILL_TEST_REQUIRE") != "all" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	var tokens []byte
	for i := range shoppers {
		tokens = fmt.Appendf(tokens, "token%d\n", i)
	}
	tokensFile := filepath.Join(dir, "tokens")
	if err := os.WriteFile(tokensFile, tokens, 0o600); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(handler)
	defer server.Close()
	return w.run(t.Context(), purchaseLoad(server.URL, tokensFile, "7,8", duration, answerCreated))
}

func TestPurchaseScriptCountsEveryRequestAndRepeatsNoShopper(t *testing.T) {
	for name, tc := range map[string]struct {
		duration time.Duration
		work     time.Duration
		ranOut   bool
	}{
		"until the shoppers run out": {duration: time.Minute, ranOut: true},
		"until the time is up":       {duration: time.Second, work: 50 * time.Millisecond},
	} {
		t.Run(name, func(t *testing.T) {
			const shoppers = 500
			var mu sync.Mutex
			paths := map[string]int{}
			requests, tokens, keys := 0, map[string]bool{}, map[string]bool{}
			got, err := runPurchases(t, shoppers, tc.duration, func(w http.ResponseWriter, r *http.Request) {
				time.Sleep(tc.work)
				mu.Lock()
				defer mu.Unlock()
				requests++
				paths[r.URL.Path]++
				tokens[r.Header.Get("Authorization")], keys[r.Header.Get("Idempotency-Key")] = true, true
				w.WriteHeader(http.StatusCreated)
			})
			if err != nil {
				t.Fatal(err)
			}
			if got.Answers[answerCreated] != requests || len(tokens) != requests || len(keys) != requests {
				t.Errorf("counted %v of %d requests, from %d shoppers with %d keys", got.Answers, requests, len(tokens), len(keys))
			}
			if paths["/api/v1/sales/7/orders"] != requests/2 || len(paths) != 2 {
				t.Errorf("dealt %d requests as %v, want half to each sale", requests, paths)
			}
			if got.RanOut != tc.ranOut || got.RanOut != (requests == shoppers) {
				t.Errorf("ran out = %v after %d requests, want %v", got.RanOut, requests, tc.ranOut)
			}
		})
	}
}

func TestOneUnexpectedAnswerFailsTheRun(t *testing.T) {
	_, err := runPurchases(t, 500, time.Minute, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "Bearer token250" {
			http.Error(w, `{"code":"overloaded"}`, http.StatusServiceUnavailable)
			return
		}
		w.WriteHeader(http.StatusCreated)
	})
	if err == nil || !strings.Contains(err.Error(), "503 overloaded:1") {
		t.Errorf("err = %v, want it to name the answer", err)
	}
}

func TestALoadThatMayBeBusyAllowsNoOtherRefusal(t *testing.T) {
	l := load{want: answerCreated, mayBeBusy: true}
	for refusal, allowed := range map[string]bool{answerBusy: true, "503 outcome_unknown": false, answerSoldOut: false} {
		if err := (result{Answers: map[string]int{answerCreated: 9, refusal: 1}}).expect(l); (err == nil) != allowed {
			t.Errorf("%s: err = %v, want allowed = %v", refusal, err, allowed)
		}
	}
}

func TestAChosenCaseBringsThoseItNeeds(t *testing.T) {
	chosen, err := choose(allCases(&rig{}), regexp.MustCompile("^peak memory"))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, c := range chosen {
		names = append(names, c.name)
	}
	if want := []string{textbookDesign, warmPurchases, "peak memory"}; !slices.Equal(names, want) {
		t.Errorf("chose %q, want %q", names, want)
	}
}

func TestTableJudgesTheMedianAgainstEveryBound(t *testing.T) {
	goal := target{rateRatio.atLeast(5), p99Ratio.below(0.1)}
	got := table([]benchCase{
		{name: "fast", baseline: "base", target: goal},
		{name: "slow", baseline: "base", target: goal},
		{name: "late", baseline: "base", target: goal},
		{name: "large", target: target{megabytes.below(300)}},
		{name: "long", target: target{elapsed.below(30)}},
		{name: "lean", target: target{streamMemory.below(40), streamDelay.below(1)}},
		{name: "longer", baseline: "long", target: target{timeRatio.below(13)}},
		{name: "silent", target: target{elapsed.below(30)}},
	}, map[string][]sample{
		"base":   {{rate: 100, p99Millis: 500}},
		"fast":   {{rate: 9000, p99Millis: 40}, {rate: 1, p99Millis: 900}, {rate: 600, p99Millis: 1}},
		"slow":   {{rate: 499, p99Millis: 40}},
		"late":   {{rate: 600, p99Millis: 60}},
		"large":  {{figures: figures{megabytes.of(301)}}},
		"long":   {{figures: figures{elapsed.of(31)}, rate: 50}},
		"lean":   {{figures: figures{streamMemory.of(10), streamDelay.of(0)}}, {figures: figures{streamMemory.of(50), streamDelay.of(0)}}},
		"longer": {{figures: figures{elapsed.of(434)}}},
		"silent": {{rate: 50}},
	})
	for _, want := range []string{
		"| fast | 600/s | 40.0 ms | 6.00 × base, p99 0.080 × | ≥ 5 ×, p99 < 0.1 × | yes |",
		"| slow | 499/s | 40.0 ms | 4.99 × base, p99 0.080 × | ≥ 5 ×, p99 < 0.1 × | **no** |",
		"| late | 600/s | 60.0 ms | 6.00 × base, p99 0.120 × | ≥ 5 ×, p99 < 0.1 × | **no** |",
		"| large | 301 MB |  |  | < 300 MB | **no** |",
		"| long | 31.0 s, beside 50/s |  |  | < 30 s | **no** |",
		"| lean | 30.0 KB each, 99% told in 0.00 s |  |  | < 40 KB each, 99% told in < 1 s | yes |",
		"| longer | 434.0 s |  | time 14.00 × long | time < 13 × | **no** |",
		"| silent | 50/s |  |  | < 30 s | **no** |",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no row %q in\n%s", want, got)
		}
	}
}

func TestTheChartDrawsEachMedianToScale(t *testing.T) {
	samples := map[string][]sample{committedPurchases: {{rate: 1}, {rate: 500}, {rate: 900}}, redisYes: {{rate: 1000}}, unitRows: {{rate: 100}}}
	if _, err := chart(samples); err == nil {
		t.Error("a chart without the textbook design is drawn")
	}
	samples[textbookDesign] = []sample{{rate: 10}}
	if drawn, err := chart(samples); err != nil || !strings.Contains(drawn, `width="265" height="20" fill="#cc2c16"`) || !strings.Contains(drawn, ">500<") {
		t.Errorf("want the shop's bar half as long as the longest: %v\n%s", err, drawn)
	}
}
