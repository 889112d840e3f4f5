package notify

import (
	"context"
	"errors"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	waitlistsEvery = 2 * time.Second
	// endIsNewsFor keeps a mail server that is set up later from telling people of sales that they have forgotten.
	endIsNewsFor = 7 * 24 * time.Hour
)

// waitlistJob tells those who still wait when a sale closes that no unit will come. Like order mail, it queues only
// as fast as mail is sent.
func (s *Mail) waitlistJob() job.Job {
	return job.Job{Name: "queue waitlist mail", Every: waitlistsEvery, Run: func(ctx context.Context) error {
		read := s.store.Read(ctx)
		waitlists, err := read.UntoldWaitlists()
		if len(waitlists) == 0 {
			return err
		}
		if backlog, err := read.CountDueMails(domain.Routine, s.store.Now()); err != nil || backlog > maxBacklog {
			return err
		}
		for told := range job.Some(waitlists, roundEvery) {
			err = errors.Join(err, s.store.InTx(ctx, func(tx *repository.Tx) error {
				return s.tellWaiters(tx, told, max(leastPerSale, mailEventsPerRound/len(waitlists)))
			}))
		}
		s.queued.Fire()
		return err
	}}
}

func (s *Mail) tellWaiters(tx *repository.Tx, told domain.Claim, limit int) error {
	sale, err := tx.Sale(told.SaleID)
	if err != nil {
		return err
	}
	item, err := sale.Item(told.VariantID)
	if err != nil {
		return err
	}
	users, err := tx.TakeUntoldWaiters(told, item.ProductID, limit)
	if err != nil {
		return err
	}
	product := sale.Products[slices.Index(sale.ProductIDs(), item.ProductID)]
	mails := make([]*domain.Mail, len(users))
	for i, user := range users {
		if mails[i], err = s.render("waitlist.over", user.Language, user.ID, *user.Email, product); err != nil {
			return err
		}
		mails[i].Priority, mails[i].Validity = domain.Routine, domain.Validity{ExpiresAt: sale.ClosedAt.Add(endIsNewsFor)}
	}
	return tx.InsertMailsUnlessErased(mails...)
}
