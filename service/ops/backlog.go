package ops

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/notify"
	"seckill/service/sale"
)

// backlogTimeout lets a scrape bring the process's other metrics while the database hangs.
const backlogTimeout = 2 * time.Second

// Backlog is a Prometheus collector of the work that waits for the jobs. It reads the
// database at each scrape, so a server shows the backlog of a worker that is down.
type Backlog struct {
	store                                        *repository.Store
	lacksMailServer                              bool
	oldest, parked, disabled, unsendable, failed *prometheus.Desc

	mu sync.Mutex
	// seen holds, by job, when a scrape first found each sale that still waits for it.
	seen map[string]map[domain.ID]domain.Time
}

// NewBacklog returns the collector.
func NewBacklog(store *repository.Store, lacksMailServer bool) *Backlog {
	byJob := []string{"name"}
	return &Backlog{
		store:           store,
		lacksMailServer: lacksMailServer,
		seen:            map[string]map[domain.ID]domain.Time{},
		oldest:          prometheus.NewDesc("seckill_job_oldest_seconds", "How long the oldest item that is due has waited for a job.", byJob, nil),
		parked:          prometheus.NewDesc("seckill_job_parked", "Tasks that a job has given up.", byJob, nil),
		disabled:        prometheus.NewDesc("seckill_webhooks_disabled", "Webhooks that the shop has turned off.", nil, nil),
		unsendable:      prometheus.NewDesc("seckill_mails_without_server", "Mails that wait because no mail server is set, counted up to 1,000.", nil, nil),
		failed:          prometheus.NewDesc("seckill_backlog_unreadable", "1 if this scrape could not read the jobs' backlog from the database.", nil, nil),
	}
}

// Describe implements prometheus.Collector.
func (b *Backlog) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{b.oldest, b.parked, b.disabled, b.unsendable, b.failed} {
		out <- desc
	}
}

// Collect implements prometheus.Collector.
func (b *Backlog) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), backlogTimeout)
	defer cancel()
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	failed := 0.0
	err := job.Guard(func() error { return b.measure(b.store.Read(ctx), b.store.Now(), gauge) })
	if err != nil {
		failed = 1
	}
	gauge(b.failed, failed)
}

func (b *Backlog) measure(read repository.Reader, now domain.Time, gauge func(*prometheus.Desc, float64, ...string)) error {
	since, err := notify.OldestEvents(read)
	if err != nil {
		return err
	}
	if since["expire holds"], err = read.OldestLapsedHold(now); err != nil {
		return err
	}
	for name, queue := range map[string]repository.Queue{
		"send mail": repository.MailsQueue, "call webhooks": repository.DeliveriesQueue, "check payments": repository.ChecksQueue,
	} {
		if since[name], err = read.OldestTask(queue); err != nil {
			return err
		}
		parked, err := read.CountParked(queue)
		if err != nil {
			return err
		}
		gauge(b.parked, float64(parked), name)
	}
	var unsendable repository.Waiting
	if b.lacksMailServer {
		if unsendable, err = read.WaitingMails(now, maxCounted); err != nil {
			return err
		}
		since["send mail"] = 0 // The mail waits for a setting, which has its own metric, and not for the job.
	}
	gauge(b.unsendable, float64(unsendable.Count))
	for name, waiting := range map[string]func(repository.Reader, domain.Time) ([]domain.ID, error){
		"close sales": sale.Closable, "make draws": drawable, "offer claimed units": owingOffers,
	} {
		sales, err := waiting(read, now)
		if err != nil {
			return err
		}
		since[name] = b.firstSeen(name, sales, now)
	}
	for name, at := range since {
		gauge(b.oldest, max(now.Sub(cmp.Or(at, now)), 0).Seconds(), name)
	}
	disabled, err := read.CountDisabledWebhooks()
	if err == nil {
		gauge(b.disabled, float64(disabled))
	}
	return err
}

// firstSeen returns when a scrape first found the oldest of these sales waiting. The time at which a sale became
// ready for a job is not stored, so this approximates it.
func (b *Backlog) firstSeen(name string, sales []domain.ID, now domain.Time) domain.Time {
	b.mu.Lock()
	defer b.mu.Unlock()
	seen, first := map[domain.ID]domain.Time{}, now
	for _, id := range sales {
		seen[id] = cmp.Or(b.seen[name][id], now)
		first = min(first, seen[id])
	}
	b.seen[name] = seen
	return first
}

// drawable leaves out the draws that wait for a beacon's value.
func drawable(read repository.Reader, now domain.Time) (ready []domain.ID, err error) {
	due, err := read.SaleIDsToDraw(now)
	for _, id := range due {
		draw, err := read.Draw(id)
		if err != nil {
			return nil, err
		}
		if draw.EntriesHash == "" || draw.Beacon == "" || draw.BeaconValue != "" {
			ready = append(ready, id)
		}
	}
	return ready, err
}

func owingOffers(read repository.Reader, now domain.Time) (owing []domain.ID, err error) {
	claimed, err := read.SalesWithClaimedUnits()
	for _, id := range claimed {
		sale, err := read.BareSale(id)
		if err != nil {
			return nil, err
		}
		if sale.OwesOffers(now) {
			owing = append(owing, id)
		}
	}
	return owing, err
}
