package middleware

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"

	"seckill/domain"
	"seckill/internal/memo"
	"seckill/repository/kv"
)

// maxVerdicts bounds the "over the limit" verdicts that a process remembers.
const maxVerdicts = 100_000

// Rate allows Count requests in a Window that starts with the first of them.
type Rate struct {
	Count  int64
	Window time.Duration
}

// ParseRate reads a rate such as 30/1m.
func ParseRate(text string) (Rate, error) {
	countText, windowText, _ := strings.Cut(text, "/")
	count, countErr := strconv.ParseInt(strings.TrimSpace(countText), 10, 64)
	window, windowErr := time.ParseDuration(strings.TrimSpace(windowText))
	if countErr != nil || windowErr != nil || count < 1 || window < time.Second {
		return Rate{}, fmt.Errorf("%q must be a count and a window of a second or more, such as 30/1m", text)
	}
	return Rate{count, window}, nil
}

// Limits counts requests against rate limits.
type Limits struct {
	kv   kv.Store
	over memo.Cache[verdict, time.Time]
}

type verdict struct {
	limit  *Limit
	client string
}

// NewLimits returns the service.
func NewLimits(shared kv.Store) *Limits {
	return &Limits{shared, memo.New(&otter.Options[verdict, time.Time]{MaximumSize: maxVerdicts})}
}

// Limit is one rate, counted for each client.
type Limit struct {
	service *Limits
	meter   kv.Meter
}

// Limit returns the limit of a name. Instances that use one name count together,
// unless it is local.
func (s *Limits) Limit(name string, rate Rate, local bool) *Limit {
	return &Limit{s, kv.Meter{Name: fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(name))), Allowed: rate.Count, Window: rate.Window, Local: local}}
}

// Take counts a request from a client, and refuses it if it is over the limit.
// That verdict is remembered until the window ends, so a flood costs no Redis call.
func (l *Limit) Take(client string) error {
	key := verdict{l, client}
	if until, over := l.service.over.GetIfPresent(key); over && time.Now().Before(until) {
		return refusal(time.Until(until))
	}
	tally := l.service.kv.Count(l.meter, client)
	if tally.Count <= l.meter.Allowed {
		return nil
	}
	l.service.over.Set(key, time.Now().Add(tally.Left))
	return refusal(tally.Left)
}

func refusal(wait time.Duration) error {
	return &domain.Error{Code: domain.RateLimited, Message: "Too many requests. Wait a little and try again.", RetryAfter: wait}
}
