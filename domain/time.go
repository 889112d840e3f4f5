package domain

import (
	"bytes"
	"time"
)

// Time is an instant in Unix milliseconds, and 0 is "never". An integer sorts
// and compares alike in every database, whatever zone the server is in.
type Time int64

// Clock tells the time. The shop is given one, so that a test can control it.
type Clock func() Time

// SystemClock is the machine's clock.
func SystemClock() Time { return Time(time.Now().UnixMilli()) }

// Add returns the instant d later.
func (t Time) Add(d time.Duration) Time { return t + Time(d.Milliseconds()) }

// Sub returns how long after u the instant is.
func (t Time) Sub(u Time) time.Duration { return time.Duration(t-u) * time.Millisecond }

// UTC converts the instant to the standard library's type.
func (t Time) UTC() time.Time { return time.UnixMilli(int64(t)).UTC() }

func (t Time) String() string { return t.UTC().Format(time.RFC3339Nano) }

// MarshalJSON writes RFC 3339, or null for "never".
func (t Time) MarshalJSON() ([]byte, error) {
	if t == 0 {
		return []byte("null"), nil
	}
	return t.UTC().MarshalJSON()
}

// UnmarshalJSON reads RFC 3339 with an offset, from 1970 to 9998.
func (t *Time) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var parsed time.Time
	if parsed.UnmarshalJSON(data) != nil || parsed.UnixMilli() <= 0 || parsed.Year() > 9998 {
		return notA[Time](bytes.Trim(data, `"`))
	}
	*t = Time(parsed.UnixMilli())
	return nil
}
