package stream

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/service/cache"
)

const (
	// maxBuffered bounds the events that wait for a reader. One who falls further
	// behind is dropped, and loses nothing by resuming.
	maxBuffered    = 128
	heartbeatEvery = 15 * time.Second
)

// These types of message stand for no stored event.
const (
	stockMessage     = "stock"
	reloadMessage    = "reload"
	heartbeatMessage = "heartbeat"
)

// Message is one message of a stream.
type Message struct {
	// Number is the cursor to resume from, or 0 for a message that leaves it alone.
	Number int64
	Type   string
	// Data is JSON on one line.
	Data []byte
	// at is when a live event happened.
	at domain.Time
}

func messageOf(event domain.Event) Message {
	return Message{Number: event.Number, Type: string(event.Type), Data: event.JSON()}
}

// Watcher is one open stream.
type Watcher struct {
	Viewer
	hub     *hub
	trigger job.Trigger
	leaving sync.Once

	mu sync.Mutex
	// stock is the stock message that waits to be sent, or nil.
	stock *Message
	// past holds what was missed before the stream opened, and live what came since.
	past, live []Message
	// checked is the change log's stamp when the session was last found valid.
	checked                   int64
	lastSentAt                domain.Time
	beatDue, checkDue, closed bool
}

func newWatcher(viewer Viewer, now domain.Time) *Watcher {
	return &Watcher{Viewer: viewer, trigger: job.NewTrigger(), lastSentAt: now}
}

// offerStock queues the changes to the stock, unless they are nil. If an earlier message is still waiting, the whole
// stock takes the place of both. It wakes the watcher if that or a heartbeat is to be sent, or if its session may have ended.
func (w *Watcher) offerStock(changes, whole *Message, now domain.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if changes != nil && w.stock != nil {
		changes = whole
	}
	w.stock = cmp.Or(changes, w.stock)
	w.beatDue = now.Sub(w.lastSentAt) >= heartbeatEvery
	w.checkDue = w.UserID != 0 && (w.ExpiresAt <= now || w.hub.Layers.Changes.Version(cache.User(w.UserID)) > w.checked)
	if w.stock != nil || w.beatDue || w.checkDue {
		w.trigger.Fire()
	}
}

func (w *Watcher) push(event domain.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer w.trigger.Fire()
	switch {
	case w.closed || event.Number <= w.After: // The client got this event from an instance that was further ahead.
	case len(w.live) == maxBuffered:
		w.closed = true
		w.hub.dropped.Inc()
	default:
		message := messageOf(event)
		message.at = event.At
		w.live = append(w.live, message)
	}
}

func (w *Watcher) end() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
	w.trigger.Fire()
}

// Close ends the stream and frees its place. It is safe to call from any goroutine, and more than once.
func (w *Watcher) Close() {
	w.end()
	w.leaving.Do(func() { w.hub.leave(w) })
}

// Run passes messages to send until the stream ends or send fails, and then
// closes it. send must bound its own time.
func (w *Watcher) Run(send func([]Message) error) {
	defer w.Close()
	for ; ; <-w.trigger {
		messages, checkDue, closed := w.take()
		if closed || checkDue && !w.stillSignedIn() {
			return
		}
		if len(messages) == 0 {
			continue
		}
		if err := send(messages); err != nil {
			if errors.Is(err, os.ErrDeadlineExceeded) {
				w.hub.dropped.Inc()
			}
			return
		}
		for _, message := range messages {
			if message.at != 0 {
				w.hub.lag.Observe(w.hub.Store.Now().Sub(message.at).Seconds())
			}
		}
	}
}

func (w *Watcher) take() (messages []Message, checkDue, closed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stock != nil {
		messages = append(messages, *w.stock)
		w.stock = nil
	}
	messages = slices.Concat(messages, w.past, w.live)
	w.past, w.live = nil, nil
	if len(messages) == 0 && w.beatDue {
		messages = append(messages, Message{Type: heartbeatMessage, Data: []byte("{}")})
	}
	if len(messages) > 0 {
		w.lastSentAt, w.beatDue = w.hub.Store.Now(), false
	}
	return messages, w.checkDue, w.closed
}

func (w *Watcher) stillSignedIn() bool {
	stamp := w.hub.Layers.Changes.Stamp()
	_, err := w.hub.Accounts.Caller(w.Token)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.checked, w.checkDue = stamp, false
	return err == nil
}
