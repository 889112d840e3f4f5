package middleware

import (
	"log/slog"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/time/rate"

	"seckill/domain"
)

// StatusClientGone stands in the metric for a request that its client gave up, as in nginx's log.
const StatusClientGone = 499

// Observer measures and logs requests. It logs routes rather than addresses,
// headers or bodies, so no secret reaches the log.
type Observer struct {
	log   *slog.Logger
	times *prometheus.HistogramVec
}

// NewObserver registers the request metric.
func NewObserver(log *slog.Logger, metrics prometheus.Registerer) *Observer {
	return &Observer{log, promauto.With(metrics).NewHistogramVec(prometheus.HistogramOpts{
		Name: "seckill_http_request_seconds", Help: "Time to answer, by route and status.",
		Buckets: []float64{0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5},
	}, []string{"route", "status"})}
}

// RouteObserver observes one route.
type RouteObserver struct {
	*Observer
	name  string
	crowd bool
	// byStatus spares each request the hashing of its labels.
	byStatus [600]atomic.Pointer[prometheus.Observer]
	failures rate.Sometimes
}

// Route returns the observer of a named route. A crowd route logs only failures.
func (o *Observer) Route(name string, crowd bool) *RouteObserver {
	return &RouteObserver{Observer: o, name: name, crowd: crowd, failures: rate.Sometimes{Interval: time.Second}}
}

// Record notes how a request ended. An outage fails every request, so failures
// are logged once a second for each route; the metric counts them all.
func (o *RouteObserver) Record(status int, took time.Duration, user domain.ID, err error) {
	times := o.byStatus[status].Load()
	if times == nil {
		times = new(o.times.WithLabelValues(o.name, strconv.Itoa(status)))
		o.byStatus[status].Store(times)
	}
	(*times).Observe(took.Seconds())

	switch {
	case status == StatusClientGone:
	case status >= http.StatusInternalServerError:
		o.failures.Do(func() { o.log.Error("request failed", "route", o.name, "status", status, "error", err) })
	case !o.crowd && status != http.StatusTooManyRequests && status != http.StatusUnauthorized:
		o.log.Info("request", "route", o.name, "status", status, "ms", took.Milliseconds(), "user_id", user)
	}
}
