package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net"
	"strings"
	"time"
)

const (
	// streamTimeout is the longest that a watcher stays connected.
	streamTimeout = 2 * time.Minute
	// maxLineBytes has room for the data of any message in a sale of one item.
	maxLineBytes = 2 << 10
)

// watcher is one shopper's event stream on a bare socket, so that thousands of
// them take little from the cores that they share with the shop.
type watcher struct {
	token  string
	lastID string
	conn   *net.TCPConn
	lines  *bufio.Reader
}

// connect opens the stream, and resumes it if it was open before.
func (w *watcher) connect(ctx context.Context, host, saleID string) error {
	request := "GET " + saleJSONPath + saleID + "/events HTTP/1.1\r\nHost: " + host + "\r\nAuthorization: Bearer " + w.token + "\r\n"
	if w.conn != nil {
		request += "Last-Event-ID: " + cmp.Or(w.lastID, "0") + "\r\n"
	}
	conn, err := (&net.Dialer{Timeout: answerTimeout}).DialContext(ctx, "tcp", host)
	if err != nil {
		return err
	}
	w.conn, w.lines = conn.(*net.TCPConn), bufio.NewReaderSize(conn, maxLineBytes)
	if err := conn.SetDeadline(time.Now().Add(streamTimeout)); err != nil {
		return err
	}
	if _, err := conn.Write([]byte(request + "\r\n")); err != nil {
		return err
	}
	status, err := w.lines.ReadString('\n')
	if err == nil && !strings.HasPrefix(status, "HTTP/1.1 200") {
		return fmt.Errorf("a stream was answered with %s", strings.TrimSpace(status))
	}
	return err
}

// await reads until it has seen a line with each of the texts, in any order.
func (w *watcher) await(texts ...[]byte) error {
	for seen := 0; seen != 1<<len(texts)-1; {
		line, err := w.lines.ReadSlice('\n')
		if err != nil {
			return fmt.Errorf("wait for %q on a stream: %w", texts, err)
		}
		if id, found := bytes.CutPrefix(line, []byte("id:")); found {
			w.lastID = string(bytes.TrimSpace(id))
		}
		for i, text := range texts {
			if bytes.Contains(line, text) {
				seen |= 1 << i
			}
		}
	}
	return nil
}

// drop resets the connection, which frees its port at once.
func (w *watcher) drop() {
	if w.conn != nil {
		_ = w.conn.SetLinger(0) // fails only if it is closed already
		_ = w.conn.Close()
	}
}
