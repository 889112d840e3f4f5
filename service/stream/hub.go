package stream

import (
	"context"
	"fmt"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
)

const (
	// A hub polls its sale after a wake-up, at most once in coalesceFor. Without a wake-up it polls every
	// pollEvery.
	coalesceFor = 250 * time.Millisecond
	pollEvery   = 500 * time.Millisecond
	readTimeout = 2 * time.Second
	eventBatch  = 2000
)

// hub follows one sale for all who watch it in this process, and fans its stock and events out to them.
type hub struct {
	*Service
	id      domain.ID
	trigger job.Trigger
	// ready is closed after the first poll, and failure is that poll's error.
	ready   chan struct{}
	failure error
	// Only the hub's goroutine touches these. sale is as last read.
	sale *domain.Sale
	news news

	// The service's mutex guards the rest. admitted counts the watchers, with those that have yet to enter.
	admitted int
	watchers map[*Watcher]struct{}
	shoppers map[domain.ID][]*Watcher
	// cursor is the last event that has been handed to the shoppers.
	cursor int64
	// stock is the newest whole stock message, which a new watcher gets at once.
	stock *Message
}

func openHub(s *Service, id domain.ID) *hub {
	h := &hub{
		Service:  s,
		id:       id,
		trigger:  job.NewTrigger(),
		ready:    make(chan struct{}),
		watchers: map[*Watcher]struct{}{},
		shoppers: map[domain.ID][]*Watcher{},
	}
	go h.run()
	return h
}

func (h *hub) run() {
	h.failure = job.Guard(h.poll)
	close(h.ready)
	failing := false
	for !h.closeIfUnused() {
		time.Sleep(coalesceFor)
		select {
		case <-h.trigger:
		case <-time.After(pollEvery - coalesceFor):
		}
		err := job.Guard(h.poll)
		switch code := domain.CodeOf(err); {
		case code == domain.NotFound || code == domain.CursorExpired:
			h.evict()
		case err != nil && !failing:
			h.Log.Warn("streams cannot read their sale", "sale_id", h.id, "error", err)
		}
		failing = err != nil
	}
}

// closeIfUnused removes the hub from the service if it has no watchers or never started, and reports whether it
// did.
func (h *hub) closeIfUnused() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.admitted > 0 && h.failure == nil {
		return false
	}
	delete(h.hubs, h.id)
	return true
}

func (h *hub) poll() error {
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	err := h.reload(ctx)
	if h.sale == nil {
		return err
	}
	defer h.broadcast() // It is deferred so that a shopper's own events are queued before the stock.
	switch {
	case err != nil:
		return err
	case h.sale.Hidden():
		return domain.Missing("sale")
	}
	return h.dispatch(ctx)
}

func (h *hub) reload(ctx context.Context) error {
	read := h.Store.Read(ctx)
	if h.sale != nil {
		if span, err := read.Counters(h.id); err != nil || span.LastEvent == h.sale.LastEvent {
			return err
		}
	}
	sale, err := read.BareSale(h.id)
	if err == nil {
		h.sale = sale
	}
	return err
}

// broadcast encodes the stock once for all watchers, and sends its changes if the pace allows. It also lets each
// watcher see whether a heartbeat or a check of its session is due.
func (h *hub) broadcast() {
	now := h.Store.Now()
	whole := h.news.note(h.sale.Stock(now))

	h.mu.Lock()
	defer h.mu.Unlock()
	h.stock = whole
	changes := h.news.takeDue(time.Now(), h.open)
	for w := range h.watchers {
		w.offerStock(changes, whole, now)
	}
}

// dispatch reads the new events, and hands each to the watchers of its shopper.
func (h *hub) dispatch(ctx context.Context) error {
	for {
		after, through := h.nextBatch()
		if after >= through {
			return nil
		}
		events, err := h.Feed.Between(ctx, h.id, after, through)
		if err != nil {
			return fmt.Errorf("reading the events after %d: %w", after, err)
		}
		h.deliver(events, through)
	}
}

// nextBatch returns the range of events to read next. While no shopper is watching, it skips them all.
func (h *hub) nextBatch() (after, through int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.shoppers) == 0 {
		h.cursor = h.sale.LastEvent
	}
	return h.cursor, min(h.sale.LastEvent, h.cursor+eventBatch)
}

func (h *hub) deliver(events []domain.Event, through int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, event := range events {
		for _, w := range h.shoppers[event.UserID] {
			w.push(event)
		}
	}
	h.cursor = through
}

// enter registers a watcher, and returns the hub's cursor. The hub delivers the events that follow it.
func (h *hub) enter(w *Watcher) (int64, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.failure != nil {
		return 0, h.failure
	}
	h.watchers[w] = struct{}{}
	if w.UserID != 0 {
		h.shoppers[w.UserID] = append(h.shoppers[w.UserID], w)
	}
	w.offerStock(h.stock, h.stock, h.Store.Now())
	return h.cursor, nil
}

// remove is called with the lock held.
func (h *hub) remove(w *Watcher) {
	h.admitted--
	delete(h.watchers, w)
	h.shoppers[w.UserID] = slices.DeleteFunc(h.shoppers[w.UserID], func(other *Watcher) bool { return other == w })
	if len(h.shoppers[w.UserID]) == 0 {
		delete(h.shoppers, w.UserID)
	}
}

// evict ends every stream. Each learns what became of the sale when it resumes.
func (h *hub) evict() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for w := range h.watchers {
		w.end()
	}
}
