package localserver

import (
	"strings"
	"sync"
)

// Enough of a log to explain a failure without burying it.
const tailBytes = 4 << 10

// logBuffer collects a child's output while others read it.
type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) since(offset int) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()[offset:]
}

func (b *logBuffer) size() int { return len(b.since(0)) }

func (b *logBuffer) tail() string { return b.since(max(0, b.size()-tailBytes)) }
