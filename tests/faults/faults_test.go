// Package faults breaks a shop of three instances in the middle of a sale, and
// checks that every shopper was told the truth. See docs/faults.md.
package faults

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"seckill/internal/testkit"
)

const (
	// maxRigs is how many shops run at once. Runs mostly wait.
	maxRigs = 4
	// seedsPerRig is the fewest seeds that are worth starting another shop for.
	seedsPerRig = 4
)

func TestMain(m *testing.M) { testkit.Main(m) }

func TestSeededFaults(t *testing.T) {
	t.Parallel()
	first, last := seedRange(t)
	seeds := make(chan int, last-first+1)
	for seed := first; seed <= last; seed++ {
		seeds <- seed
	}
	close(seeds)

	total := &summary{byKind: map[string]int{}, resume: map[string]time.Duration{}}
	t.Cleanup(func() { t.Log(total) })
	for n := range min(maxRigs, max(1, len(seeds)/seedsPerRig)) {
		t.Run(fmt.Sprint("rig ", n), func(t *testing.T) {
			t.Parallel()
			rig := newRig(t, testkit.Binary(t))
			for seed := range seeds {
				began := time.Now()
				found := rig.play(seed)
				t.Logf("seed %d: %d breaches in %.1f s", seed, len(found.breaches), time.Since(began).Seconds())
				for _, breach := range found.breaches {
					t.Errorf("seed %d: %s", seed, breach)
				}
				total.add(faultOf(seed), found)
			}
		})
	}
}

func TestABuildThatAnswers201WithoutACommitIsCaught(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "mariadbd", "mysqld")
	const cutsCommit = 1

	breaches := newRig(t, flawedBinary(t), trustsLostCommit.Option()).play(cutsCommit).breaches

	if !slices.ContainsFunc(breaches, func(breach string) bool { return strings.HasPrefix(breach, wrongOrder) }) {
		t.Errorf("the harness found %q, want %q among them", breaches, wrongOrder)
	}
}

// seedRange reads SECKILL_TEST_SEEDS: 100 for the seeds 1 to 100, or 37-40.
// By default each kind of fault meets a purchase.
func seedRange(t *testing.T) (first, last int) {
	text := cmp.Or(os.Getenv("SECKILL_TEST_SEEDS"), strconv.Itoa(len(kinds)))
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		from, to = "1", text
	}
	first, firstErr := strconv.Atoi(from)
	last, lastErr := strconv.Atoi(to)
	if firstErr != nil || lastErr != nil || first < 1 || last < first {
		t.Fatalf("SECKILL_TEST_SEEDS is %q, want a count such as 100 or a range such as 37-40", text)
	}
	return first, last
}

type summary struct {
	mu sync.Mutex
	tally
	seeds, breaches int
	byKind          map[string]int
	resume          map[string]time.Duration
}

func (s *summary) add(f fault, found result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seeds++
	s.orders += found.orders
	s.charges += found.charges
	s.transfers += found.transfers
	s.refunds += found.refunds
	s.confirming += found.confirming
	s.breaches += len(found.breaches)
	s.byKind[f.name]++
	s.resume[f.name] = max(s.resume[f.name], found.resume)
}

func (s *summary) String() string {
	var lines strings.Builder
	var longest time.Duration
	for _, f := range kinds {
		longest = max(longest, s.resume[f.name])
		fmt.Fprintf(&lines, "\n%-26s %3d runs, resumed within %.2f s", f.name, s.byKind[f.name], s.resume[f.name].Seconds())
	}
	return fmt.Sprintf("%d seeds, %d orders, %d payments (%d by card), %d refunds, %d holds that waited for the provider, %d breaches, longest time to resume %.2f s%s",
		s.seeds, s.orders, s.charges+s.transfers, s.charges, s.refunds, s.confirming, s.breaches, longest.Seconds(), lines.String())
}
