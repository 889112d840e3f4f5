package testkit

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	apiPrefix = "/api/v1"
	// requestTimeout is far above any wait of the shop's, so it only ends a hang.
	requestTimeout = time.Minute
)

// JSON is an object in a request.
type JSON = map[string]any

// Client is one caller of one instance. It never changes, so goroutines may
// share it; As, On and With return copies.
type Client struct {
	// Token is what the caller sends as its bearer token, if anything.
	Token string

	shop   *Shop
	url    string
	header http.Header
}

// As returns a client that sends a bearer token.
func (c *Client) As(token string) *Client {
	signedIn := c.With("Authorization", "Bearer "+token)
	signedIn.Token = token
	return signedIn
}

// On returns a client of instance n, counting round and round, so that a loop
// can spread its callers over however many instances the shop has.
func (c *Client) On(n int) *Client {
	moved := *c
	moved.url = c.shop.Instances[n%len(c.shop.Instances)].URL
	return &moved
}

// With returns a client that also sends a header.
func (c *Client) With(name, value string) *Client {
	changed := *c
	changed.header = c.header.Clone()
	changed.header.Set(name, value)
	return &changed
}

// WithKey returns a client that sends an Idempotency-Key.
func (c *Client) WithKey(key string) *Client { return c.With("Idempotency-Key", key) }

// Within returns a client that hangs up on a request after a time.
func (c *Client) Within(timeout time.Duration) *Client {
	client, shop := *c, *c.shop
	shop.http = &http.Client{Timeout: timeout, Transport: shop.http.Transport}
	client.shop = &shop
	return &client
}

// Get reads a path under /api/v1.
func (c *Client) Get(path string) *Answer { return c.Do(http.MethodGet, path, nil) }

// Post sends a body to a path under /api/v1.
func (c *Client) Post(path string, body any) *Answer { return c.Do(http.MethodPost, path, body) }

// Put sends a body to a path under /api/v1.
func (c *Client) Put(path string, body any) *Answer { return c.Do(http.MethodPut, path, body) }

// Patch sends a body to a path under /api/v1.
func (c *Client) Patch(path string, body any) *Answer { return c.Do(http.MethodPatch, path, body) }

// Delete deletes a path under /api/v1.
func (c *Client) Delete(path string) *Answer { return c.Do(http.MethodDelete, path, nil) }

// Preflight asks, as a browser does, whether a page may send a method to a path under /api/v1.
func (c *Client) Preflight(method, path string) *Answer {
	return c.With("Access-Control-Request-Method", method).send(http.MethodOptions, apiPrefix+path, nil)
}

// Page reads a path outside /api/v1.
func (c *Client) Page(path string) *Answer { return c.send(http.MethodGet, path, nil) }

// Do sends a request to a path under /api/v1. A string or []byte body goes as
// it is, and any other as JSON. Do never ends the test, so any goroutine may
// call it; a request that got no answer has the outcome NoAnswer.
func (c *Client) Do(method, path string, body any) *Answer {
	answer := c.send(method, apiPrefix+path, body)
	if answer.Err == nil {
		if err := checkAgainstSpec(answer); err != nil {
			c.shop.t.Errorf("%s\ndoes not match the OpenAPI file: %v", answer, err)
		}
	}
	return answer
}

func (c *Client) send(method, path string, body any) *Answer {
	answer := &Answer{t: c.shop.t, asked: method + " " + path}
	answer.Err = c.exchange(answer, method, path, body)
	return answer
}

func (c *Client) exchange(a *Answer, method, path string, body any) (err error) {
	if a.sent, err = encode(body); err != nil {
		return err
	}
	if a.request, err = http.NewRequest(method, c.url+path, bytes.NewReader(a.sent)); err != nil {
		return err
	}
	a.request.Header = c.header.Clone()
	a.request.Host = c.header.Get("Host")
	if len(a.sent) > 0 && c.header.Get("Content-Type") == "" {
		a.request.Header.Set("Content-Type", "application/json")
	}
	response, err := c.shop.http.Do(a.request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if a.Body, err = io.ReadAll(response.Body); err != nil {
		return err
	}
	a.Status, a.Header = response.StatusCode, response.Header
	if strings.HasPrefix(a.Header.Get("Content-Type"), "application/problem+json") {
		return json.Unmarshal(a.Body, &a.Problem)
	}
	return nil
}

func encode(body any) ([]byte, error) {
	switch body := body.(type) {
	case nil:
		return nil, nil
	case string:
		return []byte(body), nil
	case []byte:
		return body, nil
	case JSON:
		if body == nil {
			return nil, nil
		}
	}
	return json.Marshal(body)
}

func newHTTPClient() *http.Client {
	return &http.Client{Timeout: requestTimeout, Transport: &http.Transport{MaxIdleConnsPerHost: crowdWidth}}
}
