// Package fakestripe plays Stripe on loopback, with the state that stripe-mock
// lacks: sessions, refunds, disputes and idempotency keys.
//
// A test acts as the shopper and the bank, and makes calls go wrong. Webhooks wait
// until the test takes them, so it can hold, drop, repeat or reorder them.
package fakestripe

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
)

// The credentials of the fake's one account.
const (
	SecretKey     = "sk_test_fake"
	WebhookSecret = "whsec_fake"
)

// The routes that make something.
const (
	CreateSession = "POST /v1/checkout/sessions"
	CreateRefund  = "POST /v1/refunds"
)

// Fault is a way for one call to go wrong.
type Fault int

// The faults.
const (
	// LoseReply does the work and then breaks off its reply.
	LoseReply Fault = iota + 1
	// Hang does the work and then says nothing until the caller has gone.
	Hang
	// Crash does no work, and stores a 500 under the idempotency key.
	Crash
	// Reject does no work, and answers 400.
	Reject
)

type object = map[string]any

type reply struct {
	status   int
	body     object
	replayed bool
}

type storedReply struct {
	request string
	reply
}

// Server is one Stripe account. Its methods are safe for concurrent use.
type Server struct {
	URL string

	mu         sync.Mutex
	lastID     int
	sessions   []*Session
	outbox     []Event
	keys       map[string]storedReply
	faults     map[string][]Fault
	calls      map[string]int
	outage     int
	retryAfter int
	newRefunds string
}

// Start runs a fake until the test ends.
func Start(t testing.TB) *Server {
	s := &Server{keys: map[string]storedReply{}, faults: map[string][]Fault{}, calls: map[string]int{}, newRefunds: "succeeded"}
	mux := http.NewServeMux()
	for route, work := range map[string]func(*http.Request) reply{
		CreateSession:                            s.createSession,
		"GET /v1/checkout/sessions/{id}":         s.getSession,
		"POST /v1/checkout/sessions/{id}/expire": s.expireSession,
		CreateRefund:                             s.createRefund,
		"GET /v1/refunds":                        s.listRefunds,
		"GET /v1/disputes":                       s.listDisputes,
	} {
		mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, work) })
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Spoil makes the next calls of a route go wrong, one for each fault.
func (s *Server) Spoil(route string, faults ...Fault) {
	defer s.lock()()
	s.faults[route] = append(s.faults[route], faults...)
}

// GoDown answers every call with 503 until Recover.
func (s *Server) GoDown() { s.setOutage(http.StatusServiceUnavailable, 0) }

// Throttle answers every call with 429 and a Retry-After until Recover.
func (s *Server) Throttle(seconds int) { s.setOutage(http.StatusTooManyRequests, seconds) }

// Recover ends GoDown or Throttle.
func (s *Server) Recover() { s.setOutage(0, 0) }

// ForgetKeys drops all idempotency keys, as a day's passing may.
func (s *Server) ForgetKeys() {
	defer s.lock()()
	clear(s.keys)
}

// Calls counts the requests that a route has had, whatever came of them.
func (s *Server) Calls(route string) int {
	defer s.lock()()
	return s.calls[route]
}

func (s *Server) setOutage(status, retryAfter int) {
	defer s.lock()()
	s.outage, s.retryAfter = status, retryAfter
}

func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

func (s *Server) newID(prefix string) string {
	s.lastID++
	return prefix + "_fake" + strconv.Itoa(s.lastID)
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request, work func(*http.Request) reply) {
	if err := r.ParseForm(); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	answer, fault := s.answer(w.Header(), r, work)
	if fault == Hang {
		<-r.Context().Done()
		return
	}
	w.Header().Set("Idempotent-Replayed", strconv.FormatBool(answer.replayed))
	w.WriteHeader(answer.status)
	if fault == LoseReply {
		// Go's client repeats a keyed request by itself if no byte at all comes back.
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	}
	_ = json.NewEncoder(w).Encode(answer.body) // The caller may have been killed.
}

func (s *Server) answer(header http.Header, r *http.Request, work func(*http.Request) reply) (answer reply, fault Fault) {
	defer s.lock()()
	s.calls[r.Pattern]++
	key, request := r.Header.Get("Idempotency-Key"), r.URL.Path+"?"+r.Form.Encode()
	switch stored, repeated := s.keys[key]; {
	case r.Header.Get("Authorization") != "Bearer "+SecretKey:
		return failure(http.StatusUnauthorized, "invalid_request_error", "Invalid API key."), 0
	case s.outage != 0:
		header.Set("Retry-After", strconv.Itoa(s.retryAfter))
		return failure(s.outage, "api_error", "Try again later."), 0
	case repeated && stored.request != request:
		return failure(http.StatusBadRequest, "idempotency_error", "This key was first used with other parameters."), 0
	case repeated:
		stored.replayed = true
		return stored.reply, 0
	}

	if queue := s.faults[r.Pattern]; len(queue) > 0 {
		fault, s.faults[r.Pattern] = queue[0], queue[1:]
	}
	switch fault {
	case Crash:
		answer = failure(http.StatusInternalServerError, "api_error", "Something went wrong.")
	case Reject:
		answer = invalid("This request is not allowed.")
	default:
		answer = work(r)
	}
	if key != "" {
		s.keys[key] = storedReply{request, answer}
	}
	return answer, fault
}

func ok(body object) reply { return reply{status: http.StatusOK, body: body} }

func list(data []object) reply { return ok(object{"object": "list", "has_more": false, "data": data}) }

func invalid(message string) reply {
	return failure(http.StatusBadRequest, "invalid_request_error", message)
}

func missing() reply { return failure(http.StatusNotFound, "invalid_request_error", "No such object.") }

func failure(status int, kind, message string) reply {
	return reply{status: status, body: object{"error": object{"type": kind, "message": message}}}
}
