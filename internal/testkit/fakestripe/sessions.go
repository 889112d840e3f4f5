package fakestripe

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Session is a Checkout session, with what became of its payment.
type Session struct {
	ID, Status string
	created    int
	isLive     bool
	// Amount is in Stripe's units, and Currency in small letters.
	Amount   int
	Currency string
	// Form is the request that made the session.
	Form url.Values
	// Intent is set once the shopper has tried to pay.
	Intent  string
	Paid    bool
	Refunds []Refund
	// Disputes are oldest first.
	Disputes []Dispute
}

// OrderID is the order that the shop named.
func (c *Session) OrderID() string { return c.Form.Get("client_reference_id") }

// Books returns copies of all the sessions, oldest first, with their charges, refunds and disputes.
func (s *Server) Books() []Session { return s.copies(func(*Session) bool { return true }) }

// Sessions returns copies of the sessions made for an order, oldest first.
func (s *Server) Sessions(orderID string) []Session {
	return s.copies(func(session *Session) bool { return session.OrderID() == orderID })
}

func (s *Server) copies(fits func(*Session) bool) (found []Session) {
	defer s.lock()()
	for _, session := range s.sessions {
		if fits(session) {
			copied := *session
			copied.Refunds, copied.Disputes = slices.Clone(session.Refunds), slices.Clone(session.Disputes)
			found = append(found, copied)
		}
	}
	return found
}

// Hide answers 404 for a session until it is shown again, as if the key were another account's.
func (s *Server) Hide(sessionID string) (show func()) {
	defer s.lock()()
	session := s.byID[sessionID]
	delete(s.byID, sessionID)
	return func() {
		defer s.lock()()
		s.byID[sessionID] = session
	}
}

// GoLive has new sessions count as real money. Until then the account is a sandbox.
func (s *Server) GoLive() {
	defer s.lock()()
	s.isLive = true
}

// Pay has the shopper pay, and reports whether the session still let them.
func (s *Server) Pay(sessionID string) bool { return s.PayOtherwise(sessionID, func(*Session) {}) }

// PayOtherwise is Pay with a change, such as another amount or currency.
func (s *Server) PayOtherwise(sessionID string, change func(*Session)) bool {
	defer s.lock()()
	session := s.session(sessionID)
	if session.Status != "open" {
		return false
	}
	s.beginIntent(session)
	session.Status, session.Paid = "complete", true
	change(session)
	s.emit("checkout.session.completed", session.render())
	if session.Paid {
		s.emit("payment_intent.succeeded", session.renderIntent())
	}
	return true
}

// Decline has the shopper's card fail. The session stays open for another.
func (s *Server) Decline(sessionID string) {
	defer s.lock()()
	session := s.session(sessionID)
	s.beginIntent(session)
	s.emit("payment_intent.payment_failed", session.renderIntent())
}

func (s *Server) beginIntent(session *Session) {
	if session.Intent == "" {
		session.Intent = s.newID("pi")
		s.byID[session.Intent] = session
	}
}

// session finds a session by its own id or its intent's, or returns nil.
func (s *Server) session(id string) *Session { return s.byID[id] }

func (s *Server) createSession(r *http.Request) reply {
	expiresAt := time.Unix(int64(number(r.Form, "expires_at")), 0)
	if life := time.Until(expiresAt); life < 30*time.Minute || life > 24*time.Hour {
		return invalid("expires_at must be 30 minutes to 24 hours away.")
	}
	if strings.ContainsFunc(r.Form.Get("customer_email"), func(c rune) bool { return c > unicode.MaxASCII }) {
		return invalid("Invalid email address.").with("code", "email_invalid").with("param", "customer_email")
	}
	session := &Session{
		Status: "open", created: int(time.Now().Unix()), isLive: s.isLive, Form: r.Form, Currency: r.Form.Get("line_items[0][price_data][currency]"),
		Amount: number(r.Form, "line_items[0][price_data][unit_amount]") * number(r.Form, "line_items[0][quantity]"),
	}
	if refusal, refused := checkAmount(session.Amount, session.Currency); refused {
		return refusal
	}
	session.ID = s.newID("cs")
	s.sessions, s.byID[session.ID] = append(s.sessions, session), session
	body := session.render()
	body["url"] = s.URL + "/pay/" + session.ID
	return ok(body)
}

func (s *Server) getSession(r *http.Request) reply {
	session := s.session(r.PathValue("id"))
	if session == nil {
		return missing()
	}
	body := session.render()
	if session.Intent != "" && r.Form.Get("expand[0]") == "payment_intent.latest_charge" {
		if refusal, refused := s.forbid(ReadIntents, ReadCharges); refused {
			return refusal
		}
		intent := session.renderIntent()
		intent["latest_charge"] = session.renderCharge()
		body["payment_intent"] = intent
	}
	return ok(body)
}

func (s *Server) listSessions(r *http.Request) reply {
	data := []object{}
	for _, session := range s.sessions {
		if session.created >= number(r.Form, "created[gte]") {
			data = append(data, session.render())
		}
	}
	return page(r, data)
}

func (s *Server) expireSession(r *http.Request) reply {
	session := s.session(r.PathValue("id"))
	if session == nil {
		return missing()
	}
	if session.Status != "open" {
		return invalid("Only an open session can be expired.")
	}
	session.Status = "expired"
	s.emit("checkout.session.expired", session.render())
	return ok(session.render())
}

func (c *Session) render() object {
	body := object{
		"id": c.ID, "object": "checkout.session", "status": c.Status, "payment_status": "unpaid", "payment_intent": nil,
		"amount_total": c.Amount, "currency": c.Currency, "metadata": metadata(c.Form, "metadata"),
		"created": c.created, "livemode": c.isLive, "cancel_url": c.Form.Get("cancel_url"),
	}
	if c.Intent != "" {
		body["payment_intent"] = c.Intent
	}
	if c.Paid {
		body["payment_status"] = "paid"
	}
	return body
}

func (c *Session) renderIntent() object {
	body := object{
		"id": c.Intent, "object": "payment_intent", "status": "requires_payment_method", "amount": c.Amount,
		"amount_received": 0, "currency": c.Currency, "metadata": metadata(c.Form, "payment_intent_data[metadata]"),
	}
	if c.Paid {
		body["status"], body["amount_received"] = "succeeded", c.Amount
	}
	return body
}

func (c *Session) renderCharge() object {
	return object{"id": "ch_" + c.Intent, "object": "charge", "amount_refunded": c.Refunded(), "disputed": len(c.Disputes) > 0}
}

// number is 0 for a field that holds no number.
func number(form url.Values, name string) int {
	n, _ := strconv.Atoi(form.Get(name))
	return n
}

func metadata(form url.Values, field string) map[string]string {
	pairs := map[string]string{}
	for name := range form {
		if key, found := strings.CutPrefix(name, field+"["); found {
			pairs[strings.TrimSuffix(key, "]")] = form.Get(name)
		}
	}
	return pairs
}
