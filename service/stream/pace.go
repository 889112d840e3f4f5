package stream

import "time"

// stockMessagesPerSecond is a process's budget for stock messages, over all its streams. It costs about a sixth of
// a core.
const stockMessagesPerSecond = 10_000

// pace makes a hub's broadcasts rarer as the process's streams grow in number. It is a token bucket that holds the
// cost of one broadcast. Important news, such as a sell-out, may borrow the cost of one more.
type pace struct {
	// refilledAt is when the bucket will be full again.
	refilledAt time.Time
}

// allows reports whether a broadcast may go now, and if so takes its cost from the bucket.
func (p *pace) allows(now time.Time, streams int, isNews bool) bool {
	cost := time.Duration(streams) * time.Second / stockMessagesPerSecond
	debt := max(0, p.refilledAt.Sub(now))
	if debt > cost || debt > 0 && !isNews {
		return false
	}
	p.refilledAt = now.Add(debt + cost)
	return true
}
