package notify

import (
	"context"
	"errors"
	"fmt"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	// A process sends at most 50 mails a second, which leaves the machine to the
	// buyers and stays within what most mail services accept.
	roundEvery    = 500 * time.Millisecond
	mailsPerRound = 25
	// No mail is begun after mailRoundTime, so a round ends within its mailLease.
	mailRoundTime = 10 * time.Second
	mailLease     = mailRoundTime + 2*smtpTimeout
)

// Job queues and sends mail.
func (s *Mail) Job() job.Job {
	return job.Job{Name: "send mail", Every: roundEvery, Run: func(ctx context.Context) error {
		return errors.Join(s.collect(ctx), s.sendDue(ctx))
	}}
}

// sendDue sends one round of mail. A server that cannot be reached counts as no
// mail's attempt, so an outage of any length parks none.
func (s *Mail) sendDue(ctx context.Context) error {
	if due, err := s.store.Read(ctx).CountDueMails(s.store.Now()); due == 0 {
		return err
	}
	post, err := s.courier.open(ctx)
	if err != nil {
		return fmt.Errorf("reaching the mail server: %w", err)
	}
	defer post.Close()

	var mails []*domain.Mail
	began := s.store.Now()
	if err := s.store.InTx(ctx, func(tx *repository.Tx) (err error) {
		mails, err = tx.LeaseMails(began, began.Add(mailLease), mailsPerRound)
		return err
	}); err != nil || len(mails) == 0 {
		return err
	}
	var failures error
	for _, mail := range mails {
		if ctx.Err() == nil && s.store.Now().Sub(began) < mailRoundTime {
			err := s.courier.send(post, s.shop(), mail)
			if mail.Attempted(s.store.Now(), err); err != nil {
				failures = fmt.Errorf("mail %s was refused; its row has the reason", mail.ID)
			}
		}
	}
	return errors.Join(failures, s.store.InTx(context.WithoutCancel(ctx), func(tx *repository.Tx) error { return tx.SettleMails(mails) }))
}
