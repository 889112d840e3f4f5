package fakestripe

// Dispute is a chargeback or an inquiry, in one of Stripe's statuses.
type Dispute struct {
	ID, Status string
	Amount     int
}

// ChargedBack is what a session's lost disputes have taken.
func (c *Session) ChargedBack() (sum int) {
	for _, dispute := range c.Disputes {
		if dispute.Status == "lost" {
			sum += dispute.Amount
		}
	}
	return sum
}

// Dispute moves a session's latest dispute to a status. If there is none, it opens one over the whole amount.
func (s *Server) Dispute(sessionID, status string) {
	defer s.lock()()
	session := s.session(sessionID)
	if len(session.Disputes) == 0 {
		s.openDispute(session, status, session.Amount)
		return
	}
	session.Disputes[len(session.Disputes)-1].Status = status
	s.tellOfDispute(session, "charge.dispute.closed")
}

// DisputeAgain opens one more dispute, over an amount.
func (s *Server) DisputeAgain(sessionID, status string, amount int) {
	defer s.lock()()
	s.openDispute(s.session(sessionID), status, amount)
}

func (s *Server) openDispute(session *Session, status string, amount int) {
	session.Disputes = append(session.Disputes, Dispute{s.newID("dp"), status, amount})
	s.tellOfDispute(session, "charge.dispute.created")
}

func (s *Server) tellOfDispute(session *Session, kind string) {
	s.emit(kind, session.renderDisputes()[len(session.Disputes)-1])
}

func (c *Session) renderDisputes() (all []object) {
	for _, dispute := range c.Disputes {
		all = append(all, object{
			"id": dispute.ID, "object": "dispute", "status": dispute.Status, "amount": dispute.Amount,
			"currency": c.Currency, "payment_intent": c.Intent,
		})
	}
	return all
}
