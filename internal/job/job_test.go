package job

import (
	"context"
	"log/slog"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
)

func TestAJobThatPanicsIsCountedLoggedOnceAndRunAgain(t *testing.T) {
	const panics = 4
	ctx, stop := context.WithCancel(t.Context())
	runs, metrics := 0, prometheus.NewRegistry()
	var log strings.Builder
	Run(ctx, slog.New(slog.NewTextHandler(&log, nil)), Counted(metrics, []Job{{Name: "break", Run: func(context.Context) error {
		runs++
		switch {
		case runs > panics:
			stop()
			return ctx.Err()
		case runs%2 == 0:
			return Each([]int{1}, func(int) error { panic("in a goroutine") })
		}
		panic("in the job")
	}}})...)

	families, err := metrics.Gather()
	if err != nil {
		t.Fatal(err)
	}
	if got := families[0].GetMetric()[0].GetCounter().GetValue(); got != panics {
		t.Errorf("counted %g failures, want %d", got, panics)
	}
	if strings.Count(log.String(), "job failed") != 1 || !strings.Contains(log.String(), "panic: in the job") {
		t.Errorf("the log is:\n%s", &log)
	}
}
