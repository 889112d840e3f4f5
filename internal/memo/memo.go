// Package memo is otter's bounded cache behind an interface. A field of otter's own
// type makes every package that imports its owner compile the whole cache again,
// which takes seconds each time.
package memo

import (
	"context"

	"github.com/maypok86/otter/v2"
)

// Cache is the part of otter.Cache that the shop uses.
type Cache[K comparable, V any] interface {
	Get(context.Context, K, otter.Loader[K, V]) (V, error)
	GetIfPresent(K) (V, bool)
	GetEntryQuietly(K) (otter.Entry[K, V], bool)
	Set(K, V) (V, bool)
	Compute(K, func(V, bool) (V, otter.ComputeOp)) (V, bool)
	ComputeIfAbsent(K, func() (V, bool)) (V, bool)
	Invalidate(K) (V, bool)
}

// New returns an empty cache.
//
//go:noinline
func New[K comparable, V any](options *otter.Options[K, V]) Cache[K, V] { return otter.Must(options) }
