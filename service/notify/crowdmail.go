package notify

import (
	"context"
	"errors"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	crowdsEvery = time.Second
	// endIsNewsFor keeps a mail server that is set up later from telling people of sales that they have forgotten.
	endIsNewsFor = 7 * 24 * time.Hour
)

// crowdJob mails crowds that are stored as rows, a few at a time and only as fast as mail is sent (backpressure).
// find lists the crowds that have untold people, and tell queues the mails of the next few in one of them.
func crowdJob[Crowd any](
	s *Mail, name string, priority domain.Priority,
	find func(repository.Reader) ([]Crowd, error), tell func(tx *repository.Tx, crowd Crowd, limit int) error,
) job.Job {
	return job.Job{Name: name, Every: crowdsEvery, Run: func(ctx context.Context) error {
		crowds, err := find(s.store.Read(ctx))
		if err != nil {
			return err
		}
		return queueRound(ctx, s, priority, crowds, tell)
	}}
}

// queueRound lets each source, such as a sale, queue its share of one round's mails, unless too many already wait.
func queueRound[Source any](
	ctx context.Context, s *Mail, priority domain.Priority, sources []Source, queue func(tx *repository.Tx, source Source, limit int) error,
) (err error) {
	if len(sources) == 0 {
		return nil
	}
	// Without a transport the backlog never shrinks, so backpressure would keep the events from ever being pruned.
	if s.mailer.transport != nil {
		if backlog, err := s.store.Read(ctx).CountDueMails(priority, s.store.Now()); err != nil || backlog > maxBacklog {
			return err
		}
	}
	for source := range job.Some(sources, roundEvery) {
		err = errors.Join(err, s.store.InTx(ctx, func(tx *repository.Tx) error {
			return queue(tx, source, max(leastPerSale, mailEventsPerRound/len(sources)))
		}))
	}
	s.queued.Fire()
	return err
}
