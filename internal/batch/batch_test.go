package batch

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

var errFull = errors.New("full")

func TestJobsThatWaitShareBatchesUpToTheBound(t *testing.T) {
	// Each letter is a job that comes while the first batch runs. Capitals go first.
	for jobs, want := range map[string]string{
		"":           "[-]",
		"abc":        "[- abc]",
		"abcdefghij": "[- abcd efgh] without ij",
		"abA":        "[- Aab]",
		"abcdefghA":  "[- Aabcd efgh]",
		"aABCDE":     "[- ABa CD] without E",
	} {
		synctest.Test(t, func(t *testing.T) {
			var batches []string
			var refused []rune
			release := make(chan struct{})
			b := New(4, 2, errFull, func(jobs []rune) error {
				<-release
				batches = append(batches, string(jobs))
				return nil
			})
			var callers sync.WaitGroup
			for _, job := range "-" + jobs {
				do := b.Do
				if 'A' <= job && job <= 'Z' {
					do = b.DoFirst
				}
				callers.Go(func() {
					if errors.Is(do(job), errFull) {
						refused = append(refused, job)
					}
				})
				synctest.Wait()
			}
			close(release)
			callers.Wait()

			got := fmt.Sprint(batches)
			if len(refused) > 0 {
				got += " without " + string(refused)
			}
			if got != want {
				t.Errorf("%q ran as %s, want %s", jobs, got, want)
			}
		})
	}
}

func TestAPanicFailsOnlyItsOwnBatch(t *testing.T) {
	b := New(4, 2, errFull, func(jobs []string) error {
		if jobs[0] == "bad" {
			panic("broken")
		}
		return nil
	})
	if err := b.Do("bad"); err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("the batch that panicked gives %v", err)
	}
	if err := b.Do("good"); err != nil {
		t.Errorf("the next batch gives %v", err)
	}
}

func TestEachCallerHearsOfTheOneBatchThatRanItsJob(t *testing.T) {
	type job struct {
		runs    int
		outcome error
	}
	for seed := range uint64(20) {
		synctest.Test(t, func(t *testing.T) {
			const size = 8
			random, durations := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, 1))
			b := New(size, 2, errFull, func(jobs []*job) error {
				time.Sleep(time.Duration(durations.IntN(10)) * time.Millisecond)
				outcome := fmt.Errorf("a batch of %d", len(jobs))
				if len(jobs) > size+size/2 || slices.ContainsFunc(jobs, func(j *job) bool { return j.runs > 0 }) {
					t.Errorf("seed %d: %v is too large, or repeats a job", seed, outcome)
				}
				for _, j := range jobs {
					j.runs, j.outcome = j.runs+1, outcome
				}
				return outcome
			})
			var callers sync.WaitGroup
			for range 200 {
				do := []func(*job) error{b.Do, b.Do, b.DoFirst}[random.IntN(3)]
				callers.Go(func() {
					j := &job{outcome: errFull}
					if err := do(j); !errors.Is(err, j.outcome) {
						t.Errorf("seed %d: a caller heard %v, and its job had %v", seed, err, j.outcome)
					}
				})
				time.Sleep(time.Duration(random.IntN(800)) * time.Microsecond)
			}
			callers.Wait()
			if b.Queued() != 0 {
				t.Errorf("seed %d: %d jobs still count as queued", seed, b.Queued())
			}
			time.Sleep(time.Second) // The last batch may have begun to linger.
		})
	}
}
