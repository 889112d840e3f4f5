package stream

import "time"

// stockMessagesPerSecond is what a process spends on telling the stock, over all its streams.
// It is about a sixth of a core.
const stockMessagesPerSecond = 10_000

// pace spaces a room's stock messages out as the process's streams grow. It is a token bucket
// that holds one round of messages. News, such as a sell-out, may borrow the next round.
type pace struct {
	// refilledAt is when the rounds so far have been paid for.
	refilledAt time.Time
}

// allows reports whether a round may go now, and then counts it.
func (p *pace) allows(now time.Time, streams int, isNews bool) bool {
	cost := time.Duration(streams) * time.Second / stockMessagesPerSecond
	debt := max(0, p.refilledAt.Sub(now))
	if debt > cost || debt > 0 && !isNews {
		return false
	}
	p.refilledAt = now.Add(debt + cost)
	return true
}
