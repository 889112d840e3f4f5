package kv

import (
	"context"
	"fmt"

	"github.com/redis/go-redis/v9"

	"seckill/domain"
)

// maxUnsent bounds the wake-ups that wait for Redis. More are dropped.
const maxUnsent = 1024

// WakeUp is a pub/sub hint that the database holds something new. It may be lost, so every listener also polls.
type WakeUp struct {
	// Sale has new events. With 0, the change log has new entries.
	Sale domain.ID
}

// Listen registers a function that is called for each wake-up, from this process or another. It must not block. Add
// listeners before the store's jobs start.
func (s *store) Listen(listener func(WakeUp)) { s.listeners = append(s.listeners, listener) }

// Announce tells this process's listeners now, and the other processes soon.
func (s *store) Announce(wakeUp WakeUp) {
	s.deliver(wakeUp)
	if s.Shared() {
		select {
		case s.unsent <- wakeUp:
		default:
		}
	}
}

func (s *store) deliver(wakeUp WakeUp) {
	for _, listener := range s.listeners {
		listener(wakeUp)
	}
}

// publish waits for wake-ups, and sends each distinct one that has gathered.
func (s *store) publish(ctx context.Context) error {
	wakeUps := map[WakeUp]bool{}
	select {
	case <-ctx.Done():
		return nil
	case wakeUp := <-s.unsent:
		wakeUps[wakeUp] = true
	}
	for range len(s.unsent) {
		wakeUps[<-s.unsent] = true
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
