package fakestripe

import (
	"net/http"
	"slices"
)

// Refund is money on its way back, or not.
type Refund struct {
	ID, Status string
	Amount     int
	Metadata   map[string]string
}

// Kept is what the merchant has of a session's money.
func (c *Session) Kept() int {
	if !c.Paid {
		return 0
	}
	kept := c.Amount
	for _, refund := range c.Refunds {
		if refund.Status != "failed" {
			kept -= refund.Amount
		}
	}
	return kept
}

// BeginRefundsAs sets the status of new refunds, which is at first "succeeded".
func (s *Server) BeginRefundsAs(status string) {
	defer s.lock()()
	s.newRefunds = status
}

// MoveRefund gives a session's latest refund another status, as its bank would.
func (s *Server) MoveRefund(sessionID, status string) {
	defer s.lock()()
	session := s.session(sessionID)
	refund := &session.Refunds[len(session.Refunds)-1]
	refund.Status = status
	s.emit("refund.updated", session.renderRefund(*refund))
}

// RefundInDashboard makes a refund behind the shop's back.
func (s *Server) RefundInDashboard(sessionID string, amount int) {
	defer s.lock()()
	s.refund(s.session(sessionID), amount, nil)
}

// Dispute opens a dispute, or moves it to another of Stripe's statuses.
func (s *Server) Dispute(sessionID, status string) {
	defer s.lock()()
	session, kind := s.session(sessionID), "charge.dispute.closed"
	if session.Dispute == "" {
		kind = "charge.dispute.created"
	}
	session.Dispute = status
	s.emit(kind, session.renderDispute())
}

func (s *Server) refund(session *Session, amount int, metadata map[string]string) object {
	refund := Refund{ID: s.newID("re"), Status: s.newRefunds, Amount: amount, Metadata: metadata}
	session.Refunds = append(session.Refunds, refund)
	s.emit("refund.created", session.renderRefund(refund))
	return session.renderRefund(refund)
}

func (s *Server) createRefund(r *http.Request) reply {
	session, amount := s.session(r.Form.Get("payment_intent")), number(r.Form, "amount")
	switch {
	case session == nil:
		return missing()
	case amount < 1 || amount > session.Kept():
		return invalid("The amount is more than is left of the charge.")
	}
	return ok(s.refund(session, amount, metadata(r.Form, "metadata")))
}

func (s *Server) listRefunds(r *http.Request) reply {
	session := s.session(r.Form.Get("payment_intent"))
	if session == nil {
		return missing()
	}
	data := []object{}
	for _, refund := range slices.Backward(session.Refunds) {
		data = append(data, session.renderRefund(refund))
	}
	return list(data)
}

func (s *Server) listDisputes(r *http.Request) reply {
	session := s.session(r.Form.Get("payment_intent"))
	if session == nil || session.Dispute == "" {
		return list([]object{})
	}
	return list([]object{session.renderDispute()})
}

func (c *Session) renderRefund(refund Refund) object {
	return object{
		"id": refund.ID, "object": "refund", "status": refund.Status, "amount": refund.Amount,
		"currency": c.Currency, "payment_intent": c.Intent, "metadata": refund.Metadata,
	}
}

func (c *Session) renderDispute() object {
	return object{"id": "dp_" + c.Intent, "object": "dispute", "status": c.Dispute, "payment_intent": c.Intent}
}
