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

// Refunded is what has gone back of a session's money, or is on its way.
func (c *Session) Refunded() (sum int) {
	for _, refund := range c.Refunds {
		if refund.Status != "failed" {
			sum += refund.Amount
		}
	}
	return sum
}

// Kept is what the merchant has of a session's money, leaving disputes aside.
func (c *Session) Kept() int {
	if !c.Paid {
		return 0
	}
	return c.Amount - c.Refunded()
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
	case session.ChargedBack() > 0:
		return invalid("The charge has been charged back.").with("code", "charge_disputed")
	}
	return ok(s.refund(session, amount, metadata(r.Form, "metadata")))
}

// updateRefund finds a refund, and has no field to change.
func (s *Server) updateRefund(r *http.Request) reply {
	for _, session := range s.sessions {
		if i := slices.IndexFunc(session.Refunds, func(refund Refund) bool { return refund.ID == r.PathValue("id") }); i >= 0 {
			return ok(session.renderRefund(session.Refunds[i]))
		}
	}
	return missing()
}

func (c *Session) renderRefunds() (all []object) {
	for _, refund := range c.Refunds {
		all = append(all, c.renderRefund(refund))
	}
	return all
}

func (c *Session) renderRefund(refund Refund) object {
	rendered := object{
		"id": refund.ID, "object": "refund", "status": refund.Status, "amount": refund.Amount,
		"currency": c.Currency, "payment_intent": c.Intent, "metadata": refund.Metadata,
	}
	if refund.Status == "failed" {
		rendered["failure_reason"] = "expired_or_canceled_card"
	}
	return rendered
}
