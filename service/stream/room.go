package stream

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
)

const (
	// A room looks at its sale on a wake-up, at most every coalesceFor, and with
	// no wake-up every pollEvery.
	coalesceFor = 250 * time.Millisecond
	pollEvery   = 500 * time.Millisecond
	lookTimeout = 2 * time.Second
	eventBatch  = 2000
)

// room follows one sale for all who watch it in this process.
type room struct {
	*Service
	id   domain.ID
	bell job.Bell
	// ready closes after the first look, whose error is failure.
	ready   chan struct{}
	failure error
	// Only the room's goroutine touches these. sale is as last read, and told is the stock that all were last sent.
	sale *domain.Sale
	told domain.Stock
	pace pace

	admitted int
	watchers map[*Watcher]struct{}
	shoppers map[domain.ID][]*Watcher
	// cursor is the last event that has been handed to the shoppers.
	cursor int64
	// stock is the newest, which a new watcher gets. isUntold says that the others have yet to.
	stock    *Message
	isUntold bool
}

func openRoom(s *Service, id domain.ID) *room {
	r := &room{
		Service: s, id: id, bell: job.NewBell(), ready: make(chan struct{}),
		watchers: map[*Watcher]struct{}{}, shoppers: map[domain.ID][]*Watcher{},
	}
	go r.run()
	return r
}

func (r *room) run() {
	r.failure = r.look()
	close(r.ready)
	for failing := false; !r.shut(); {
		time.Sleep(coalesceFor)
		select {
		case <-r.bell:
		case <-time.After(pollEvery - coalesceFor):
		}
		err := r.look()
		switch code := domain.CodeOf(err); {
		case code == domain.NotFound || code == domain.CursorExpired:
			r.evict()
		case err != nil && !failing:
			r.Log.Warn("streams cannot read their sale", "sale_id", r.id, "error", err)
		}
		failing = err != nil
	}
}

// shut takes the room away once it is of no more use.
func (r *room) shut() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.admitted > 0 && r.failure == nil {
		return false
	}
	delete(r.rooms, r.id)
	return true
}

func (r *room) look() error {
	ctx, cancel := context.WithTimeout(context.Background(), lookTimeout)
	defer cancel()
	err := r.reload(ctx)
	if r.sale == nil {
		return err
	}
	defer r.broadcast() // A shopper's own events go first.
	switch {
	case err != nil:
		return err
	case r.sale.Hidden():
		return domain.Missing("sale")
	}
	return r.dispatch(ctx)
}

func (r *room) reload(ctx context.Context) error {
	read := r.Store.Read(ctx)
	if r.sale != nil {
		if span, err := read.Counters(r.id); err != nil || span.LastEvent == r.sale.LastEvent {
			return err
		}
	}
	sale, err := read.BareSale(r.id)
	if err == nil {
		r.sale = sale
	}
	return err
}

// broadcast encodes the stock once for all, sends it if the pace allows, and lets each watcher see to its timers.
func (r *room) broadcast() {
	now := r.Store.Now()
	stock := r.sale.Stock(now)
	data, _ := json.Marshal(stock) // It holds only text and numbers.
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stock == nil {
		r.stock, r.told = &Message{Type: stockMessage, Data: data}, stock
	}
	if !bytes.Equal(data, r.stock.Data) {
		r.stock, r.isUntold = &Message{Type: stockMessage, Data: data}, true
	}
	var due *Message
	if r.isUntold && r.pace.allows(time.Now(), r.open, stock.IsNewsAfter(r.told)) {
		due, r.told, r.isUntold = r.stock, stock, false
	}
	for w := range r.watchers {
		w.show(due, now)
	}
}

// dispatch hands the new events to their shoppers. With none present it reads none.
func (r *room) dispatch(ctx context.Context) error {
	for {
		r.mu.Lock()
		if len(r.shoppers) == 0 {
			r.cursor = r.sale.LastEvent
		}
		after, through := r.cursor, min(r.sale.LastEvent, r.cursor+eventBatch)
		r.mu.Unlock()
		if after >= through {
			return nil
		}
		events, err := r.Feed.Between(ctx, r.id, after, through)
		if err != nil {
			return err
		}

		r.mu.Lock()
		for _, event := range events {
			for _, w := range r.shoppers[event.UserID] {
				w.push(event)
			}
		}
		r.cursor = through
		r.mu.Unlock()
	}
}

// enter returns the cursor, after which the room will give the watcher its events.
func (r *room) enter(w *Watcher) (int64, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.failure != nil {
		return 0, r.failure
	}
	r.watchers[w] = struct{}{}
	if w.UserID != 0 {
		r.shoppers[w.UserID] = append(r.shoppers[w.UserID], w)
	}
	w.show(r.stock, r.Store.Now())
	return r.cursor, nil
}

// remove is called with the lock held.
func (r *room) remove(w *Watcher) {
	r.admitted--
	delete(r.watchers, w)
	if r.shoppers[w.UserID] = slices.DeleteFunc(r.shoppers[w.UserID], func(other *Watcher) bool { return other == w }); len(r.shoppers[w.UserID]) == 0 {
		delete(r.shoppers, w.UserID)
	}
}

// evict ends every stream. Each learns what became of the sale when it resumes.
func (r *room) evict() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for w := range r.watchers {
		w.end()
	}
}
