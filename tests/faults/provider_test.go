package faults

import (
	"context"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

const (
	expireSession = "POST /v1/checkout/sessions/{id}/expire"

	collectEvery = 50 * time.Millisecond
	// maxDelay is long enough for notices to overtake each other, and the end of a hold.
	maxDelay = 1500 * time.Millisecond
	// longestLease is how long the check of a process that has died waits for another.
	longestLease = 20 * time.Second
)

func withProvider(provider *fakestripe.Server) []testkit.Option {
	return []testkit.Option{
		testkit.Setting("SECKILL_STRIPE_API_URL", provider.URL),
		testkit.Setting("SECKILL_STRIPE_SECRET_KEY", fakestripe.SecretKey),
		testkit.Setting("SECKILL_STRIPE_WEBHOOK_SECRET", fakestripe.WebhookSecret),
		// Each instance would otherwise name its own address, and so ask for a page of its own.
		testkit.Setting("SECKILL_PUBLIC_URL", "http://127.0.0.1"),
	}
}

// carryNotices takes the provider's notices to the shop, late and to any instance. It loses
// one in five, doubles one in five, and repeats none that fails. The function that it
// returns drops those that are still on their way, and gives the shop's answers.
func (r *run) carryNotices() (stop func() testkit.Answers) {
	ctx, cancel := context.WithCancel(r.ctx)
	dice := rand.New(rand.NewPCG(uint64(r.seed), ^uint64(0)))
	copies := []int{0, 1, 1, 1, 2}
	var carrying sync.WaitGroup
	var mu sync.Mutex
	var answers testkit.Answers
	carry := func(notice fakestripe.Event, to *testkit.Client, delay time.Duration) {
		if !pause(ctx, delay) {
			return
		}
		signature := fakestripe.Signature(notice.Body(), fakestripe.WebhookSecret, time.Now())
		answer := to.Within(requestTimeout).With("Stripe-Signature", signature).Post("/providers/"+card+"/events", notice.Body())
		mu.Lock()
		defer mu.Unlock()
		answers = append(answers, answer)
	}
	carrying.Go(func() {
		for pause(ctx, collectEvery) {
			for _, notice := range r.provider.TakeEvents() {
				for range copies[dice.IntN(len(copies))] {
					to, delay := r.Guest.On(dice.IntN(instances)), time.Duration(dice.Int64N(int64(maxDelay)))
					carrying.Go(func() { carry(notice, to, delay) })
				}
			}
		}
	})
	return func() testkit.Answers {
		cancel()
		carrying.Wait()
		return answers
	}
}

// checkNotices expects the shop to have taken each notice, or to have asked for it again.
func (r *run) checkNotices(answers testkit.Answers) {
	for _, answer := range answers {
		if answer.Err == nil && !isSuccess(answer) && answer.Status != http.StatusServiceUnavailable {
			r.breach("a notice was refused: %s", answer)
		}
	}
}

// skipLeases saves the wait for the checks that the fault has cut short. It brings
// forward only what would be due soon anyway, so a check that was lost stays lost.
func (r *run) skipLeases() {
	now := time.Now()
	r.moveChecks(now.Add(longestLease), now)
}

// shelveChecks keeps the routine checks of a run that is over from slowing the next ones.
func (r *run) shelveChecks() {
	tomorrow := time.Now().Add(24 * time.Hour)
	r.moveChecks(tomorrow.Add(-12*time.Hour), tomorrow)
}

// moveChecks gives a new time to each check that is due by some time. It takes one
// row after another, as a statement on many could deadlock with the shop's.
func (r *run) moveChecks(dueBy, to time.Time) {
	rows, err := r.DB.Query("SELECT id, next_attempt_at FROM checks WHERE status = 'pending' AND next_attempt_at <= ?", dueBy.UnixMilli())
	testkit.Must(r.t, err)
	defer rows.Close()
	for rows.Next() {
		var id, at int64
		testkit.Must(r.t, rows.Scan(&id, &at))
		r.Exec("UPDATE checks SET next_attempt_at = ? WHERE id = ? AND next_attempt_at = ?", to.UnixMilli(), id, at)
	}
	testkit.Must(r.t, rows.Err())
}
