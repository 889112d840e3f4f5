package notify

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/time/rate"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/outbox"
)

const (
	// mailsPerSecond leaves the machine to the buyers, and stays within what most mail services accept.
	mailsPerSecond = 50
	// Each sender has its own connection. Ten reach mailsPerSecond at a server that takes 200 ms for a mail.
	senders     = 10
	mailTimeout = 2 * dialTimeout
)

func (s *Mail) sendJob() job.Job {
	sending := outbox.Queue[*domain.Mail]{
		Name:    "send mail",
		Table:   repository.MailsQueue,
		Workers: senders,
		Timeout: mailTimeout,
		Every:   roundEvery,
		Trigger: s.queued,
		Pace:    rate.NewLimiter(mailsPerSecond, mailsPerSecond/2),
		Due:     s.due,
		Row:     func(mail *domain.Mail) (domain.ID, *domain.Progress) { return mail.ID, &mail.Progress },
		Try: func(ctx context.Context, mail *domain.Mail) (domain.Time, error) {
			isTrue, err := s.store.Read(ctx).IsStillTrue(mail, s.store.Now())
			if err != nil {
				return 0, fmt.Errorf("checking that the mail is still true: %w", err)
			}
			if !isTrue {
				return 0, nil
			}
			return 0, s.mailer.send(ctx, s.shop(), mail)
		},
	}.Job(s.store)
	awaitSenders := sending.Stop
	sending.Stop = func() {
		awaitSenders()
		s.mailer.transport.close()
	}
	return sending
}

// due returns as many mails as the transport can take. A user's mails to one address go one at a time, to keep
// their order.
func (s *Mail) due(read repository.Reader, now domain.Time, running []*domain.Mail, limit int) ([]*domain.Mail, error) {
	capacity, outage := s.mailer.transport.capacity()
	mails, err := read.DueMails(now, 2*limit)
	if len(mails) == 0 {
		return nil, err
	}
	chosen := slices.Clone(running)
	for _, mail := range mails {
		isAhead := func(other *domain.Mail) bool { return other.UserID == mail.UserID && other.Recipient == mail.Recipient }
		if len(chosen) < capacity && !slices.ContainsFunc(chosen, isAhead) {
			chosen = append(chosen, mail)
		}
	}
	return chosen[len(running):], outage
}
