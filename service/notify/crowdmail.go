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
		read := s.store.Read(ctx)
		crowds, err := find(read)
		if len(crowds) == 0 {
			return err
		}
		if backlog, err := read.CountDueMails(priority, s.store.Now()); err != nil || backlog > maxBacklog {
			return err
		}
		for crowd := range job.Some(crowds, roundEvery) {
			err = errors.Join(err, s.store.InTx(ctx, func(tx *repository.Tx) error {
				return tell(tx, crowd, max(leastPerSale, mailEventsPerRound/len(crowds)))
			}))
		}
		s.queued.Fire()
		return err
	}}
}
