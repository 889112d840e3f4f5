package notify

import (
	"context"
	"time"

	"seckill/domain"
)

// SendTest sends a test mail at once, and returns the transport's verdict. The shop must have a transport.
func (s *Mail) SendTest(ctx context.Context, to string, language domain.Language) error {
	mail, err := s.render("test-mail", language, 0, to, nil)
	if err != nil {
		return err
	}
	defer s.mailer.transport.close() // This process may have no sender that would end the idle connection.
	return s.mailer.send(ctx, s.shop(), mail)
}

// ReachServer connects and signs in to the mail server, which the shop must have. It shares the senders' back-off
// after a refusal, so that a wrong password is not tried again and again.
func (s *Mail) ReachServer(ctx context.Context) error {
	r := s.mailer.transport.(*relay)
	r.mu.Lock()
	isPaused, outage := time.Now().Before(r.retryAt), r.outage
	r.mu.Unlock()
	if isPaused {
		return outage
	}
	client, err := r.client.DialToSMTPClientWithContext(ctx)
	if err == nil {
		(&connection{Client: client}).quit()
	} else if isRefusal(err) {
		r.recordConnect(err)
	}
	return err
}
