package handler

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"

	"seckill/domain"
	"seckill/middleware"
	"seckill/service/stream"
)

const (
	// sendTimeout and sendBufferBytes bound what a reader that has stopped can hold.
	sendTimeout     = 10 * time.Second
	sendBufferBytes = 16 << 10
	// keptBufferBytes holds a usual message. A stream keeps no larger buffer.
	keptBufferBytes = 1 << 10
	// Each client is told a random wait before it reconnects (jitter), within these bounds.
	leastRetryMillis, mostRetryMillis = 500, 5000

	streamHeader = "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nCache-Control: no-store\r\n" +
		"X-Accel-Buffering: no\r\nConnection: close\r\n"
)

func (h *handlers) getFeed(c *call) error {
	return list(c,
		func(page domain.Page) ([]domain.Event, error) { return h.Feed.Page(c.ctx(), c.id(), page) },
		func(e domain.Event) int64 { return e.Number })
}

// watchSale returns once the stream is open. Over HTTP/1 it hijacks the connection, so that an open stream
// keeps none of a request's buffers or stack.
func (h *handlers) watchSale(c *call) error {
	after, err := strconv.ParseUint(cmp.Or(c.GetHeader("Last-Event-ID"), c.Query("after"), "0"), 10, 63)
	if err != nil {
		return domain.Invalid("after", "not_an_event_id", "and Last-Event-ID must be the id of an event")
	}
	if _, err := h.Storefront.StockJSON(c.id()); err != nil || c.Request.Method == http.MethodHead {
		return err
	}
	watcher, err := h.Streams.Watch(c.id(), stream.Viewer{
		Caller: c.caller,
		Token:  strings.Clone(middleware.Token(c.Request)),
		After:  int64(after),
	})
	if err != nil {
		return err
	}
	serve := serveEvents
	switch {
	case c.Request.ProtoMajor > 1:
		serve = h.serveEventsOverHTTP2
	case strings.EqualFold(c.GetHeader("Upgrade"), "websocket"):
		serve = h.serveSocket
	}
	started := serve(c, watcher)
	if !started {
		watcher.Close()
	}
	return nil
}

// serveEvents streams Server-Sent Events, and reports whether it could start.
func serveEvents(c *call, watcher *stream.Watcher) bool {
	conn, _, err := c.Writer.Hijack()
	if err != nil {
		return false
	}
	socket := conn
	if secure, ok := conn.(*tls.Conn); ok {
		socket = secure.NetConn()
	}
	if tcp, ok := socket.(interface{ SetWriteBuffer(int) error }); ok {
		_ = tcp.SetWriteBuffer(sendBufferBytes) // If this fails, the system's default size works too.
	}
	go func() {
		_, _ = conn.Read(make([]byte, 1)) // The client says nothing more, so this waits until it leaves.
		watcher.Close()
	}()
	head := bytes.NewBufferString(streamHeader)
	_ = c.Writer.Header().Write(head) // These are the request's id and the CORS headers. A buffer takes every write.
	head.WriteString("\r\n")
	go func() {
		defer conn.Close()
		sendEvents(watcher, head.Bytes(), func(text []byte) error {
			_ = conn.SetWriteDeadline(time.Now().Add(sendTimeout)) // On a closed connection the write fails too.
			_, err := conn.Write(text)
			return err
		})
	}()
	return true
}

// sendEvents writes a stream's messages until it ends. The first write begins with head.
func sendEvents(watcher *stream.Watcher, head []byte, write func([]byte) error) {
	text := fmt.Appendf(head, "retry: %d\n\n", leastRetryMillis+rand.N(mostRetryMillis-leastRetryMillis))
	watcher.Run(func(messages []stream.Message) error {
		for _, message := range messages {
			text = appendEvent(text, message)
		}
		err := write(text)
		text = text[:0]
		if cap(text) > keptBufferBytes {
			text = nil
		}
		return err
	})
}

func appendEvent(text []byte, m stream.Message) []byte {
	if m.Number != 0 {
		text = append(strconv.AppendInt(append(text, "id: "...), m.Number, 10), '\n')
	}
	text = append(append(text, "event: "...), m.Type...)
	return append(append(append(text, "\ndata: "...), m.Data...), "\n\n"...)
}

// serveSocket streams over a WebSocket. It refuses another site's page, whose request would carry the session cookie,
// unless its origin is allowed, in which case the cookie has been dropped.
func (h *handlers) serveSocket(c *call, watcher *stream.Watcher) bool {
	socket, err := websocket.Accept(c.Writer, c.Request, &websocket.AcceptOptions{
		OriginPatterns:     []string{h.Shop.PublicURL},
		InsecureSkipVerify: h.guard.IsFromAllowedOrigin(c.Request),
		Subprotocols:       []string{middleware.BearerProtocol},
	})
	if err != nil {
		return false // Accept has answered.
	}
	open := socket.CloseRead(context.Background())
	context.AfterFunc(open, watcher.Close)
	go func() {
		defer socket.Close(websocket.StatusGoingAway, "Resume from your last id.")
		watcher.Run(func(messages []stream.Message) error {
			ctx, cancel := context.WithTimeout(open, sendTimeout)
			defer cancel()
			for _, message := range messages {
				if err := socket.Write(ctx, websocket.MessageText, frame(message)); err != nil {
					return err
				}
			}
			return nil
		})
	}()
	return true
}

func frame(m stream.Message) []byte {
	if m.Number == 0 {
		return fmt.Appendf(nil, `{"event":%q,"data":%s}`, m.Type, m.Data)
	}
	return fmt.Appendf(nil, `{"id":%d,"event":%q,"data":%s}`, m.Number, m.Type, m.Data)
}
