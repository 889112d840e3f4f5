package stream

import (
	"context"

	"seckill/domain"
)

// When all streams break at once, their shoppers' lookups share a few queries.
const (
	resumeBatch = 512
	resumeDepth = 64
)

// resume is a request for the events that a watcher has missed: those after its own cursor, up to and including
// its hub's.
type resume struct {
	*Watcher
	through int64
}

func (s *Service) lookUp(resumes []*resume) error {
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	bySale := map[domain.ID][]*resume{}
	for _, r := range resumes {
		bySale[r.hub.id] = append(bySale[r.hub.id], r)
	}
	for sale, resumes := range bySale {
		users := make([]domain.ID, len(resumes))
		for i, r := range resumes {
			users[i] = r.UserID
		}
		events, err := s.Store.Read(ctx).EventsOf(sale, users)
		if err != nil {
			return err
		}
		// The counters are read after the events, so that they reveal any pruning which left the events
		// incomplete.
		span, err := s.Store.Read(ctx).Counters(sale)
		if err != nil {
			return err
		}
		for _, r := range resumes {
			r.fill(span.EventSpan, events[r.UserID])
		}
	}
	return nil
}

// fill queues the missed events or, if some have been pruned, a message that tells the client to reload.
func (r *resume) fill(span domain.EventSpan, own []domain.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !span.CanResumeFrom(r.After) {
		r.After = r.through
		r.past = []Message{{Number: r.through, Type: reloadMessage, Data: []byte("{}")}}
		return
	}
	for _, event := range own {
		if r.After < event.Number && event.Number <= r.through {
			r.past = append(r.past, messageOf(event))
		}
	}
}
