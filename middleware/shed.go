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
	// shedWidth requests fill the batch that runs and the two behind it. More would only take memory.
	shedWidth = 1536
	// A request waits this long before it is refused. An instant refusal would let a client
	// that ignores Retry-After spin, and take the cores from those who are being served.
	shedPatience = 2 * time.Second
	bodyPatience = 50 * time.Millisecond
	// Sales are numbered in order, so those that run together have queues of their own.
	shedQueues = 256

	hashingRefusalPause = 100 * time.Millisecond
)

// Shedder sheds the load that is more than the shop can serve.
type Shedder struct{ waiting prometheus.Gauge }

// NewShedder registers the queues' metric.
func NewShedder(metrics prometheus.Registerer) *Shedder {
	return &Shedder{promauto.With(metrics).NewGauge(prometheus.GaugeOpts{
		Name: "seckill_http_waiting", Help: "Requests that wait for a turn at a crowded route.",
	})}
}

// Shed bounds a route's requests under way in each sale. The others wait in the order of
// their arrival, with their sessions and bodies unread, and are refused if no turn comes.
func (s *Shedder) Shed() gin.HandlerFunc {
	var queues [shedQueues]chan struct{}
	for i := range queues {
		queues[i] = make(chan struct{}, shedWidth)
	}
	return func(c *gin.Context) {
		turns := queues[saleOf(c)%shedQueues]
		select {
		case turns <- struct{}{}:
		default:
			if !s.await(c, turns) {
				Fail(c, domain.Busy())
				return
			}
		}
		t := &turn{ReadCloser: c.Request.Body, of: turns}
		c.Request.Body = t
		defer t.end()
		c.Next()
	}
}

// turn is a request's place among those under way. It is also the request's body, so that
// a client who sends that slowly loses the place, and keeps nobody waiting.
type turn struct {
	io.ReadCloser
	of       <-chan struct{}
	slowBody *time.Timer
	hasEnded atomic.Bool
}

func (t *turn) Read(into []byte) (int, error) {
	if t.slowBody == nil {
		t.slowBody = time.AfterFunc(bodyPatience, t.end)
	}
	n, err := t.ReadCloser.Read(into)
	if err != nil {
		t.slowBody.Stop()
	}
	return n, err
}

func (t *turn) end() {
	if !t.hasEnded.Swap(true) {
		<-t.of
	}
}

func (s *Shedder) await(c *gin.Context, turns chan<- struct{}) bool {
	began, patience := time.Now(), time.NewTimer(shedPatience)
	s.waiting.Inc()
	defer func() {
		patience.Stop()
		s.waiting.Dec()
		domain.TimingOf(c.Request.Context()).Add(domain.InQueue, time.Since(began))
	}()
	select {
	case turns <- struct{}{}:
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
