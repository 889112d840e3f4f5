// Package capped bounds the connections of a server. Unlike netutil.LimitListener, it keeps
// idle connections from holding every place, and leaves a connection the methods of TCP.
package capped

import (
	"net"
	"sync"
)

type listener struct {
	*net.TCPListener
	most      int
	keepAlive func(bool)

	mu             sync.Mutex
	changed        *sync.Cond
	open           int
	isFull, closed bool
}

// Listener wraps a TCP listener, so that it has up to most connections open. Further ones wait
// in the kernel's backlog. It calls keepAlive with false when it is full, and with true once a tenth is free.
func Listener(tcp net.Listener, most int, keepAlive func(bool)) net.Listener {
	l := &listener{TCPListener: tcp.(*net.TCPListener), most: most, keepAlive: keepAlive}
	l.changed = sync.NewCond(&l.mu)
	return l
}

// Accept is called by one goroutine, which is also the only one to call keepAlive.
func (l *listener) Accept() (net.Conn, error) {
	if !l.isFull && l.count(0) >= l.most {
		l.isFull = true
		l.keepAlive(false)
	}
	l.mu.Lock()
	for l.open >= l.most && !l.closed {
		l.changed.Wait()
	}
	l.mu.Unlock()

	tcp, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	if open := l.count(1); l.isFull && open <= l.most-l.most/10 {
		l.isFull = false
		l.keepAlive(true)
	}
	return &conn{TCPConn: tcp, listener: l}, nil
}

// count changes the number of open connections, and returns it.
func (l *listener) count(by int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open += by
	l.changed.Signal()
	return l.open
}

func (l *listener) Close() error {
	err := l.TCPListener.Close()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	l.changed.Signal()
	return err
}

type conn struct {
	*net.TCPConn
	listener *listener
	closing  sync.Once
}

func (c *conn) Close() error {
	defer c.closing.Do(func() { c.listener.count(-1) })
	return c.TCPConn.Close()
}
