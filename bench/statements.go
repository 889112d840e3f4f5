package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"
)

const (
	// pacedRate is the quiet end of the range of public reads, in requests a second.
	pacedRate = 1000
	// idleSpell covers several turns of the polling that every process does.
	idleSpell = 2 * time.Second
)

var (
	statementRate = gauge{unit: "statements/s", decimals: 1}
	idleRate      = gauge{unit: "statements/s at rest, which are left out", decimals: 1}
)

// alone takes a measurement on a fresh process that runs no background jobs and
// is the database's only client. The shop's usual process is stopped meanwhile.
func (s *shop) alone(measure func(fresh *shop) (sample, error)) (got sample, err error) {
	if err := s.app.Stop(); err != nil {
		return sample{}, err
	}
	s.warmedAt = time.Time{}
	defer func() { err = errors.Join(err, s.app.Restart()) }()

	fresh := *s
	fresh.app, err = s.rig.start(s.rig.seckillBinary, s.env, "serve", "--no-jobs")
	if err != nil {
		return sample{}, err
	}
	defer fresh.app.Kill()
	return measure(&fresh)
}

// statements counts what MySQL is sent while work runs, and times the work.
func (s *shop) statements(ctx context.Context, work func() error) (count, seconds float64, err error) {
	before, err := s.counter(ctx, "Questions")
	if err != nil {
		return 0, 0, err
	}
	began := time.Now()
	workErr := work()
	after, err := s.counter(ctx, "Questions")
	// The second reading counts itself.
	return after - before - 1, time.Since(began).Seconds(), errors.Join(workErr, err)
}

// counter reads one of MySQL's own counters.
func (s *shop) counter(ctx context.Context, name string) (value float64, err error) {
	err = s.db.QueryRowContext(ctx, "SHOW GLOBAL STATUS LIKE ?", name).Scan(new(string), &value)
	return value, err
}

// pacedStatements and floodStatements give the statements a second that public
// reads cause, at the two ends of the range.
func (s *shop) pacedStatements(ctx context.Context, label string) (sample, error) {
	return s.readStatements(ctx, label, time.Duration(s.rig.connections)*time.Second/pacedRate)
}

func (s *shop) floodStatements(ctx context.Context, label string) (sample, error) {
	return s.readStatements(ctx, label, 0)
}

// readStatements has each connection wait for about pause between its requests.
func (s *shop) readStatements(ctx context.Context, label string, pause time.Duration) (sample, error) {
	return s.alone(func(s *shop) (got sample, err error) {
		saleID, err := s.openSale(ctx, s.rig.shoppers)
		if err != nil {
			return sample{}, err
		}
		for _, prefix := range []string{saleJSONPath, salePagePath} {
			if _, err := get(ctx, s.app.URL+prefix+saleID); err != nil {
				return sample{}, err
			}
		}
		idle, idleSeconds, err := s.statements(ctx, func() error {
			time.Sleep(idleSpell)
			return nil
		})
		if err != nil {
			return sample{}, err
		}
		busy, busySeconds, err := s.statements(ctx, func() (err error) {
			got, err = s.rig.measure(ctx, label, s.system, load{
				script: "browse.lua",
				url:    s.app.URL,
				limit:  s.rig.duration,
				want:   answerOK,
				args:   []string{saleID, strconv.Itoa(s.rig.connections), fmt.Sprint(pause.Milliseconds())},
			})
			return err
		})
		if err != nil {
			return sample{}, err
		}
		got.figures = figures{statementRate.of(max(0, busy/busySeconds-idle/idleSeconds))}
		got.asides = figures{idleRate.of(idle / idleSeconds)}
		return got, s.endSale(ctx, saleID)
	})
}
