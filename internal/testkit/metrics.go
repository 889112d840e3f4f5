package testkit

import (
	"net/http"
	"strconv"
	"strings"

	"seckill/internal/localserver"
)

// WithMetrics turns on the private listener of each instance and worker.
func WithMetrics() Option { return Setting("SECKILL_METRICS_LISTEN", "127.0.0.1:0") }

// Metrics scrapes instance n of a shop that was started WithMetrics.
func (s *Shop) Metrics(n int) string {
	s.t.Helper()
	return s.Scrape(s.Instances[n])
}

// Scrape returns the metrics of an instance or a worker.
func (s *Shop) Scrape(process *localserver.Server) string {
	s.t.Helper()
	scraper := *s.Guest
	scraper.url = strings.TrimSuffix(process.MetricsURL, "/metrics")
	return string(scraper.Page("/metrics").Want(http.StatusOK).Body)
}

// Selects counts the queries that a PrivateMySQL has answered.
func (s *Shop) Selects() (n int) {
	s.t.Helper()
	Must(s.t, s.DB.QueryRow("SHOW GLOBAL STATUS LIKE 'Com_select'").Scan(new(string), &n))
	return n
}

// Metric returns the whole part of the value of one series, written with its labels in order.
func (s *Shop) Metric(process *localserver.Server, series string) int {
	s.t.Helper()
	_, rest, found := strings.Cut(s.Scrape(process), "\n"+series+" ")
	if !found {
		s.t.Fatalf("there is no metric %s", series)
	}
	digits, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(digits, 64)
	Must(s.t, err)
	return int(value)
}
