package faults

import (
	"bytes"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/Shopify/toxiproxy/v2/toxics"
	"github.com/rs/zerolog"

	"seckill/internal/testkit"
)

// moment is a point in a transaction that writes to a sale.
type moment string

const (
	underLock    moment = "under the sale's lock"
	beforeCommit moment = "before COMMIT reaches MySQL"
	duringCommit moment = "as MySQL commits"
	afterCommit  moment = "before the reply to COMMIT"
)

// trap holds up the next transaction, on any instance, that takes a step for
// some shopper of a sale and reaches a moment.
type trap struct {
	// sale is how the version check names the sale.
	sale   *regexp.Regexp
	step   *step
	moment moment
	caught chan *catch
}

// catch is a transaction that stands still until it is released or cut.
type catch struct {
	instance int
	conn     *connection
	// packet is what was on the wire.
	packet []byte
	passes chan bool
}

func (c *catch) release() { c.passes <- true }

func (c *catch) cut() { c.passes <- false }

// wires are toxiproxy's proxies between the instances and MySQL.
type wires struct {
	t    *testing.T
	trap atomic.Pointer[trap]
}

// arm sets a trap, which springs once.
func (w *wires) arm(sale testkit.Sale, target *step, at moment) <-chan *catch {
	caught := make(chan *catch, 1)
	w.trap.Store(&trap{regexp.MustCompile(`removed_entries = \d+\s+WHERE id = ` + sale.ID + `\b`), target, at, caught})
	return caught
}

// lay starts an instance's proxy, and returns its address.
func (w *wires) lay(instance int, mysqlAddr string) string {
	toxics.Register("tap", new(tap))
	server := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop())
	proxy := toxiproxy.NewProxy(server, "mysql", "127.0.0.1:0", mysqlAddr)
	shared := &wire{wires: w, instance: instance}
	for _, direction := range []string{"upstream", "downstream"} {
		added, err := proxy.Toxics.AddToxicJson(strings.NewReader(`{"type": "tap", "stream": "` + direction + `"}`))
		testkit.Must(w.t, err)
		*added.Toxic.(*tap) = tap{shared, direction == "upstream"}
	}
	testkit.Must(w.t, proxy.Start())
	w.t.Cleanup(proxy.Stop)
	return proxy.Listen
}

// wire is one instance's way to MySQL.
type wire struct {
	*wires
	instance int
	newest   *connection
}

// connection says how far its transaction has come, if that takes the trap's step.
type connection struct {
	// writing lasts until MySQL answers the step's statements, and written from
	// then until COMMIT or ROLLBACK. committing lasts until MySQL answers COMMIT.
	writing, written, committing atomic.Bool
}

// tap is the toxic that reads one direction of a wire.
type tap struct {
	*wire
	toMySQL bool
}

// NewState gives both directions one connection. Toxiproxy sets up one
// connection at a time, and its upstream first.
func (t *tap) NewState() any {
	if t.toMySQL {
		t.newest = new(connection)
	}
	return t.newest
}

func (t *tap) Pipe(stub *toxics.ToxicStub) {
	conn := stub.State.(*connection)
	for chunk := range stub.Input {
		if stub.Closed() {
			continue
		}
		at := conn.follow(chunk.Data, t.toMySQL, t.trap.Load())
		if !t.passes(at, conn, chunk.Data) {
			stub.Close()
			continue
		}
		stub.Output <- chunk
		if at == beforeCommit && !t.passes(duringCommit, conn, chunk.Data) {
			stub.Close()
		}
	}
	stub.Close()
}

// follow returns the moment that a packet marks, or "".
func (c *connection) follow(packet []byte, toMySQL bool, armed *trap) moment {
	switch {
	case !toMySQL:
		return c.followReply(packet)
	case armed != nil && armed.step.isWrittenBy(packet) && armed.sale.Match(packet):
		c.writing.Store(true)
	case bytes.HasSuffix(packet, []byte("COMMIT")) && c.written.Swap(false):
		c.committing.Store(true)
		return beforeCommit
	case bytes.HasSuffix(packet, []byte("ROLLBACK")):
		c.written.Store(false)
	}
	return ""
}

// followReply counts the lock as held only once MySQL has accepted the write.
// The same packet may be the one that takes the lock, and an optimistic write may fail.
func (c *connection) followReply(packet []byte) moment {
	if c.committing.Swap(false) {
		return afterCommit
	}
	if c.writing.Swap(false) && isOK(packet) {
		c.written.Store(true)
		return underLock
	}
	return ""
}

// isWrittenBy knows a purchase or a wish by its order, and any other step by its event.
// A packet may hold several statements, and so several steps.
func (s *step) isWrittenBy(packet []byte) bool {
	if s == purchase || s == turn {
		return bytes.Contains(packet, []byte("INSERT INTO orders "))
	}
	_, events, _ := bytes.Cut(packet, []byte("INSERT INTO events"))
	events, _, _ = bytes.Cut(events, []byte(";"))
	for row := range bytes.SplitSeq(events, []byte("),(")) {
		if bytes.Contains(row, []byte("'"+s.event+"'")) && bytes.Contains(row, []byte(s.detail)) {
			return true
		}
	}
	return false
}

// isOK recognises MySQL's OK packet, which has a 0 after its header of four bytes.
func isOK(packet []byte) bool { return len(packet) > 4 && packet[4] == 0 }

// passes springs the trap if it is set for this moment, and waits for the verdict.
func (w *wire) passes(at moment, conn *connection, packet []byte) bool {
	trap := w.trap.Load()
	if trap == nil || trap.moment != at || !w.trap.CompareAndSwap(trap, nil) {
		return true
	}
	c := &catch{w.instance, conn, packet, make(chan bool, 1)}
	trap.caught <- c
	select {
	case passes := <-c.passes:
		return passes
	case <-w.t.Context().Done():
		return false
	}
}
