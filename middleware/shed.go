package middleware

import (
	"io"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"seckill/domain"
)

const (
	// shedWidth is how many requests of a route and sale may be in flight. It fills the lane's running batch and the
	// two behind it, and more would only take memory.
	shedWidth = 1536
	// A request waits this long before it is refused. An instant refusal would let a client
	// that ignores Retry-After spin, and take the cores from those who are being served.
	shedPatience = 2 * time.Second
	// A request whose body takes longer than this gives up its slot.
	bodyPatience = 50 * time.Millisecond
	// A sale's id picks one of these queues. Ids are consecutive, so sales that run at the same time rarely share one.
	shedQueues = 256

	hashingRefusalPause = 100 * time.Millisecond
)

// Shedder sheds the load that is more than the shop can serve.
type Shedder struct{ waiting prometheus.Gauge }

// NewShedder registers the queues' metric.
func NewShedder(metrics prometheus.Registerer) *Shedder {
	return &Shedder{promauto.With(metrics).NewGauge(prometheus.GaugeOpts{
		Name: "seckill_http_waiting",
		Help: "Requests that wait for a turn at a crowded route.",
	})}
}

// Shed bounds a route's requests in flight in each sale (backpressure). The others wait in the order of their arrival,
// with their sessions and bodies unread, and are refused if no slot comes free in time.
func (s *Shedder) Shed() gin.HandlerFunc {
	var queues [shedQueues]chan struct{}
	for i := range queues {
		queues[i] = make(chan struct{}, shedWidth)
	}
	return func(c *gin.Context) {
		semaphore := queues[saleOf(c)%shedQueues]
		select {
		case semaphore <- struct{}{}:
		default:
			acquired := s.await(c, semaphore)
			if !acquired {
				Fail(c, domain.Busy())
				return
			}
		}
		held := &slot{ReadCloser: c.Request.Body, semaphore: semaphore}
		c.Request.Body = held
		defer held.release()
		c.Next()
	}
}

// slot is a request's place among those in flight. It wraps the request's body, so that a client who sends the body
// slowly loses the slot, and keeps nobody waiting.
type slot struct {
	io.ReadCloser
	semaphore  <-chan struct{}
	slowBody   *time.Timer
	isReleased atomic.Bool
}

func (s *slot) Read(into []byte) (int, error) {
	if s.slowBody == nil {
		s.slowBody = time.AfterFunc(bodyPatience, s.release)
	}
	n, err := s.ReadCloser.Read(into)
	if err != nil {
		s.slowBody.Stop()
	}
	return n, err
}

func (s *slot) release() {
	if !s.isReleased.Swap(true) {
		<-s.semaphore
	}
}

func (s *Shedder) await(c *gin.Context, semaphore chan<- struct{}) bool {
	began, patience := time.Now(), time.NewTimer(shedPatience)
	s.waiting.Inc()
	defer func() {
		patience.Stop()
		s.waiting.Dec()
		domain.TimingOf(c.Request.Context()).Add(domain.InQueue, time.Since(began))
	}()
	select {
	case semaphore <- struct{}{}:
		return true
	case <-patience.C:
		return false
	}
}

// SlowRefusals holds back the refusals of a route that hashes a password. A client that
// hammers it would otherwise take as much of the machine as the buyers get.
func SlowRefusals(c *gin.Context) {
	c.Next()
	if code := domain.CodeOf(Failure(c)); code == domain.RateLimited || code == domain.Overloaded {
		time.Sleep(hashingRefusalPause)
	}
}
