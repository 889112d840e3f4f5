package kv

import (
	"context"
	"fmt"

	"github.com/redis/go-redis/v9"

	"seckill/domain"
)

// outboxSize bounds the wake-ups that wait for Redis. More are dropped.
const outboxSize = 1024

// WakeUp is a wake-up: a hint that the database holds something new. One may be
// lost, so whoever listens also polls.
type WakeUp struct {
	// Sale has new events. With 0, the change log has new entries.
	Sale domain.ID
}

// Listen has hear called for each wake-up, from this process or another. It must
// not block. Listeners are added before the store's jobs start.
func (s *store) Listen(hear func(WakeUp)) { s.listeners = append(s.listeners, hear) }

// Announce tells this process's listeners now, and the other processes soon.
func (s *store) Announce(wakeUp WakeUp) {
	s.deliver(wakeUp)
	if s.Shared() {
		select {
		case s.outbox <- wakeUp:
		default:
		}
	}
}

func (s *store) deliver(wakeUp WakeUp) {
	for _, hear := range s.listeners {
		hear(wakeUp)
	}
}

// publish waits for wake-ups, and sends each distinct one that has gathered.
func (s *store) publish(ctx context.Context) error {
	wakeUps := map[WakeUp]bool{}
	select {
	case <-ctx.Done():
		return nil
	case wakeUp := <-s.outbox:
		wakeUps[wakeUp] = true
	}
	for range len(s.outbox) {
		wakeUps[<-s.outbox] = true
	}
	s.pipeline(func(ctx context.Context, pipe redis.Pipeliner) {
		for wakeUp := range wakeUps {
			pipe.Publish(ctx, s.prefix+"wake", s.origin+" "+wakeUp.Sale.String())
		}
	})
	return nil
}

// subscribe delivers other processes' wake-ups. go-redis reconnects by itself.
func (s *store) subscribe(ctx context.Context) {
	subscription := s.redis.Subscribe(ctx, s.prefix+"wake")
	context.AfterFunc(ctx, func() { _ = subscription.Close() })
	for message := range subscription.Channel() {
		var origin string
		var wakeUp WakeUp
		if _, err := fmt.Sscan(message.Payload, &origin, &wakeUp.Sale); err == nil && origin != s.origin {
			s.deliver(wakeUp)
		}
	}
}
