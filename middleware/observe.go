package middleware

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/time/rate"

	"seckill/domain"
)

const (
	// statusClientGone stands for a request that its client gave up, as in nginx's log.
	statusClientGone = 499
	slowFrom         = time.Second
	// An outage fails every request. So a route logs a burst of slow or failed ones, and then one a second.
	logBurst = 20
)

// Observer measures and logs requests. It logs routes rather than addresses,
// headers or bodies, so no secret reaches the log.
type Observer struct {
	log   *slog.Logger
	times *prometheus.HistogramVec
}

// NewObserver registers the request metric.
func NewObserver(log *slog.Logger, metrics prometheus.Registerer) *Observer {
	return &Observer{log, promauto.With(metrics).NewHistogramVec(prometheus.HistogramOpts{
		Name:    "seckill_http_request_seconds",
		Help:    "Time to answer, by route and status.",
		Buckets: []float64{0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5},
	}, []string{"route", "status"})}
}

// Observe times a route's requests, and explains in the log those that are slow or fail.
func (o *Observer) Observe(route string) gin.HandlerFunc {
	var byStatus [600]atomic.Pointer[prometheus.Observer] // This cache saves each request a lookup by labels.
	slow, failed := newTroubleLog(slog.LevelWarn, "slow request"), newTroubleLog(slog.LevelError, "request failed")
	return func(c *gin.Context) {
		began, timing := time.Now(), &domain.Timing{}
		c.Request = c.Request.WithContext(domain.WithTiming(c.Request.Context(), timing))
		c.Next()
		took, status := time.Since(began), outcome(c)

		times := byStatus[status].Load()
		if times == nil {
			times = new(o.times.WithLabelValues(route, strconv.Itoa(status)))
			byStatus[status].Store(times)
		}
		(*times).Observe(took.Seconds())

		switch {
		case status >= http.StatusInternalServerError:
			failed.write(o.log, c, route, took)
		case took >= slowFrom:
			slow.write(o.log, c, route, took)
		}
	}
}

// Log writes a line for each of a route's requests, except for 401 and 429, which a flood would bring,
// and for failures, which Observe logs.
func (o *Observer) Log(route string) gin.HandlerFunc {
	return func(c *gin.Context) {
		began := time.Now()
		c.Next()
		status := outcome(c)
		if status < statusClientGone && status != http.StatusTooManyRequests && status != http.StatusUnauthorized {
			o.log.Info("request", describe(c, route, time.Since(began))...)
		}
	}
}

// outcome is the status under which a request is measured and logged. It can differ from the one that was sent.
func outcome(c *gin.Context) int {
	status, err := c.Writer.Status(), Failure(c)
	if err == nil {
		return status
	}
	// A client that leaves interrupts its own queries, waits and download, and such an error is no failure of the
	// shop. Any other error counts as one, even if the client has left.
	code, cutShort := domain.CodeOf(err), status < http.StatusBadRequest
	interrupted := cutShort || code == domain.Unavailable || code == domain.Overloaded || errors.Is(err, context.Canceled)
	switch {
	case interrupted && c.Request.Context().Err() != nil:
		return statusClientGone
	case cutShort:
		return http.StatusInternalServerError
	}
	return status
}

func describe(c *gin.Context, route string, took time.Duration) []any {
	fields := []any{"request_id", RequestID(c), "route", route, "status", outcome(c), "ms", took.Milliseconds(),
		"user_id", Caller(c).UserID}
	if sale := saleOf(c); sale != 0 {
		fields = append(fields, "sale_id", sale)
	}
	return fields
}

// saleOf returns the sale that a request's path names, by itself or by one of its orders, or 0.
func saleOf(c *gin.Context) domain.ID {
	switch path := c.FullPath(); {
	case strings.Contains(path, "/sales/:id"):
		return domain.ParseID(c.Param("id"))
	case strings.Contains(path, "/orders/:id"):
		return domain.ParseOrderID(c.Param("id")).Sale()
	}
	return 0
}

// troubleLog writes one kind of line at a bounded rate.
type troubleLog struct {
	level   slog.Level
	message string
	pace    *rate.Limiter
	skipped atomic.Int64
}

func newTroubleLog(level slog.Level, message string) *troubleLog {
	return &troubleLog{level: level, message: message, pace: rate.NewLimiter(1, logBurst)}
}

func (t *troubleLog) write(log *slog.Logger, c *gin.Context, route string, took time.Duration) {
	if !t.pace.Allow() {
		t.skipped.Add(1)
		return
	}
	ctx := c.Request.Context()
	timing := domain.TimingOf(ctx)
	fields := append(describe(c, route, took),
		"queue_ms", timing.Of(domain.InQueue).Milliseconds(), "lane_ms", timing.Of(domain.InLane).Milliseconds(),
		"lock_ms", timing.Of(domain.ForLock).Milliseconds(), "commit_ms", timing.Of(domain.ForCommit).Milliseconds())
	if err := Failure(c); err != nil && t.level == slog.LevelError { // A refusal's text may quote what was sent.
		fields = append(fields, "error", err)
	}
	if skipped := t.skipped.Swap(0); skipped > 0 {
		fields = append(fields, "skipped", skipped)
	}
	log.Log(ctx, t.level, t.message, fields...)
}
