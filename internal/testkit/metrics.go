package testkit

import (
	"net/http"
	"strings"
)

// WithMetrics turns on the private listener of each instance.
func WithMetrics() Option { return Setting("SECKILL_METRICS_LISTEN", "127.0.0.1:0") }

// Metrics scrapes instance n of a shop that was started WithMetrics.
func (s *Shop) Metrics(n int) string {
	s.t.Helper()
	scraper := *s.Guest
	scraper.url = strings.TrimSuffix(s.Instances[n].MetricsURL, "/metrics")
	return string(scraper.Page("/metrics").Want(http.StatusOK).Body)
}
