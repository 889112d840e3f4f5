// Package fakestripe plays Stripe on loopback, with the state that stripe-mock
// lacks: sessions, refunds, disputes, idempotency keys, permissions and rate limits.
//
// A test acts as the shopper and the bank, and makes calls go wrong. Webhooks wait
// until the test takes them, so it can hold, drop, repeat or reorder them.
package fakestripe

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"
)

// The credentials of the fake's one account.
const (
	SecretKey     = "sk_test_fake"
	WebhookSecret = "whsec_fake"
)

// The routes that a shop uses for its payments.
const (
	CreateSession = "POST /v1/checkout/sessions"
	GetSession    = "GET /v1/checkout/sessions/{id}"
	ExpireSession = "POST /v1/checkout/sessions/{id}/expire"
	CreateRefund  = "POST /v1/refunds"
	ListRefunds   = "GET /v1/refunds"
	ListDisputes  = "GET /v1/disputes"
)

// Fault is a way for one call to go wrong.
type Fault int

// The faults.
const (
	// LoseReply does the work and then breaks off its reply.
	LoseReply Fault = iota + 1
	// Hang does the work and then says nothing until the caller has gone.
	// Meanwhile its idempotency key is in use, and a repeat gets 409.
	Hang
	// Crash does no work, and stores a 500 under the idempotency key.
	Crash
	// Reject does no work, and answers 400.
	Reject
	// LockTimeout does no work, and answers with the 429 that is no rate limit.
	LockTimeout
)

type object = map[string]any

type reply struct {
	status   int
	body     object
	replayed bool
}

type storedReply struct {
	request string
	isInUse bool
	reply
}

// Server is one Stripe account. Its methods are safe for concurrent use.
type Server struct {
	URL string

	mu         sync.Mutex
	lastID     int
	sessions   []*Session
	byID       map[string]*Session
	outbox     []Event
	keys       map[string]*storedReply
	faults     map[string][]Fault
	calls      map[string]int
	outage     int
	retryAfter int
	newRefunds string
	isLive     bool
	limits
}

// endpoint is the work of one route, with the permission that it needs.
type endpoint struct {
	needs Permission
	work  func(*http.Request) reply
}

// Start runs a fake until the test ends. Its key has every permission, and it has Stripe's usual rate limits.
func Start(t testing.TB) *Server {
	s := &Server{
		byID: map[string]*Session{}, keys: map[string]*storedReply{}, faults: map[string][]Fault{}, calls: map[string]int{},
		newRefunds: "succeeded",
	}
	s.AllowRate(usualRate)
	mux := http.NewServeMux()
	for route, endpoint := range map[string]endpoint{
		CreateSession:               {WriteSessions, s.createSession},
		GetSession:                  {ReadSessions, s.getSession},
		ExpireSession:               {WriteSessions, s.expireSession},
		"GET /v1/checkout/sessions": {ReadSessions, s.listSessions},
		CreateRefund:                {WriteCharges, s.createRefund},
		"POST /v1/refunds/{id}":     {WriteCharges, s.updateRefund},
		ListRefunds:                 {ReadCharges, s.listOf((*Session).renderRefunds)},
		ListDisputes:                {ReadDisputes, s.listOf((*Session).renderDisputes)},
		"GET /v1/charges":           {ReadCharges, s.listOf(func(c *Session) []object { return []object{c.renderCharge()} })},
		"GET /v1/payment_intents":   {ReadIntents, s.listOf(func(c *Session) []object { return []object{c.renderIntent()} })},
	} {
		mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, endpoint) })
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

// Throttle answers every call with the 429 of a rate limit, and a Retry-After, until Recover.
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

func (s *Server) serve(w http.ResponseWriter, r *http.Request, endpoint endpoint) {
	if err := r.ParseForm(); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	answer, fault := s.answer(w.Header(), r, endpoint)
	if fault == Hang {
		<-r.Context().Done()
		defer s.lock()()
		if stored := s.keys[r.Header.Get("Idempotency-Key")]; stored != nil {
			stored.isInUse = false
		}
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

func (s *Server) answer(header http.Header, r *http.Request, endpoint endpoint) (answer reply, fault Fault) {
	defer s.lock()()
	s.calls[r.Pattern]++
	if refusal, refused := s.turnAway(header, r, endpoint.needs); refused {
		return refusal, 0
	}
	key, request := r.Header.Get("Idempotency-Key"), r.URL.Path+"?"+r.Form.Encode()
	switch stored := s.keys[key]; {
	case stored == nil:
	case stored.isInUse:
		return failure(http.StatusConflict, "idempotency_error", "Another request has this key.").with("code", "idempotency_key_in_use"), 0
	case stored.request != request:
		return failure(http.StatusBadRequest, "idempotency_error", "This key was first used with other parameters."), 0
	default:
		return reply{stored.status, stored.body, true}, 0
	}

	if queue := s.faults[r.Pattern]; len(queue) > 0 {
		fault, s.faults[r.Pattern] = queue[0], queue[1:]
	}
	switch fault {
	case Crash:
		answer = failure(http.StatusInternalServerError, "api_error", "Something went wrong.")
	case Reject:
		answer = invalid("This request is not allowed.")
	case LockTimeout:
		answer = failure(http.StatusTooManyRequests, "invalid_request_error", "Another request has this object.").with("code", "lock_timeout")
	default:
		answer = endpoint.work(r)
	}
	// A request that fails validation has not begun, so nothing is stored for it.
	if key != "" && (answer.status == http.StatusOK || fault == Crash) {
		s.keys[key] = &storedReply{request, fault == Hang, answer}
	}
	return answer, fault
}

// listOf lists a kind of object, of one intent or of all, newest first and a page at a time.
func (s *Server) listOf(render func(*Session) []object) func(*http.Request) reply {
	return func(r *http.Request) reply {
		sessions := s.sessions
		if intent := r.Form.Get("payment_intent"); intent != "" {
			sessions = []*Session{s.byID[intent]}
		}
		data := []object{}
		for _, session := range sessions {
			if session == nil {
				return missing()
			}
			if session.Paid {
				data = append(data, render(session)...)
			}
		}
		return page(r, data)
	}
}

// page answers with some of the objects, newest first.
func page(r *http.Request, data []object) reply {
	limit := cmp.Or(number(r.Form, "limit"), 10)
	if limit < 1 || limit > 100 {
		return invalid("The limit must be from 1 to 100.")
	}
	slices.Reverse(data)
	data = data[1+slices.IndexFunc(data, func(o object) bool { return o["id"] == r.Form.Get("starting_after") }):]
	return ok(object{"object": "list", "has_more": len(data) > limit, "data": data[:min(limit, len(data))]})
}

func ok(body object) reply { return reply{status: http.StatusOK, body: body} }

func invalid(message string) reply {
	return failure(http.StatusBadRequest, "invalid_request_error", message)
}

func missing() reply {
	return failure(http.StatusNotFound, "invalid_request_error", "No such object.").with("code", "resource_missing")
}

func failure(status int, kind, message string) reply {
	return reply{status: status, body: object{"error": object{"type": kind, "message": message}}}
}

// with adds a field to a failure.
func (r reply) with(field, value string) reply {
	r.body["error"].(object)[field] = value
	return r
}
