package notify

import (
	"context"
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
	// senders have a connection each. They reach that rate at a server that takes 200 ms over a mail.
	senders     = 10
	mailTimeout = 2 * dialTimeout
)

func (s *Mail) sendJob() job.Job {
	sending := outbox.Queue[*domain.Mail]{
		Name: "send mail", Table: repository.MailsQueue,
		Workers: senders, Timeout: mailTimeout, Every: roundEvery, Bell: s.written,
		Pace: rate.NewLimiter(mailsPerSecond, mailsPerSecond/2),
		Due:  s.due,
		Row:  func(mail *domain.Mail) (domain.ID, *domain.Progress) { return mail.ID, &mail.Progress },
		Try: func(ctx context.Context, mail *domain.Mail) (domain.Time, error) {
			isTrue, err := s.store.Read(ctx).IsStillTrue(mail, s.store.Now())
			if err != nil || !isTrue {
				return 0, err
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

// due returns as many mails as the transport has room for. A person's mails to one address go one at a time, to keep their order.
func (s *Mail) due(read repository.Reader, now domain.Time, running []*domain.Mail, limit int) ([]*domain.Mail, error) {
	room, outage := s.mailer.transport.room()
	mails, err := read.DueMails(now, 2*limit)
	if len(mails) == 0 {
		return nil, err
	}
	chosen := slices.Clone(running)
	for _, mail := range mails {
		isAhead := func(other *domain.Mail) bool { return other.UserID == mail.UserID && other.Recipient == mail.Recipient }
		if len(chosen) < room && !slices.ContainsFunc(chosen, isAhead) {
			chosen = append(chosen, mail)
		}
	}
	return chosen[len(running):], outage
}
