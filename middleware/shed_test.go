package middleware

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
)

// crowdedRoute is a route that sheds load, and whose requests in sale 1 wait for release.
type crowdedRoute struct {
	http.Handler
	release chan struct{}
	log     bytes.Buffer
}

func newCrowdedRoute() *crowdedRoute {
	gin.SetMode(gin.ReleaseMode)
	engine, metrics := gin.New(), prometheus.NewRegistry()
	r := &crowdedRoute{Handler: Proxies{}.Identify(engine), release: make(chan struct{})}
	observer := NewObserver(slog.New(slog.NewTextHandler(&r.log, nil)), metrics)
	engine.POST("/sales/:id", observer.Observe("buy"), NewShedder(metrics).Shed(), func(c *gin.Context) {
		_, _ = io.ReadAll(c.Request.Body)
		if c.Param("id") == "1" {
			<-r.release
		}
	})
	return r
}

// send returns where the answers will come, once the requests have got as far as they can.
func (r *crowdedRoute) send(count int, sale string, body io.Reader) <-chan *httptest.ResponseRecorder {
	answers := make(chan *httptest.ResponseRecorder, count)
	for range count {
		go func() {
			answer := httptest.NewRecorder()
			r.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/sales/"+sale, body))
			answers <- answer
		}()
	}
	synctest.Wait()
	return answers
}

func TestOnlyTheSurplusIsRefusedAndItsReturnIsSpread(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const surplus = 200
		r := newCrowdedRoute()
		served, refused := r.send(shedWidth, "1", nil), r.send(surplus, "1", nil)
		if len(r.send(1, "2", nil)) != 1 {
			t.Error("another sale's request waits")
		}
		waits := map[string]bool{}
		for range surplus {
			answer := <-refused
			waits[answer.Header().Get("Retry-After")] = true
			if answer.Code != http.StatusServiceUnavailable {
				t.Fatalf("the surplus got %d", answer.Code)
			}
		}
		if len(waits) != mostRetrySeconds || !waits["1"] {
			t.Errorf("Retry-After took the values %v", waits)
		}
		if lines := strings.Count(r.log.String(), "queue_ms=2000"); lines != logBurst {
			t.Errorf("%d refusals logged %d lines, want %d", surplus, lines, logBurst)
		}

		patient := r.send(1, "1", nil)
		close(r.release)
		for _, answers := range []<-chan *httptest.ResponseRecorder{served, patient} {
			if answer := <-answers; answer.Code != http.StatusOK {
				t.Errorf("one who had a turn got %d", answer.Code)
			}
		}
		synctest.Wait()
		if !strings.Contains(r.log.String(), `msg="slow request"`) {
			t.Errorf("no request that took 2 seconds is logged as slow:\n%s", &r.log)
		}
	})
}

func TestSlowBodiesKeepNobodyWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newCrowdedRoute()
		body, sender := io.Pipe()
		defer sender.Close()
		r.send(shedWidth, "2", body)
		began := time.Now()
		if answer := <-r.send(1, "2", nil); answer.Code != http.StatusOK || time.Since(began) != bodyPatience {
			t.Errorf("got %d after %s", answer.Code, time.Since(began))
		}
	})
}
