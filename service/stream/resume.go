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

// resume asks for a watcher's events from its own cursor through its room's.
type resume struct {
	*Watcher
	through int64
}

func (s *Service) lookUp(resumes []*resume) error {
	ctx, cancel := context.WithTimeout(context.Background(), lookTimeout)
	defer cancel()
	bySale := map[domain.ID][]*resume{}
	for _, r := range resumes {
		bySale[r.room.id] = append(bySale[r.room.id], r)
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
		// The span is read last, so that it shows any pruning that the events met.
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

func (r *resume) fill(span domain.EventSpan, own []domain.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !span.Holds(r.After) {
		r.After, r.past = r.through, []Message{{Number: r.through, Type: reloadMessage, Data: []byte("{}")}}
		return
	}
	for _, event := range own {
		if r.After < event.Number && event.Number <= r.through {
			r.past = append(r.past, messageOf(event))
		}
	}
}
