// Command bench measures the shop beside its baselines and prints one Markdown
// table. It starts its own MariaDB or MySQL, Redis and nginx, and drives the
// real binary with wrk. It needs Linux, where /proc gives CPU time and memory.
//
//	go run ./bench
//	go run ./bench -only '^purchases' -profile /tmp/profiles
//
// A missed target shows in the table. The command fails on a wrong result: an
// unexpected answer, a socket error, 201s that differ from the stored rows, a
// breach in the audit, purchases on MySQL with no mail, webhook or expiry beside
// them, a captcha that came from the wrong place, a draw that does not verify, an
// empty admin list, or an import that stores other than its file's rows.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"syscall"
	"time"
)

type options struct {
	duration    time.Duration
	rounds      int
	connections int
	shoppers    int
	streams     int
	only        *regexp.Regexp
	profileDir  string
	chartFile   string
	binaryLog   bool
}

func main() {
	if err := run(parseFlags()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseFlags() options {
	o := options{only: regexp.MustCompile("")}
	flag.DurationVar(&o.duration, "duration", 5*time.Second, "length of one run, in whole seconds")
	flag.IntVar(&o.rounds, "rounds", 3, "runs of each case; the table gives their median")
	flag.IntVar(&o.connections, "connections", 256, "connections that wrk keeps open")
	flag.IntVar(&o.shoppers, "shoppers", 200_000, "signed-in shoppers; a run uses each at most once")
	flag.IntVar(&o.streams, "streams", 19_000, "event streams to hold open, at most one a shopper")
	flag.StringVar(&o.profileDir, "profile", "", "write the shop's CPU profile of each run into `folder`")
	flag.StringVar(&o.chartFile, "chart", "", "draw the shop beside its baselines, as SVG, into `file`")
	flag.BoolVar(&o.binaryLog, "binlog", false, "turn on the database's binary log, flushed at every commit")
	flag.Func("only", "run the cases that match `regexp`, and those they need", func(pattern string) (err error) {
		o.only, err = regexp.Compile(pattern)
		return err
	})
	flag.Parse()
	return o
}

func (o options) validate() error {
	if o.duration < time.Second || o.duration%time.Second != 0 {
		return errors.New("-duration must be whole seconds, at least 1s")
	}
	if min(o.rounds, o.connections, o.shoppers, o.streams) < 1 {
		return errors.New("-rounds, -connections, -shoppers and -streams must each be at least 1")
	}
	return nil
}

func run(o options) (err error) {
	if err := o.validate(); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	r, err := newRig(ctx, o)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.close()) }()

	cases, err := choose(allCases(r), o.only)
	if err != nil {
		return err
	}
	samples, err := runRounds(ctx, cases, o.rounds)
	if err != nil {
		return err
	}
	fmt.Printf("%s\n\n%s", r.describe(), table(cases, samples))
	if o.chartFile == "" {
		return nil
	}
	drawn, err := chart(samples)
	if err != nil {
		return err
	}
	return os.WriteFile(o.chartFile, []byte(drawn), 0o600)
}

// runRounds runs every case once a round, so that a machine that speeds up or
// slows down does so for the baselines and the shop alike. The cases that run
// once are in the last round, where they disturb no others.
func runRounds(ctx context.Context, cases []benchCase, rounds int) (map[string][]sample, error) {
	samples := map[string][]sample{}
	for round := 1; round <= rounds; round++ {
		for _, c := range cases {
			if c.once && round < rounds {
				continue
			}
			label := fmt.Sprintf("%s, round %d", c.name, round)
			s, err := c.run(ctx, label)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", label, err)
			}
			fmt.Fprintf(os.Stderr, "%s: %s\n", label, s)
			samples[c.name] = append(samples[c.name], s)
		}
	}
	return samples, nil
}
