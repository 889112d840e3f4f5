package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"seckill/internal/localserver"
)

// system is the processes that answer a load. Only app is always there.
type system struct {
	app          *localserver.Server
	mysql, redis *localserver.Process
}

// sample is the figures of one run. Those that do not apply are zero.
type sample struct {
	answers   int
	rate      float64
	p99Millis float64
	maxMillis float64
	// busy counts the refusals of a load that allows them.
	busy int
	// CPU time for each request, in microseconds.
	appCPU, mysqlCPU, redisCPU, wrkCPU float64
	// figures are the case's own results, which a target can bound.
	figures figures
	// subject names what the figures are of, where the run picks that.
	subject string
	// asides go in a note under the table.
	asides figures
	// ranOut marks a run cut short because every shopper had been used.
	ranOut bool
}

func (s sample) String() string { return s.result() + cell(", p99 %.1f ms", s.p99Millis) }

func (s sample) result() string {
	if len(s.figures) == 0 {
		return cell("%.0f/s", s.rate)
	}
	return strings.TrimSpace(s.subject+" "+s.figures.String()) + cell(", beside %.0f/s", s.rate)
}

// measurer is measure, or something that wraps it.
type measurer func(ctx context.Context, label string, sys system, l load) (sample, error)

// measure runs a load and asides where the CPU time went.
func (r *rig) measure(ctx context.Context, label string, sys system, l load) (sample, error) {
	return r.measureBy(ctx, label, sys, l.want, func() (result, error) { return r.wrk.run(ctx, l) })
}

// measureBy is measure for any sender, whose answers of one kind are counted.
func (r *rig) measureBy(ctx context.Context, label string, sys system, want string, send func() (result, error)) (sample, error) {
	before, err := cpuSeconds(sys.app.Process, sys.mysql, sys.redis)
	if err != nil {
		return sample{}, err
	}
	profiled := make(chan error, 1)
	go func() { profiled <- r.profile(ctx, label, sys.app) }()
	res, loadErr := send()
	after, cpuErr := cpuSeconds(sys.app.Process, sys.mysql, sys.redis)
	if err := errors.Join(loadErr, cpuErr, <-profiled); err != nil {
		return sample{}, fmt.Errorf("%w\nthe server's log:\n%s", err, sys.app.LogTail())
	}

	answers := res.Answers[want]
	microsEach := 1e6 / float64(answers)
	return sample{
		answers:   answers,
		rate:      float64(answers) / res.Seconds,
		p99Millis: res.P99Millis,
		maxMillis: res.MaxMillis,
		busy:      res.Answers[answerBusy],
		appCPU:    (after[0] - before[0]) * microsEach,
		mysqlCPU:  (after[1] - before[1]) * microsEach,
		redisCPU:  (after[2] - before[2]) * microsEach,
		wrkCPU:    res.CPUSeconds * microsEach,
		ranOut:    res.RanOut,
	}, nil
}

// profile saves a CPU profile of the coming run. Only a shop has the private
// listener that serves one.
func (r *rig) profile(ctx context.Context, label string, app *localserver.Server) error {
	if r.profileDir == "" || app.MetricsURL == "" {
		return nil
	}
	address, err := url.Parse(app.MetricsURL)
	if err != nil {
		return err
	}
	address.Path, address.RawQuery = "/debug/pprof/profile", "seconds="+wholeSeconds(r.duration)
	profile, err := get(ctx, address.String())
	if err != nil {
		return err
	}
	if err := os.MkdirAll(r.profileDir, 0o750); err != nil {
		return err
	}
	name := regexp.MustCompile(`\W+`).ReplaceAllString(strings.ToLower(label), "-") + ".pprof"
	return os.WriteFile(filepath.Join(r.profileDir, name), profile, 0o600)
}
