package domain

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// DeliveryStatus is where a mail, a webhook's call or a payment's check stands.
type DeliveryStatus string

// The statuses. A parked task has been given up, and waits for a person, as in a dead-letter queue.
const (
	DeliveryPending   DeliveryStatus = "pending"
	DeliveryDelivered DeliveryStatus = "delivered"
	DeliveryParked    DeliveryStatus = "parked"
)

// Priority orders the tasks that are due in one queue: the highest goes first.
type Priority int

// The priorities.
const (
	// Bulk is for mail to a crowd that has nothing left to do.
	Bulk Priority = iota - 1
	Routine
	Soon
	Urgent
)

// The pauses double from a second up to longestRetryPause, so the attempts span
// about a day.
const (
	maxAttempts       = 36
	longestRetryPause = time.Hour
	longestRetryAfter = 24 * time.Hour
)

// Progress is the record of the attempts at one task of the transactional outbox.
type Progress struct {
	Status        DeliveryStatus `json:"status"`
	Attempts      int            `json:"attempts"`
	LastError     string         `json:"last_error"`
	NextAttemptAt Time           `json:"next_attempt_at"`
}

// Due is the progress of a task that is to be tried at a time.
func Due(at Time) Progress { return Progress{Status: DeliveryPending, NextAttemptAt: at} }

// Failure is the error of an attempt, with advice on how to retry.
type Failure struct {
	Cause error
	// IsPermanent parks the task at once.
	IsPermanent bool
	// IsUntried says that the task itself was not tried, as when a rate limit held it back, so the
	// attempt does not count.
	IsUntried bool
	// IsPrivate keeps a cause that may name a person out of the log. The task's row has it.
	IsPrivate bool
	// RetryAfter is the shortest pause before the next attempt.
	RetryAfter time.Duration
}

func (f *Failure) Error() string { return f.Cause.Error() }
func (f *Failure) Unwrap() error { return f.Cause }

// Backoff is the pause after some failures in a row. It doubles from a second, and is cut by up to
// a fifth at random (jitter), so that tasks which failed together do not come back together.
func Backoff(failures int, longest time.Duration) time.Duration {
	pause := min(time.Second<<min(failures-1, 20), longest)
	return pause - rand.N(pause/5)
}

// Attempted records how one more attempt ended. An untried task that asks for no pause keeps its place in line.
func (p *Progress) Attempted(now Time, err error) {
	if err == nil {
		*p = Progress{Status: DeliveryDelivered, Attempts: p.Attempts + 1}
		return
	}
	failure, explained := errors.AsType[*Failure](err)
	if !explained {
		failure = &Failure{}
	}
	pause := min(failure.RetryAfter, longestRetryAfter)
	if failure.IsUntried {
		if pause > 0 {
			p.NextAttemptAt = now.Add(pause)
		}
		return
	}
	p.Attempts++
	p.LastError = fmt.Sprintf("%.500s", strings.ToValidUTF8(err.Error(), "?"))
	p.Status, p.NextAttemptAt = DeliveryPending, now.Add(max(pause, Backoff(p.Attempts, longestRetryPause)))
	if failure.IsPermanent || p.Attempts >= maxAttempts {
		p.Status, p.NextAttemptAt = DeliveryParked, 0
	}
}
