package main

import (
	"context"
	"errors"
	"syscall"
)

// surge is how many times the usual connections a surge has.
const surge = 10

var refusedWithin = gauge{name: "refused in", unit: "ms"}

// surgePurchases sells to more connections than usual, and lets the shop refuse some. wrk ignores Retry-After.
func surgePurchases(connections int) func(*shop, context.Context, string) (sample, error) {
	return func(s *shop, ctx context.Context, label string) (sample, error) {
		return s.surge(ctx, label, connections)
	}
}

func (s *shop) surge(ctx context.Context, label string, connections int) (sample, error) {
	if err := errors.Join(shareFileLimit(), s.warmUp(ctx)); err != nil {
		return sample{}, err
	}
	return s.purchases(ctx, label, func(ctx context.Context, label string, sys system, l load) (sample, error) {
		l.connections, l.mayBeBusy = connections, true
		got, err := s.rig.measure(ctx, label, sys, l)
		peak, memoryErr := memoryBytes(s.app.Process, peakResident)
		// wrk cannot time one kind of answer, but no refusal was slower than the slowest of all.
		var delay float64
		if got.busy > 0 {
			delay = got.maxMillis
		}
		got.figures = figures{megabytes.of(peak / 1e6), denied.of(float64(got.busy)), refusedWithin.of(delay)}
		return got, errors.Join(err, memoryErr)
	})
}

// shareFileLimit lets wrk open as many sockets as this process may. Go raises
// its own limit, but gives children the old one unless the program sets it.
func shareFileLimit() error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return err
	}
	return syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)
}

// purchasesIn measures the total rate of several sales that are open at once.
// Their lanes take turns at the database, so the shop may refuse some who wait.
func purchasesIn(sales int) func(*shop, context.Context, string) (sample, error) {
	return func(s *shop, ctx context.Context, label string) (sample, error) {
		if err := s.warmUp(ctx); err != nil {
			return sample{}, err
		}
		return s.purchasesAcross(ctx, label, sales, func(ctx context.Context, label string, sys system, l load) (sample, error) {
			l.mayBeBusy = sales > 1
			got, err := s.rig.measure(ctx, label, sys, l)
			got.asides = figures{denied.of(float64(got.busy))}
			return got, err
		})
	}
}
