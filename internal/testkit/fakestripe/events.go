package fakestripe

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"time"
)

// Event is a webhook, with its object as it stood at the time.
type Event struct {
	ID, Type string
	object   object
}

// TakeEvents returns the webhooks made since the last call, oldest first.
func (s *Server) TakeEvents() []Event {
	defer s.lock()()
	taken := s.outbox
	s.outbox = nil
	return taken
}

func (s *Server) emit(kind string, about object) {
	s.outbox = append(s.outbox, Event{ID: s.newID("evt"), Type: kind, object: about})
}

// Body is what Stripe would post.
func (e Event) Body() []byte {
	body, _ := json.Marshal(object{"id": e.ID, "object": "event", "type": e.Type, "data": object{"object": e.object}}) // Plain values always encode.
	return body
}

// Signature is the Stripe-Signature header of a body. It is worked out here, not
// by Stripe's library, so that the two check each other.
func Signature(body []byte, secret string, at time.Time) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(fmt.Appendf(nil, "%d.%s", at.Unix(), body))
	return fmt.Sprintf("t=%d,v1=%x", at.Unix(), mac.Sum(nil))
}
