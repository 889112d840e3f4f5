package testkit

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// Message is one thing that a stream said.
type Message struct {
	ID    int
	Event string
	Data  json.RawMessage
}

// Stream is an open live stream. Next fails once it has ended, or run out of patience.
type Stream struct {
	Next  func() (Message, error)
	Close func()
	// Header is that of the answer which opened the stream.
	Header http.Header
}

// Dialer opens a stream from a cursor, by one of the two transports.
type Dialer func(c *Client, sale Sale, after int) (*Stream, error)

// DialEvents opens Server-Sent Events.
func DialEvents(c *Client, sale Sale, after int) (*Stream, error) {
	ctx, cancel := context.WithTimeout(c.shop.t.Context(), patience)
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, c.url+apiPrefix+sale.Path()+"/events", nil) // The address is sound.
	request.Header = c.With("Last-Event-ID", strconv.Itoa(after)).header
	response, err := c.shop.http.Do(request) //nolint:bodyclose // Cancelling closes it.
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("status %d", response.StatusCode)
	}
	if err != nil {
		cancel()
		return nil, err
	}
	lines := bufio.NewReader(response.Body)
	return &Stream{Header: response.Header, Close: cancel, Next: func() (m Message, err error) {
		for {
			line, err := lines.ReadString('\n')
			name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
			switch {
			case err != nil || name == "" && m.Event != "":
				return m, err
			case name == "id":
				m.ID, _ = strconv.Atoi(value)
			case name == "event":
				m.Event = value
			case name == "data":
				m.Data = []byte(value)
			}
		}
	}}, nil
}

// DialSocket opens a WebSocket.
func DialSocket(c *Client, sale Sale, after int) (*Stream, error) { return dialSocket(c, sale, after) }

// DialSocketAsPage opens a WebSocket with a token among its subprotocols, as another site's page does.
func DialSocketAsPage(c *Client, sale Sale, after int, token string) (*Stream, error) {
	return dialSocket(c, sale, after, "bearer", token)
}

func dialSocket(c *Client, sale Sale, after int, protocols ...string) (*Stream, error) {
	ctx, cancel := context.WithTimeout(c.shop.t.Context(), patience)
	address := c.url + apiPrefix + sale.Path() + "/events?after=" + strconv.Itoa(after)
	socket, response, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: c.shop.http, HTTPHeader: c.header, Subprotocols: protocols}) //nolint:bodyclose // Dial closes it.
	if err != nil {
		cancel()
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = socket.CloseNow() })
	return &Stream{Header: response.Header, Close: cancel, Next: func() (m Message, err error) {
		err = wsjson.Read(ctx, socket, &m)
		return m, err
	}}, nil
}
