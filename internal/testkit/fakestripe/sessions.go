package fakestripe

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Session is a Checkout session, with what became of its payment.
type Session struct {
	ID, Status string
	// Amount is in Stripe's units, and Currency in small letters.
	Amount   int
	Currency string
	// Form is the request that made the session.
	Form url.Values
	// Intent is set once the shopper has tried to pay.
	Intent  string
	Paid    bool
	Refunds []Refund
	Dispute string
}

// Sessions returns copies of the sessions made for an order, oldest first.
func (s *Server) Sessions(orderID string) []Session {
	defer s.lock()()
	var found []Session
	for _, session := range s.sessions {
		if session.Form.Get("client_reference_id") == orderID {
			copied := *session
			copied.Refunds = slices.Clone(session.Refunds)
			found = append(found, copied)
		}
	}
	return found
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
	}
}

// session finds a session by its own id or its intent's, or returns nil.
func (s *Server) session(id string) *Session {
	for _, session := range s.sessions {
		if id != "" && (session.ID == id || session.Intent == id) {
			return session
		}
	}
	return nil
}

func (s *Server) createSession(r *http.Request) reply {
	expiresAt := time.Unix(int64(number(r.Form, "expires_at")), 0)
	if life := time.Until(expiresAt); life < 30*time.Minute || life > 24*time.Hour {
		return invalid("expires_at must be 30 minutes to 24 hours away.")
	}
	session := &Session{
		ID: s.newID("cs"), Status: "open", Form: r.Form, Currency: r.Form.Get("line_items[0][price_data][currency]"),
		Amount: number(r.Form, "line_items[0][price_data][unit_amount]") * number(r.Form, "line_items[0][quantity]"),
	}
	s.sessions = append(s.sessions, session)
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
		intent := session.renderIntent()
		intent["latest_charge"] = object{"id": "ch_" + session.Intent, "object": "charge", "disputed": session.Dispute != ""}
		body["payment_intent"] = intent
	}
	return ok(body)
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
