// Package purchase turns presses of Buy into committed orders. Each sale has a
// lane, which takes whatever is waiting and commits it in one transaction.
package purchase

import (
	"cmp"
	"context"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"seckill/domain"
	"seckill/internal/memo"
	"seckill/internal/slots"
	"seckill/repository"
	"seckill/repository/kv"
	"seckill/service/ledger"
	"seckill/service/sale"
)

const (
	// A lane holds no truth, so an idle one is dropped with its memory.
	maxLanes     = 2048
	laneIdleLife = 5 * time.Minute
)

// Service owns the lanes of one process.
type Service struct {
	store    *repository.Store
	ledger   *ledger.Ledger
	currency string
	rush     *slots.Rush
	activity *sale.Activity
	lanes    memo.Cache[domain.ID, *lane]

	answers     *prometheus.CounterVec
	batchSizes  prometheus.Histogram
	commitTimes prometheus.Histogram

	commitsAfterRead, commitsAsRemembered prometheus.Counter
}

// New returns the service.
func New(store *repository.Store, shared kv.Store, books *ledger.Ledger, shop domain.Shop, rush *slots.Rush, watch *sale.Activity, metrics prometheus.Registerer) *Service {
	register := promauto.With(metrics)
	commits := register.NewCounterVec(prometheus.CounterOpts{
		Name: "seckill_lane_commits_total", Help: "Transactions, by whether the sale was read or remembered.",
	}, []string{"sale"})
	s := &Service{
		store: store, ledger: books, currency: shop.Currency, rush: rush, activity: watch,
		lanes: memo.New(&otter.Options[domain.ID, *lane]{
			MaximumSize: maxLanes, ExpiryCalculator: otter.ExpiryAccessing[domain.ID, *lane](laneIdleLife),
		}),
		answers: register.NewCounterVec(prometheus.CounterOpts{
			Name: "seckill_purchases_total", Help: "Answers from the lanes: placed, replayed, or the code of the refusal.",
		}, []string{"outcome"}),
		commitsAfterRead: commits.WithLabelValues("read"), commitsAsRemembered: commits.WithLabelValues("remembered"),
		batchSizes: register.NewHistogram(prometheus.HistogramOpts{
			Name: "seckill_lane_batch_size", Help: "Requests in one transaction.", Buckets: prometheus.ExponentialBuckets(1, 2, 10),
		}),
		commitTimes: register.NewHistogram(prometheus.HistogramOpts{
			Name: "seckill_lane_commit_seconds", Help: "Time of one transaction.", Buckets: prometheus.ExponentialBuckets(0.001, 2, 13),
		}),
	}
	shared.Listen(func(notice kv.Notice) {
		if entry, found := s.lanes.GetEntryQuietly(notice.Sale); found {
			entry.Value.woken.Store(true)
		}
	})
	return s
}

// Buy returns the shopper's order once it is on disk, or the refusal. The sale
// must exist: the caller checks that in a cache.
func (s *Service) Buy(ctx context.Context, sale domain.ID, request Request) (*domain.Order, error) {
	if err := domain.CheckRange("quantity", request.Quantity, 1, domain.MaxQuantity); err != nil {
		return nil, err
	}
	l, _ := s.lanes.ComputeIfAbsent(sale, func() (*lane, bool) { return newLane(s, sale), false })
	w := &waiter{Request: request, ctx: ctx, arrived: time.Now()}
	if err := l.queue.Do(w); err != nil && w.outcome == (outcome{}) {
		w.outcome = outcome{refusal: err}
	}

	order, err := w.outcome.result()
	label := cmp.Or(string(domain.CodeOf(err)), "replayed")
	if w.outcome.placed {
		label = "placed"
	}
	s.answers.WithLabelValues(label).Inc()
	s.activity.Count(sale, label)
	return order, err
}
