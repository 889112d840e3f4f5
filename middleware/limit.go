package middleware

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/maypok86/otter/v2"

	"seckill/domain"
	"seckill/internal/memo"
	"seckill/repository/kv"
)

// maxOverLimit bounds how many clients a process remembers as being over a limit.
const maxOverLimit = 100_000

// limitPolicy names a route's one policy in the RateLimit and RateLimit-Policy headers.
const limitPolicy = `"default"`

// Rate allows Count requests in a fixed Window, which starts with the first of them.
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
	kv kv.Store
	// over holds when the window ends, for each client who is over a limit.
	over memo.Cache[counterKey, time.Time]
}

// counterKey names one client's counter under one limit.
type counterKey struct{ meter, client string }

// NewLimits returns the service.
func NewLimits(shared kv.Store) *Limits {
	return &Limits{shared, memo.New(&otter.Options[counterKey, time.Time]{MaximumSize: maxOverLimit})}
}

// Policy is one route's rate limit.
type Policy struct {
	// Instances that use one Name count together, unless the policy IsLocal.
	Name string
	Rate
	IsLocal bool
	// Client names who is counted. If it returns "", the request is not limited.
	Client func(*gin.Context) string
}

// ByAccount counts signed-in callers. They are never counted by address, since a
// campus or a mobile carrier shares one.
func ByAccount(c *gin.Context) string {
	if user := Caller(c).UserID; user != 0 {
		return user.String()
	}
	return ""
}

// ByAddress counts callers by where they come from.
func (g *Guard) ByAddress(c *gin.Context) string { return g.address(c.Request) }

// Limit refuses the requests that are over a policy's rate.
func (s *Limits) Limit(policy Policy) gin.HandlerFunc {
	meter := kv.Meter{
		Name:    fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(policy.Name))),
		Allowed: policy.Count,
		Window:  policy.Window,
		Local:   policy.IsLocal,
	}
	described := fmt.Sprintf("%s;q=%d;w=%.0f", limitPolicy, policy.Count, policy.Window.Seconds())
	return func(c *gin.Context) {
		client := policy.Client(c)
		if client == "" {
			return
		}
		wait, over := s.count(meter, client)
		if over {
			c.Header("RateLimit-Policy", described)
			Fail(c, domain.TooManyRequests(wait))
		}
	}
}

// count counts one request. A client who is over the limit is remembered in this process until the window ends, so a
// flood costs no Redis call.
func (s *Limits) count(meter kv.Meter, client string) (wait time.Duration, over bool) {
	key := counterKey{meter.Name, client}
	if until, found := s.over.GetIfPresent(key); found && time.Now().Before(until) {
		return time.Until(until), true
	}
	tally := s.kv.Count(meter, client)
	if tally.Count <= meter.Allowed {
		return 0, false
	}
	s.over.Set(key, time.Now().Add(tally.Left))
	return tally.Left, true
}
