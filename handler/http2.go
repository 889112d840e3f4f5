package handler

import (
	"context"
	"errors"
	"net/http"
	"time"

	"seckill/service/stream"
)

// A sequel goes on with an HTTP/2 answer once its route has returned. HTTP/2 has no connection to hijack, and a stream
// that stayed in its route would keep a slot of the load shedder, and be logged as a slow request.
type sequel func(http.ResponseWriter)

type sequelKey struct{}

// withSequels runs the sequel that a route has left in its request's context.
func withSequels(router http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ProtoMajor == 1 {
			router.ServeHTTP(w, r)
			return
		}
		var next sequel
		router.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), sequelKey{}, &next)))
		if next != nil {
			next(w)
		}
	})
}

// serveEventsOverHTTP2 streams Server-Sent Events in a sequel. It can always start.
func (h *handlers) serveEventsOverHTTP2(c *call, watcher *stream.Watcher) bool {
	c.Header("Content-Type", "text/event-stream")
	c.Header("Cache-Control", "no-store")
	c.Header("X-Accel-Buffering", "no")
	request := c.Request.Context()
	*request.Value(sequelKey{}).(*sequel) = func(w http.ResponseWriter) {
		defer context.AfterFunc(request, watcher.Close)()
		defer context.AfterFunc(h.options.Closing, watcher.Close)()
		answer := http.NewResponseController(w)
		sendEvents(watcher, nil, func(text []byte) error {
			if err := answer.SetWriteDeadline(time.Now().Add(sendTimeout)); err != nil {
				return err
			}
			_, err := w.Write(text)
			// A deadline that passes would end the stream even between two writes.
			return errors.Join(err, answer.Flush(), answer.SetWriteDeadline(time.Time{}))
		})
	}
	return true
}
