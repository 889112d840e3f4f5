package domain

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func TestAnAttemptEndsAsItsCauseSays(t *testing.T) {
	const now, dueAt = Time(1_000_000), Time(5)
	cause := errors.New("no")
	after := now.Add
	for name, c := range map[string]struct {
		before, attempts int
		err              error
		status           DeliveryStatus
		earliest, latest Time
	}{
		"a success":                  {3, 4, nil, DeliveryDelivered, 0, 0},
		"a first failure":            {0, 1, cause, DeliveryPending, after(800 * time.Millisecond), after(time.Second)},
		"a fourth failure":           {3, 4, cause, DeliveryPending, after(6400 * time.Millisecond), after(8 * time.Second)},
		"a late failure":             {30, 31, cause, DeliveryPending, after(48 * time.Minute), after(time.Hour)},
		"the last failure":           {maxAttempts - 1, maxAttempts, cause, DeliveryParked, 0, 0},
		"a wrapped, permanent cause": {0, 1, fmt.Errorf("sending: %w", &Failure{Cause: cause, IsPermanent: true}), DeliveryParked, 0, 0},
		"a pause that was asked for": {0, 1, &Failure{Cause: cause, RetryAfter: time.Minute}, DeliveryPending, after(time.Minute), after(time.Minute)},
		"a pause below the back-off": {30, 31, &Failure{Cause: cause, RetryAfter: time.Second}, DeliveryPending, after(48 * time.Minute), after(time.Hour)},
		"a pause of a year":          {0, 1, &Failure{Cause: cause, RetryAfter: 8760 * time.Hour}, DeliveryPending, after(24 * time.Hour), after(24 * time.Hour)},
		"no turn":                    {maxAttempts, maxAttempts, &Failure{Cause: cause, IsUntried: true}, DeliveryPending, dueAt, dueAt},
		"no turn, with a pause":      {2, 2, &Failure{Cause: cause, IsUntried: true, RetryAfter: time.Second}, DeliveryPending, after(time.Second), after(time.Second)},
	} {
		p := Due(dueAt)
		p.Attempts = c.before
		p.Attempted(now, c.err)
		if p.Status != c.status || p.Attempts != c.attempts || p.NextAttemptAt < c.earliest || p.NextAttemptAt > c.latest {
			t.Errorf("%s gives %+v, want %+v", name, p, c)
		}
	}
}

func TestAFailingTaskIsParkedAfterAboutADayAndNotInStepWithOthers(t *testing.T) {
	const seeds = 200
	ends := map[Time]bool{}
	for seed := range uint64(seeds) {
		random, p, now := rand.New(rand.NewPCG(seed, 0)), Due(0), Time(0)
		for p.Status == DeliveryPending {
			now = p.NextAttemptAt
			p.Attempted(now, &Failure{Cause: errors.New(strings.Repeat("茶\xff", random.IntN(400))), IsUntried: random.IntN(3) == 0})
			if !utf8.ValidString(p.LastError) || utf8.RuneCountInString(p.LastError) > 500 {
				t.Fatalf("seed %d: the error is stored as %q", seed, p.LastError)
			}
		}
		if took := now.Sub(0); p.Status != DeliveryParked || p.Attempts != maxAttempts || took < 19*time.Hour || took > 25*time.Hour {
			t.Fatalf("seed %d: %+v after %s", seed, p, took)
		}
		ends[now] = true
	}
	if len(ends) < seeds/2 {
		t.Errorf("%d tasks ended at only %d instants", seeds, len(ends))
	}
}

func TestAMailIsTrueUntilItsTimeAndWhileItsOrderStands(t *testing.T) {
	const now = 100
	whileHeld, whileExpired := Validity{OrderID: 1, OrderStatus: OrderHeld}, Validity{OrderID: 1, OrderStatus: OrderExpired}
	for _, c := range []struct {
		validity Validity
		order    *Order
		want     bool
	}{
		{Validity{}, nil, true},
		{Validity{ExpiresAt: now + 1}, nil, true},
		{Validity{ExpiresAt: now}, nil, false},
		{whileHeld, &Order{Status: OrderHeld, ExpiresAt: now + 1}, true},
		{whileHeld, &Order{Status: OrderHeld, ExpiresAt: now}, false},
		{whileHeld, &Order{Status: OrderPaid, ExpiresAt: now + 1}, false},
		{whileHeld, nil, false},
		{whileExpired, &Order{Status: OrderExpired}, true},
		{whileExpired, &Order{Status: OrderPaid}, false},
	} {
		if got := c.validity.IsValidAt(now, c.order); got != c.want {
			t.Errorf("%+v with the order %+v: got %t", c.validity, c.order, got)
		}
	}
}
