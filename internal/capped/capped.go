// Package capped bounds the connections of HTTP servers. Unlike netutil.LimitListener,
// it does not let connections that send nothing keep out those who have a request.
package capped

import (
	"cmp"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// At the cap, a connection that has waited this long for a request may be closed to make room.
	idleGrace = time.Second
	// Finding such connections scans them all, so each scan closes up to 1/evictShare of the cap.
	evictShare = 32
	scanEvery  = 20 * time.Millisecond
)

// Cap bounds the open connections of any number of listeners together.
type Cap struct {
	most int

	mu   sync.Mutex
	open map[*conn]struct{}
}

// New returns a cap of most connections. Further ones wait in the kernel's backlog.
func New(most int) *Cap { return &Cap{most: most, open: map[*conn]struct{}{}} }

type listener struct {
	*net.TCPListener
	*Cap
	isClosed atomic.Bool
}

// Listen puts a server's TCP listener under the cap. It sets the server's ConnState. TLS may wrap the result.
func (c *Cap) Listen(server *http.Server, tcp net.Listener) net.Listener {
	server.ConnState = func(accepted net.Conn, state http.ConnState) {
		if secure, ok := accepted.(*tls.Conn); ok {
			accepted = secure.NetConn()
		}
		accepted.(*conn).enter(state)
	}
	return &listener{TCPListener: tcp.(*net.TCPListener), Cap: c}
}

func (l *listener) Accept() (net.Conn, error) {
	tcp, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	c := &conn{TCPConn: tcp, listener: l}
	for !l.add(c) {
		if l.isClosed.Load() {
			return nil, errors.Join(net.ErrClosed, tcp.Close())
		}
		evicted := l.evictable()
		for _, idle := range evicted {
			_ = idle.Close() // Its client may have closed it first.
		}
		if len(evicted) == 0 {
			time.Sleep(scanEvery)
		}
	}
	return c, nil
}

func (l *listener) add(c *conn) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.open) >= l.most {
		return false
	}
	l.open[c] = struct{}{}
	return true
}

// evictable picks connections to close: first those that have never sent a whole request, and then the longest idle.
func (l *listener) evictable() []*conn {
	type candidate struct {
		*conn
		requests, idleSince int64
	}
	var candidates []candidate
	latest := time.Now().Add(-idleGrace).UnixNano()
	l.mu.Lock()
	for c := range l.open {
		if since := c.idleSince.Load(); since != 0 && since < latest {
			candidates = append(candidates, candidate{c, min(1, c.requests.Load()), since})
		}
	}
	l.mu.Unlock()

	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.requests, b.requests), cmp.Compare(a.idleSince, b.idleSince))
	})
	var evicted []*conn
	for _, c := range candidates[:min(len(candidates), l.most/evictShare+1)] {
		evicted = append(evicted, c.conn)
	}
	return evicted
}

func (l *listener) Close() error {
	l.isClosed.Store(true)
	return l.TCPListener.Close()
}

type conn struct {
	*net.TCPConn
	listener *listener
	requests atomic.Int64
	// idleSince is in Unix nanoseconds, and 0 during a request or a stream.
	idleSince atomic.Int64
}

func (c *conn) enter(state http.ConnState) {
	if state == http.StateNew || state == http.StateIdle {
		c.idleSince.Store(time.Now().UnixNano())
		return
	}
	c.idleSince.Store(0)
	c.requests.Add(1)
}

func (c *conn) Close() error {
	err := c.TCPConn.Close()
	c.listener.mu.Lock()
	defer c.listener.mu.Unlock()
	delete(c.listener.open, c)
	return err
}
