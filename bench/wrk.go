package main

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"seckill/internal/localserver"
)

const (
	// wrk counts a slower answer as a socket error, and leaves it out of p99.
	answerTimeout = 30 * time.Second
	// The longest that a load may take to get through every shopper.
	wholeCrowdTimeout = 5 * time.Minute
)

// Kinds of answer, as the scripts name them.
const (
	answerOK      = "ok"
	answerError   = "error"
	answerCreated = "201"
	answerSoldOut = "409 sold_out"
	answerDone    = "done"
	answerBusy    = "503 overloaded"
)

//go:embed wrk/*.lua
var scripts embed.FS

// wrk runs the load generator, on one thread so that it leaves the other cores
// to the servers.
type wrk struct {
	program     localserver.Binary
	scriptDir   string
	connections int
}

// load is one run of a script.
type load struct {
	script string
	url    string
	args   []string
	env    localserver.Env
	// limit is wrk's own clock.
	limit time.Duration
	// want is the one kind of answer that the run may get, unless mayBeBusy adds answerBusy.
	want      string
	mayBeBusy bool
	// connections is zero for the usual number.
	connections int
}

// result is the line that report.lua prints.
type result struct {
	Answers      map[string]int `json:"answers"`
	Unanswered   int            `json:"unanswered"`
	SocketErrors int            `json:"socket_errors"`
	RanOut       bool           `json:"ran_out"`
	Seconds      float64        `json:"seconds"`
	CPUSeconds   float64        `json:"cpu_seconds"`
	P99Millis    float64        `json:"p99_ms"`
	MaxMillis    float64        `json:"max_ms"`
}

func newWrk(dir string, connections int) (wrk, error) {
	program, err := localserver.FindProgram("wrk")
	if err != nil {
		return wrk{}, err
	}
	w := wrk{program: localserver.Binary(program), scriptDir: filepath.Join(dir, "wrk"), connections: connections}
	return w, os.CopyFS(dir, scripts)
}

func readLoad(url string, duration time.Duration) load {
	return load{script: "read.lua", url: url, limit: duration, want: answerOK}
}

// purchaseLoad sends purchases for the duration, or until the shoppers run out.
func purchaseLoad(url, tokensFile, saleID string, duration time.Duration, want string) load {
	return load{
		script: "purchase.lua",
		url:    url,
		args:   []string{tokensFile, saleID, wholeSeconds(duration)},
		limit:  duration + answerTimeout,
		want:   want,
	}
}

// run fails unless every request got the wanted kind of answer.
func (w wrk) run(ctx context.Context, l load) (result, error) {
	args := append([]string{
		"--threads", "1",
		"--connections", strconv.Itoa(cmp.Or(l.connections, w.connections)),
		"--duration", wholeSeconds(l.limit),
		"--timeout", wholeSeconds(answerTimeout),
		"--script", filepath.Join(w.scriptDir, l.script),
		l.url, "--",
	}, l.args...)
	output, err := w.program.Run(ctx, l.env, args...)
	if err != nil {
		return result{}, err
	}
	lines := strings.Split(strings.TrimSpace(output), "\n")
	var r result
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &r); err != nil {
		return result{}, fmt.Errorf("%s printed no result: %w\n%s", l.script, err, output)
	}
	return r, r.expect(l)
}

func (r result) expect(l load) error {
	kinds := 1
	if l.mayBeBusy && r.Answers[answerBusy] > 0 {
		kinds++
	}
	switch {
	case r.SocketErrors > 0:
		return fmt.Errorf("%d socket errors or timeouts, beside the answers %v", r.SocketErrors, r.Answers)
	case r.Unanswered > 0:
		return fmt.Errorf("%d requests got no answer, beside the answers %v", r.Unanswered, r.Answers)
	case r.Answers[l.want] == 0 || len(r.Answers) > kinds:
		return fmt.Errorf("every answer should be %q, but they were %v", l.want, r.Answers)
	}
	return nil
}

func wholeSeconds(d time.Duration) string { return strconv.Itoa(int(d.Seconds())) }
