package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// crowd is a load that wrk cannot send: its shoppers solve captchas, and come back after Retry-After.
// They are all due at once, and take the connections in turn. Like wrk, it uses one thread.
type crowd struct {
	host, saleID string
	tokens       []string
	connections  int
	// solve is nil for a sale without a captcha.
	solve func(id string) (string, error)
	// sendFor, if set, stops new shoppers from starting.
	sendFor time.Duration

	orders, soldOut, retries atomic.Int64
}

// visit is how far one shopper has come.
type visit struct{ token, captchaID, pass string }

// run returns the time until the last shopper had an order or sold_out.
func (c *crowd) run(ctx context.Context) (time.Duration, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	due := make(chan *visit, len(c.tokens))
	for _, token := range c.tokens {
		due <- &visit{token: token}
	}
	var left atomic.Int64
	left.Store(int64(len(c.tokens)))
	finish := func() {
		if left.Add(-1) == 0 {
			close(due)
		}
	}

	began := time.Now()
	ctx, cancel := context.WithTimeout(ctx, wholeCrowdTimeout)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	for range c.connections {
		group.Go(func() error { return c.serve(ctx, began, due, finish) })
	}
	err := group.Wait()
	return time.Since(began), err
}

// serve is one connection.
func (c *crowd) serve(ctx context.Context, began time.Time, due chan *visit, finish func()) error {
	dialled, err := (&net.Dialer{}).DialContext(ctx, "tcp", c.host)
	if err != nil {
		return err
	}
	conn := dialled.(*net.TCPConn)
	context.AfterFunc(ctx, func() {
		_ = conn.SetLinger(0) // A reset frees the port at once.
		_ = conn.Close()
	})
	buffered := &connection{conn: conn, answers: bufio.NewReader(conn)}
	for {
		var v *visit
		select {
		case v = <-due:
		case <-ctx.Done():
			return ctx.Err()
		}
		if v == nil {
			return nil
		}
		var retryAfter time.Duration
		if c.sendFor == 0 || time.Since(began) < c.sendFor {
			retryAfter, err = c.shop(buffered, v)
		}
		switch {
		case err != nil:
			return err
		case retryAfter > 0:
			c.retries.Add(1)
			time.AfterFunc(retryAfter, func() { due <- v })
		default:
			finish()
		}
	}
}

// shop takes a shopper to their final answer, or returns how long they must wait.
func (c *crowd) shop(l *connection, v *visit) (retryAfter time.Duration, err error) {
	for {
		resource, body, err := c.next(v)
		if err != nil {
			return 0, err
		}
		answer, content, err := l.post(c.host, "/sales/"+c.saleID+"/"+resource, v.token, body) //nolint:bodyclose // post has read and closed it.
		switch {
		case err != nil:
			return 0, err
		case answer.StatusCode == http.StatusCreated && resource == "captchas":
			v.captchaID = field(content, "id")
		case answer.StatusCode == http.StatusCreated && resource == "passes":
			v.pass = field(content, "pass")
		case answer.StatusCode == http.StatusCreated:
			c.orders.Add(1)
			return 0, nil
		case field(content, "code") == "sold_out":
			c.soldOut.Add(1)
			return 0, nil
		case field(content, "code") == "overloaded":
			seconds, err := strconv.Atoi(answer.Header.Get("Retry-After"))
			return time.Duration(seconds) * time.Second, err
		default:
			return 0, fmt.Errorf("%s: %s", resource, content)
		}
	}
}

func (c *crowd) next(v *visit) (resource, body string, err error) {
	switch {
	case c.solve == nil:
		return "orders", `{"quantity":1}`, nil
	case v.pass != "":
		return "orders", `{"quantity":1,"pass":"` + v.pass + `"}`, nil
	case v.captchaID == "":
		return "captchas", "{}", nil
	}
	digits, err := c.solve(v.captchaID)
	return "passes", `{"captcha_id":"` + v.captchaID + `","captcha_answer":"` + digits + `"}`, err
}

// field finds a text in JSON without decoding the rest, which may be a picture.
func field(content []byte, name string) string {
	_, rest, _ := bytes.Cut(content, []byte(`"`+name+`":"`))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}

// connection is a TCP connection with its buffers.
type connection struct {
	conn    net.Conn
	answers *bufio.Reader
	buffer  bytes.Buffer
}

// post returns an answer, and its content until the next call.
func (l *connection) post(host, path, token, body string) (*http.Response, []byte, error) {
	l.buffer.Reset()
	fmt.Fprintf(&l.buffer, "POST /api/v1%s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nIdempotency-Key: crowd\r\n"+
		"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", path, host, token, len(body), body)
	if _, err := l.buffer.WriteTo(l.conn); err != nil {
		return nil, nil, err
	}
	answer, err := http.ReadResponse(l.answers, nil)
	if err != nil {
		return nil, nil, err
	}
	defer answer.Body.Close()
	_, err = io.Copy(&l.buffer, answer.Body)
	return answer, l.buffer.Bytes(), err
}
