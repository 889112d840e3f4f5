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

// The types of message that are no event.
const (
	stockMessage     = "stock"
	reloadMessage    = "reload"
	heartbeatMessage = "heartbeat"
)

// Message is one thing that a stream says.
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
	room    *room
	bell    job.Bell
	leaving sync.Once

	mu          sync.Mutex
	stock, sent *Message
	// past holds what was missed before the stream opened, and live what came since.
	past, live []Message
	// checked is the change log's stamp when the session was last found good.
	checked                   int64
	spoke                     domain.Time
	beatDue, checkDue, closed bool
}

func newWatcher(viewer Viewer, now domain.Time) *Watcher {
	return &Watcher{Viewer: viewer, bell: job.NewBell(), spoke: now}
}

// show offers the newest stock, unless that is nil. It replaces any that is still waiting.
func (w *Watcher) show(stock *Message, now domain.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stock, w.beatDue = cmp.Or(stock, w.stock), now.Sub(w.spoke) >= heartbeatEvery
	w.checkDue = w.UserID != 0 && (w.ExpiresAt <= now || w.room.Layers.Changes.Version(cache.User(w.UserID)) > w.checked)
	if w.stock != w.sent || w.beatDue || w.checkDue {
		w.bell.Ring()
	}
}

func (w *Watcher) push(event domain.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer w.bell.Ring()
	switch {
	case w.closed || event.Number <= w.After: // Another instance had come further.
	case len(w.live) == maxBuffered:
		w.closed = true
		w.room.dropped.Inc()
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
	w.bell.Ring()
}

// Close ends the stream and frees its place. Any goroutine may call it, and again.
func (w *Watcher) Close() {
	w.end()
	w.leaving.Do(func() { w.room.leave(w) })
}

// Run passes messages to send until the stream ends or send fails, and then
// closes it. send must bound its own time.
func (w *Watcher) Run(send func([]Message) error) {
	defer w.Close()
	for ; ; <-w.bell {
		messages, checkDue, closed := w.take()
		if closed || checkDue && !w.stillSignedIn() {
			return
		}
		if len(messages) == 0 {
			continue
		}
		if err := send(messages); err != nil {
			if errors.Is(err, os.ErrDeadlineExceeded) {
				w.room.dropped.Inc()
			}
			return
		}
		for _, message := range messages {
			if message.at != 0 {
				w.room.lag.Observe(w.room.Store.Now().Sub(message.at).Seconds())
			}
		}
	}
}

func (w *Watcher) take() (messages []Message, checkDue, closed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stock != w.sent {
		messages, w.sent = append(messages, *w.stock), w.stock
	}
	messages, w.past, w.live = slices.Concat(messages, w.past, w.live), nil, nil
	if len(messages) == 0 && w.beatDue {
		messages = append(messages, Message{Type: heartbeatMessage, Data: []byte("{}")})
	}
	if len(messages) > 0 {
		w.spoke, w.beatDue = w.room.Store.Now(), false
	}
	return messages, w.checkDue, w.closed
}

func (w *Watcher) stillSignedIn() bool {
	stamp := w.room.Layers.Changes.Stamp()
	_, err := w.room.Accounts.Caller(w.Token)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.checked, w.checkDue = stamp, false
	return err == nil
}
