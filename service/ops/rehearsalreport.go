package ops

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"seckill/domain"
)

const (
	// A shop keeps up while 99 of 100 shoppers have their answer this soon.
	promptAnswer = time.Second
	// Past this lateness, the sender and not the shop has set the pace.
	maxSenderLag = 100 * time.Millisecond
	maxSteps     = 60
)

// Report is what a rehearsal found.
type Report struct {
	Plan
	At domain.Time
	// Ordered shoppers were told that they got it. Failed ones got neither that nor sold_out.
	Ordered, Failed, Stored int
	Median, P99, Slowest    time.Duration
	Took, SenderLag         time.Duration
	Refusals                []Refusal
	Steps                   []Step
	StepLength              time.Duration
	Breaches                []string
}

// Refusal counts one reason.
type Refusal struct {
	Reason   string
	Shoppers int
}

// Step is a stretch of time: the waits of those who arrived in it, and the answers given in it.
type Step struct {
	Median, P99     time.Duration
	Orders, Refused int
}

func newReport(plan Plan, now domain.Time, presses []press) *Report {
	r := &Report{Plan: plan, At: now}
	for _, p := range presses {
		r.Took = max(r.Took, p.answered)
	}
	r.StepLength = (r.Took / maxSteps).Truncate(250*time.Millisecond) + 250*time.Millisecond
	r.Steps = make([]Step, r.Took/r.StepLength+1)
	var waits, lags []time.Duration
	stepWaits, refusals := make([][]time.Duration, len(r.Steps)), map[string]int{}
	for _, p := range presses {
		wait, arrival, step := p.answered-p.due, p.due/r.StepLength, &r.Steps[p.answered/r.StepLength]
		waits, lags, stepWaits[arrival] = append(waits, wait), append(lags, p.sent-p.due), append(stepWaits[arrival], wait)
		if p.outcome == ordered {
			r.Ordered, step.Orders = r.Ordered+1, step.Orders+1
		} else {
			refusals[p.outcome], step.Refused = refusals[p.outcome]+1, step.Refused+1
		}
	}
	r.Failed = len(presses) - r.Ordered - refusals[string(domain.SoldOut)]
	r.Median, r.P99, r.Slowest, r.SenderLag = percentile(waits, 50), percentile(waits, 99), percentile(waits, 100), percentile(lags, 99)
	for i, waits := range stepWaits {
		r.Steps[i].Median, r.Steps[i].P99 = percentile(waits, 50), percentile(waits, 99)
	}
	for _, reason := range slices.Sorted(maps.Keys(refusals)) {
		r.Refusals = append(r.Refusals, Refusal{reason, refusals[reason]})
	}
	slices.SortStableFunc(r.Refusals, func(a, b Refusal) int { return cmp.Compare(b.Shoppers, a.Shoppers) })
	return r
}

func percentile(waits []time.Duration, percent int) time.Duration {
	if len(waits) == 0 {
		return 0
	}
	slices.Sort(waits)
	return waits[(len(waits)*percent+99)/100-1].Round(100 * time.Microsecond)
}

// KeptUp reports whether everyone got a real answer, and nearly all of them promptly.
func (r *Report) KeptUp() bool { return r.Failed == 0 && r.P99 <= promptAnswer }

// Capacity is the shoppers a second that the shop was seen to serve.
func (r *Report) Capacity() int {
	if r.KeptUp() {
		return r.Rate
	}
	return int(float64(r.Shoppers-r.Failed) / r.Took.Seconds())
}

// Verdict says what crowd the set-up can take.
func (r *Report) Verdict() string {
	verdict := fmt.Sprintf("The shop kept up with %d shoppers a second, so it can take a crowd of at least %d in a minute. Raise --rate to find its limit.", r.Rate, 60*r.Rate)
	if !r.KeptUp() {
		verdict = fmt.Sprintf("The shop fell behind %d shoppers a second. It served about %d a second, which is a crowd of %d in a minute. "+
			"For a larger one, use a waiting room that admits fewer than that.", r.Rate, r.Capacity(), 60*r.Capacity())
	}
	if r.SenderLag > maxSenderLag {
		verdict += fmt.Sprintf(" The sender itself ran %s late, so the shop may do better: rehearse from another machine.", r.SenderLag)
	}
	return verdict
}
