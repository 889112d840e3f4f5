package stream

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"seckill/domain"
	"seckill/repository"
	"seckill/repository/kv"
	"seckill/service/cache"
)

// Feed reads a sale's events by their numbers. It uses the mirror, a copy of recent events in Redis, if that has
// every one asked for, and otherwise the database.
//
// Readers fill the mirror, so a purchase pays nothing for it. Of several processes that follow one sale, only the
// first asks the database.
type Feed struct {
	store  *repository.Store
	mirror kv.Store
	hits   cache.Hits
}

// NewFeed returns the service.
func NewFeed(store *repository.Store, layers *cache.Layers) *Feed {
	return &Feed{store, layers.Redis, layers.Hits("events")}
}

// Page returns the events that follow a cursor. The cursor 0 starts at the oldest event that has not been pruned.
func (s *Feed) Page(ctx context.Context, sale domain.ID, page domain.Page) ([]domain.Event, error) {
	span, err := s.store.Read(ctx).Counters(sale)
	if err != nil {
		return nil, err
	}
	if page.After == 0 {
		page.After = span.Start()
	}
	if !span.CanResumeFrom(page.After) {
		return nil, expired()
	}
	return s.Between(ctx, sale, page.After, min(span.LastEvent, page.After+int64(page.Limit)))
}

// Between returns all the events numbered after+1 to through, which have been committed.
func (s *Feed) Between(ctx context.Context, sale domain.ID, after, through int64) ([]domain.Event, error) {
	events, count := []domain.Event{}, int(through-after)
	if count == 0 {
		return events, nil
	}
	if mirrored := s.mirror.Mirrored(sale, after, through); len(mirrored) == count {
		if err := json.Unmarshal([]byte("["+strings.Join(mirrored, ",")+"]"), &events); err != nil {
			return nil, fmt.Errorf("decoding the events that Redis holds of sale %s: %w", sale, err)
		}
		if isConsecutive(events, after) {
			s.hits.Redis.Inc()
			return events, nil
		}
	}

	s.hits.Database.Inc()
	events, err := s.store.Read(ctx).Events(sale, domain.Page{After: after, Limit: count})
	switch {
	case err != nil:
		return nil, err
	case len(events) < count || events[0].Number != after+1:
		return nil, expired()
	case s.mirror.Shared():
		encoded := make([]string, count)
		for i, event := range events {
			encoded[i] = string(event.JSON())
		}
		s.mirror.Mirror(sale, after, encoded)
	}
	return events, nil
}

// isConsecutive reports whether the events are numbered after+1, after+2 and so on. The mirror can hold a number
// twice: as the event was before its test order was removed, and as it is since.
func isConsecutive(events []domain.Event, after int64) bool {
	for i, event := range events {
		if event.Number != after+1+int64(i) {
			return false
		}
	}
	return true
}

func expired() error {
	return domain.Refuse(domain.CursorExpired, "cursor_expired",
		"The events that follow this cursor are not kept. Read the orders afresh, and start again from 0.").About("after")
}
