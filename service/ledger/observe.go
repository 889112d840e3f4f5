package ledger

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"seckill/domain"
	"seckill/repository"
)

// laneMetrics are shared by all the lanes of a process.
type laneMetrics struct {
	depth                          prometheus.Gauge
	waits, batchSizes, commitTimes prometheus.Histogram
	// commits counts by whether the sale was read under its lock.
	commits map[bool]prometheus.Counter
}

func newLaneMetrics(metrics prometheus.Registerer) laneMetrics {
	register, seconds := promauto.With(metrics), prometheus.ExponentialBuckets(0.001, 2, 13)
	commits := register.NewCounterVec(prometheus.CounterOpts{
		Name: "seckill_lane_commits_total",
		Help: "Transactions, by whether the sale was read or remembered.",
	}, []string{"sale"})
	return laneMetrics{
		commits: map[bool]prometheus.Counter{true: commits.WithLabelValues("read"), false: commits.WithLabelValues("remembered")},
		depth:   register.NewGauge(prometheus.GaugeOpts{Name: "seckill_lane_depth", Help: "Commands in the lanes, waiting or running."}),
		waits: register.NewHistogram(prometheus.HistogramOpts{
			Name:    "seckill_lane_wait_seconds",
			Help:    "Time from a command's arrival until its batch began.",
			Buckets: seconds,
		}),
		batchSizes: register.NewHistogram(prometheus.HistogramOpts{
			Name:    "seckill_lane_batch_size",
			Help:    "Commands in one transaction.",
			Buckets: prometheus.ExponentialBuckets(1, 2, 10),
		}),
		commitTimes: register.NewHistogram(prometheus.HistogramOpts{
			Name:    "seckill_lane_commit_seconds",
			Help:    "Time of one transaction, also of one that failed.",
			Buckets: seconds,
		}),
	}
}

// stopwatch splits a batch's time among the stages of its transactions.
type stopwatch struct {
	stage        domain.Stage
	since        time.Time
	lock, commit time.Duration
}

// enter ends the present stage, and begins another. Time in domain.InLane is not counted.
func (s *stopwatch) enter(stage domain.Stage) {
	now := time.Now()
	switch s.stage {
	case domain.ForLock:
		s.lock += now.Sub(s.since)
	case domain.ForCommit:
		s.commit += now.Sub(s.since)
	}
	s.stage, s.since = stage, now
}

// runObserved runs a batch, and tells the metrics and each request where its time went.
func (l *lane) runObserved(commands []*pending) error {
	began := time.Now()
	l.stopwatch = stopwatch{}
	l.run(commands)
	for _, p := range commands {
		waited, timing := began.Sub(p.arrived), domain.TimingOf(p.ctx)
		l.waits.Observe(waited.Seconds())
		timing.Add(domain.InLane, waited)
		timing.Add(domain.ForLock, l.stopwatch.lock)
		timing.Add(domain.ForCommit, l.stopwatch.commit)
	}
	l.trace(commands, began)
	return nil
}

// trace gives a batch one span, to which each of its traced requests links. The span
// is a child of the first of them, so that it is sampled whenever one of them is.
func (l *lane) trace(commands []*pending, began time.Time) {
	var batch trace.Span
	for _, p := range commands {
		request := trace.SpanFromContext(p.ctx)
		if !request.IsRecording() {
			continue
		}
		if batch == nil {
			_, batch = request.TracerProvider().Tracer("seckill").Start(p.ctx, "batch", trace.WithTimestamp(began), trace.WithAttributes(
				attribute.Stringer("seckill.sale_id", l.id), attribute.Int("seckill.batch.size", len(commands)),
				attribute.Int64("seckill.lock_ms", l.stopwatch.lock.Milliseconds()),
				attribute.Int64("seckill.commit_ms", l.stopwatch.commit.Milliseconds())))
			batch.End()
		}
		request.AddLink(trace.Link{SpanContext: batch.SpanContext()})
		request.SetAttributes(attribute.Int64("seckill.lane_ms", began.Sub(p.arrived).Milliseconds()))
	}
}

// announceStock arranges for OnStock to hear of a batch. The units that a sale is made with are no change.
func (l *Ledger) announceStock(outer *repository.Tx, c *repository.SaleChanges) {
	before, after := c.Before.UnitsLeft(), c.After.UnitsLeft()
	isNew := c.Before.LastEvent == 0
	if l.OnStock != nil && before != after && !isNew && !c.After.Rehearsal {
		outer.AfterCommit(func() { l.OnStock(c.After.ID, before, after) })
	}
}
