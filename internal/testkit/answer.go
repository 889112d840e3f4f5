package testkit

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
)

// Outcomes that are not the code of a refusal.
const (
	OK       = "200"
	Created  = "201"
	NoAnswer = "no answer"
)

// Answer is what came back for one request. Its checks belong on the test's
// own goroutine.
type Answer struct {
	Status  int
	Header  http.Header
	Body    []byte
	Problem Problem
	// Err says why there is no answer.
	Err error

	t       testing.TB
	asked   string
	request *http.Request
	sent    []byte
}

// Problem is the body of a refusal.
type Problem struct {
	Status  int
	Code    string
	Reason  string
	Params  JSON
	Detail  string
	Field   string
	OrderID string `json:"order_id"`
}

// Outcome is the code of a refusal, or else the status in digits, or NoAnswer.
func (a *Answer) Outcome() string {
	switch {
	case a.Err != nil:
		return NoAnswer
	case a.Problem.Code != "":
		return a.Problem.Code
	}
	return strconv.Itoa(a.Status)
}

// Want ends the test unless the answer has the status.
func (a *Answer) Want(status int) *Answer {
	a.t.Helper()
	if a.Status != status {
		a.t.Fatalf("%s\nwant status %d", a, status)
	}
	return a
}

// Refused fails the test unless the answer is a refusal with the code.
func (a *Answer) Refused(code string) *Answer {
	a.t.Helper()
	if a.Problem.Code != code {
		a.t.Errorf("%s\nwant the refusal %s", a, code)
	}
	return a
}

// Invalid fails the test unless the answer is invalid_request and names the cause.
func (a *Answer) Invalid(cause string) {
	a.t.Helper()
	if a.Problem.Code != "invalid_request" || !strings.Contains(a.Problem.Detail, cause) {
		a.t.Errorf("%s\nwant invalid_request, naming %q", a, cause)
	}
}

// WantHeader fails the test unless a header holds each of the parts.
func (a *Answer) WantHeader(name string, parts ...string) *Answer {
	a.t.Helper()
	for _, part := range parts {
		if got := a.Header.Get(name); !strings.Contains(got, part) {
			a.t.Errorf("%s: %s is %q, want %q in it", a.asked, name, got, part)
		}
	}
	return a
}

func (a *Answer) String() string {
	if a.Err != nil {
		return fmt.Sprintf("%s %.200s\ngot no answer: %v", a.asked, a.sent, a.Err)
	}
	return fmt.Sprintf("%s %.200s\ngot %d %.800s", a.asked, a.sent, a.Status, a.Body)
}

// Read decodes a successful answer, and ends the test on any other.
func Read[T any](a *Answer) T {
	a.t.Helper()
	if a.Status != http.StatusOK && a.Status != http.StatusCreated {
		a.t.Fatalf("%s\nwant success", a)
	}
	var value T
	Must(a.t, json.Unmarshal(a.Body, &value))
	return value
}

// User reads the answer as a user.
func (a *Answer) User() User {
	a.t.Helper()
	return Read[User](a)
}

// Order reads the answer as an order.
func (a *Answer) Order() Order {
	a.t.Helper()
	return Read[Order](a)
}

// Sale reads the answer as a sale.
func (a *Answer) Sale() Sale {
	a.t.Helper()
	return Read[Sale](a)
}

// Product reads the answer as a product.
func (a *Answer) Product() Product {
	a.t.Helper()
	return Read[Product](a)
}
