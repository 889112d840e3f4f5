// Package stream pushes a sale's changes to its watchers, independently of the protocol that carries the messages.
// Everyone gets the stock, and a signed-in shopper also gets their own events.
//
// Each process has one hub for each watched sale, which polls the database. A watcher that resumes gets the events
// up to its hub's cursor from a batched lookup, and later ones from the hub. So wake-ups and Redis make a message
// faster, but none depends on them.
package stream

import (
	"log/slog"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"seckill/domain"
	"seckill/internal/batch"
	"seckill/repository"
	"seckill/repository/kv"
	"seckill/service/account"
	"seckill/service/cache"
)

// maxPerShopper is for one process, and leaves room for several tabs and devices.
const maxPerShopper = 8

// Sources are the dependencies of the service.
type Sources struct {
	Store    *repository.Store
	Layers   *cache.Layers
	Feed     *Feed
	Accounts *account.Service
	Log      *slog.Logger
}

// Service holds the streams of one process.
type Service struct {
	Sources
	maxStreams int
	resumes    *batch.Batcher[*resume]

	// mu also guards each hub's watchers, cursor and stock.
	mu      sync.Mutex
	hubs    map[domain.ID]*hub
	open    int
	perUser map[domain.ID]int

	lag     prometheus.Histogram
	dropped prometheus.Counter
}

// New returns a service that holds up to maxStreams streams.
func New(sources Sources, maxStreams int, metrics prometheus.Registerer) *Service {
	register := promauto.With(metrics)
	s := &Service{
		Sources:    sources,
		maxStreams: maxStreams,
		hubs:       map[domain.ID]*hub{},
		perUser:    map[domain.ID]int{},
		lag: register.NewHistogram(prometheus.HistogramOpts{
			Name: "seckill_stream_lag_seconds", Help: "Time from an event to its being written to a stream that was open.",
			Buckets: prometheus.ExponentialBuckets(0.025, 2, 10),
		}),
		dropped: register.NewCounter(prometheus.CounterOpts{
			Name: "seckill_streams_dropped_total", Help: "Streams closed because their reader fell behind.",
		}),
	}
	register.NewGaugeFunc(prometheus.GaugeOpts{Name: "seckill_streams_open", Help: "Open streams."}, func() float64 {
		s.mu.Lock()
		defer s.mu.Unlock()
		return float64(s.open)
	})
	s.resumes = batch.New(resumeBatch, resumeDepth, domain.Busy(), s.lookUp)
	sources.Layers.Redis.Listen(func(wakeUp kv.WakeUp) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if h := s.hubs[wakeUp.Sale]; h != nil {
			h.trigger.Fire()
		}
	})
	return s
}

// Viewer is who asks for a stream. A guest has the zero Caller.
type Viewer struct {
	domain.Caller
	Token string
	// After is the number of the last event that they have.
	After int64
}

// Watch opens a stream on a sale that exists. The caller runs or closes it.
func (s *Service) Watch(sale domain.ID, viewer Viewer) (*Watcher, error) {
	w := newWatcher(viewer, s.Store.Now())
	if err := s.admit(sale, w); err != nil {
		return nil, err
	}
	<-w.hub.ready
	cursor, err := w.hub.enter(w)
	if err == nil && w.UserID != 0 && w.After != cursor {
		err = s.resumes.Do(&resume{w, cursor})
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (s *Service) admit(sale domain.ID, w *Watcher) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.open >= s.maxStreams:
		return domain.Busy()
	case w.UserID != 0 && s.perUser[w.UserID] >= maxPerShopper:
		return domain.Refuse(domain.RateLimited, "too_many_streams", "You have {most} streams open. Close one first.", maxPerShopper)
	}
	if s.hubs[sale] == nil {
		s.hubs[sale] = openHub(s, sale)
	}
	w.hub = s.hubs[sale]
	w.hub.admitted++
	s.open++
	s.perUser[w.UserID]++
	return nil
}

func (s *Service) leave(w *Watcher) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w.hub.remove(w)
	s.open--
	s.perUser[w.UserID]--
	if s.perUser[w.UserID] == 0 {
		delete(s.perUser, w.UserID)
	}
}
