package faults

import (
	"io"
	"net"
	"sync/atomic"
	"testing"

	"seckill/internal/testkit"
)

// address stands for a database's name in DNS. Moving it sends new connections to
// another server, and leaves the open ones where they are. Toxiproxy would close those.
type address struct {
	net.Listener
	server atomic.Value
}

func newAddress(t *testing.T, server string) *address {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, listener.Close()) })
	a := &address{Listener: listener}
	a.moveTo(server)
	go func() {
		for {
			client, err := a.Accept()
			if err != nil {
				return
			}
			go a.forward(client)
		}
	}()
	return a
}

func (a *address) moveTo(server string) { a.server.Store(server) }

// forward closes both sides as soon as either ends, which is all that an error could tell them.
func (a *address) forward(client net.Conn) {
	defer client.Close()
	server, err := net.Dial("tcp", a.server.Load().(string))
	if err != nil {
		return
	}
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, client)
	}()
	_, _ = io.Copy(client, server)
}
