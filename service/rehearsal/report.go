package rehearsal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"seckill/domain"
)

const (
	// A shop keeps up while 99 of 100 requests have their answer this soon.
	promptAnswer = time.Second
	// Past this lateness, the sender and not the shop has set the pace.
	maxSenderLag = 100 * time.Millisecond
	maxSpans     = 60
)

// Report is what a rehearsal found. Its times run from the crowd's start.
type Report struct {
	Plan
	At domain.Time
	// Ordered counts the shoppers who were told that they had an order, and Stored the orders in the database. Failed
	// counts those who were not served to the end.
	Ordered, Paid, Entered, Failed, Stored int

	LastOrder, LastKnew, LastPaid, SenderLag time.Duration
	Waits
	Steps      []StepReport
	Refusals   []Refusal
	Spans      []Span
	SpanLength time.Duration
	Breaches   []string
}

// Waits describe how long some requests took, from when each was due.
type Waits struct{ Median, P99, Slowest time.Duration }

// StepReport is all the requests of one step. Failed ones got no answer, or a refusal other than sold_out.
type StepReport struct {
	Name             string
	Requests, Failed int
	Waits
}

// Refusal counts the shoppers whose journey ended for one reason.
type Refusal struct {
	Reason   string
	Shoppers int
}

// Span is a stretch of time, with the answers that came in it.
type Span struct {
	Waits
	Orders, Refused int
}

func newReport(plan Plan, sale *domain.Sale, now domain.Time, shoppers []shopper) *Report {
	r := &Report{Plan: plan, At: now}
	r.Units = unitsOf(sale)
	var calls []call
	var lags []time.Duration
	outcomes := map[string]int{}
	for _, s := range shoppers {
		calls = append(calls, s.calls...)
		lags = append(lags, s.senderLag)
		outcomes[s.outcome]++
		r.LastKnew = max(r.LastKnew, s.knewAt)
		if s.order != "" {
			r.Ordered++
			r.LastOrder = max(r.LastOrder, s.knewAt)
		}
		if s.outcome == paid {
			r.LastPaid = max(r.LastPaid, s.due)
		}
	}
	r.Paid, r.Entered = outcomes[paid], outcomes[entered]
	r.Failed = len(shoppers) - r.Paid - r.Entered - outcomes[soldOut]
	r.Waits, r.SenderLag = waitsOf(calls), percentile(lags, 99)

	for _, reason := range slices.Sorted(maps.Keys(outcomes)) {
		if reason != paid && reason != entered {
			r.Refusals = append(r.Refusals, Refusal{reason, outcomes[reason]})
		}
	}
	slices.SortStableFunc(r.Refusals, func(a, b Refusal) int { return cmp.Compare(b.Shoppers, a.Shoppers) })
	r.addSteps(calls)
	r.addSpans(calls)
	return r
}

func (r *Report) addSteps(calls []call) {
	for _, step := range steps() {
		own := where(calls, func(c call) bool { return c.step == step })
		failed := where(own, func(c call) bool { return c.refusal != "" && c.refusal != soldOut })
		if len(own) > 0 {
			r.Steps = append(r.Steps, StepReport{string(step), len(own), len(failed), waitsOf(own)})
		}
	}
}

func (r *Report) addSpans(calls []call) {
	const grain = 250 * time.Millisecond
	took := slices.MaxFunc(calls, func(a, b call) int { return cmp.Compare(a.answered, b.answered) }).answered
	r.SpanLength = (took / maxSpans).Truncate(grain) + grain
	for from := time.Duration(0); from <= took; from += r.SpanLength {
		own := where(calls, func(c call) bool { return c.answered.Truncate(r.SpanLength) == from })
		orders := where(own, func(c call) bool { return c.gotOrder || c.refusal == "" && c.step == entering })
		refused := where(own, func(c call) bool { return c.refusal != "" })
		r.Spans = append(r.Spans, Span{waitsOf(own), len(orders), len(refused)})
	}
}

func where(calls []call, fits func(call) bool) (found []call) {
	for _, c := range calls {
		if fits(c) {
			found = append(found, c)
		}
	}
	return found
}

func waitsOf(calls []call) Waits {
	waits := make([]time.Duration, len(calls))
	for i, c := range calls {
		waits[i] = c.answered - c.due
	}
	return Waits{percentile(waits, 50), percentile(waits, 99), percentile(waits, 100)}
}

func percentile(waits []time.Duration, percent int) time.Duration {
	if len(waits) == 0 {
		return 0
	}
	slices.Sort(waits)
	return rounded(waits[(len(waits)*percent+99)/100-1])
}

// rounded keeps two or three digits of a wait.
func rounded(wait time.Duration) time.Duration {
	switch {
	case wait >= time.Second:
		return wait.Round(10 * time.Millisecond)
	case wait >= 10*time.Millisecond:
		return wait.Round(time.Millisecond)
	}
	return wait.Round(100 * time.Microsecond)
}

// KeptUp reports whether everyone was served, and nearly every request promptly.
func (r *Report) KeptUp() bool { return r.Failed == 0 && r.P99 <= promptAnswer }

// Story tells in a merchant's words how the sale went.
func (r *Report) Story() string {
	var stock string
	switch {
	case r.Entered > 0:
		stock = fmt.Sprintf("%d shoppers entered the draw.", r.Entered)
	case r.Ordered == r.Units:
		stock = fmt.Sprintf("All %d units were gone after %.1f seconds.", r.Units, r.LastOrder.Seconds())
	default:
		stock = fmt.Sprintf("The stock did not run out: %d of %d units were taken.", r.Ordered, r.Units)
	}
	story := fmt.Sprintf("%s The last shopper knew where they stood after %.1f seconds.", stock, r.LastKnew.Seconds())
	if r.Paid > 0 {
		story += fmt.Sprintf(" %d had paid after %.1f seconds.", r.Paid, r.LastPaid.Seconds())
	}
	if r.Failed > 0 {
		story += fmt.Sprintf(" %d gave up, because the shop did not serve them.", r.Failed)
	}
	return story
}

// Verdict says what crowd the set-up can take.
func (r *Report) Verdict() string {
	verdict := fmt.Sprintf("The shop kept up with %d shoppers a second, so it can take a crowd of at least %d in a minute. "+
		"Raise --rate to find its limit.", r.Rate, 60*r.Rate)
	if !r.KeptUp() {
		served := int(float64(r.Shoppers-r.Failed) / r.LastKnew.Seconds())
		verdict = fmt.Sprintf("The shop fell behind %d shoppers a second. It served about %d a second, which is a crowd of %d in a minute. "+
			"For a larger one, use a waiting room that admits fewer than that.", r.Rate, served, 60*served)
	}
	if r.SenderLag > maxSenderLag {
		verdict += fmt.Sprintf(" The sender itself ran %s late, so the shop may do better: rehearse from another machine.", r.SenderLag)
	}
	return verdict
}
