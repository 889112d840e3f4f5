package stream

import (
	"encoding/json"
	"reflect"
	"slices"
	"time"

	"seckill/domain"
)

// news follows a sale's stock between broadcasts.
type news struct {
	pace pace
	// newest is the stock as last read, which whole encodes, and sent is the stock at the last broadcast.
	newest, sent domain.Stock
	whole        *Message
	// changed holds the variants whose items have changed since that broadcast, and is nil while nothing has. An item
	// stays in it if it changes back, since a watcher may have connected in between.
	changed map[domain.ID]bool
}

// note takes the stock as it has just been read, and returns the message that holds all of it.
func (n *news) note(stock domain.Stock) *Message {
	switch {
	case n.whole == nil:
		n.sent = stock
	case reflect.DeepEqual(stock, n.newest):
		return n.whole
	default:
		n.noteChanges(stock)
	}
	n.newest, n.whole = stock, stockMessageOf(stock)
	return n.whole
}

func (n *news) noteChanges(stock domain.Stock) {
	if n.changed == nil {
		n.changed = map[domain.ID]bool{}
	}
	known := make(map[domain.ItemStock]bool, len(n.newest.Items))
	for _, item := range n.newest.Items {
		known[item] = true
	}
	for _, item := range stock.Items {
		if !known[item] {
			n.changed[item.VariantID] = true
		}
	}
}

// takeDue returns a message with what has changed since the last broadcast, or nil if none is to go now. A new notice
// does not wait for the pace.
func (n *news) takeDue(now time.Time, streams int) *Message {
	if n.changed == nil || !n.pace.allows(now, streams, n.newest.IsNewsAfter(n.sent)) && n.newest.Notice == n.sent.Notice {
		return nil
	}
	changes := n.newest
	if len(changes.Items) > 1 {
		changes.Items = slices.DeleteFunc(slices.Clone(changes.Items), func(item domain.ItemStock) bool { return !n.changed[item.VariantID] })
	}
	changes.Partial = len(changes.Items) < len(n.newest.Items)
	n.sent, n.changed = n.newest, nil
	return stockMessageOf(changes)
}

func stockMessageOf(stock domain.Stock) *Message {
	data, _ := json.Marshal(stock) // It holds only text and numbers.
	return &Message{Type: stockMessage, Data: data}
}
