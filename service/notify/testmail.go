package notify

import (
	"context"
	"sync"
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
	if err := s.mailer.send(ctx, s.shop(), mail); err != nil {
		return err
	}
	s.trial.Lock()
	defer s.trial.Unlock()
	s.trial.err, s.trial.until = nil, time.Now().Add(trialLasts)
	return nil
}

// trialLasts is how long the outcome of a sign-in stands, unless the server has turned the shop away.
const trialLasts = time.Minute

// signInTrial is the outcome of the last sign-in that was made as a check.
type signInTrial struct {
	sync.Mutex
	err   error
	until time.Time
}

// ReachServer says whether the shop can sign in to the mail server, which it must have. Servers lock an account
// that signs in too often or fails to, so all callers share one attempt, and its outcome stands for a while.
func (s *Mail) ReachServer(ctx context.Context) error {
	s.trial.Lock()
	defer s.trial.Unlock()
	if time.Now().Before(s.trial.until) {
		return s.trial.err
	}
	// Others get this outcome too, so it does not end with the request that began it.
	client, err := s.mailer.transport.(*relay).client.DialToSMTPClientWithContext(context.WithoutCancel(ctx))
	lasts := trialLasts
	if err == nil {
		(&connection{Client: client}).quit()
	} else if replyCode(err) != 0 {
		lasts = longestRefusalPause
	}
	s.trial.err, s.trial.until = err, time.Now().Add(lasts)
	return err
}
