package main

import (
	"context"
	"runtime/metrics"
	"time"

	"seckill/internal/bulky"
	"seckill/internal/job"
)

const (
	// Most of a server's heap is cached sessions, which every collection marks again. So GOGC is high,
	// which trades memory for fewer collections. It falls once that would allow more than mostGarbage
	// bytes of garbage, as with many connections.
	mostGCPercent, leastGCPercent = 170, 50
	mostGarbage                   = 288 << 20
)

// gcJob keeps the garbage collector's target in step with the memory in use.
func gcJob() job.Job {
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	var current uint64
	return job.Job{Name: "pace the garbage collector", Every: 200 * time.Millisecond, Run: func(context.Context) error {
		metrics.Read(inUse)
		bytes := max(1, inUse[0].Value.Uint64()+inUse[1].Value.Uint64())
		percent := min(max(100*mostGarbage/bytes, leastGCPercent), mostGCPercent)
		if percent == current {
			return nil
		}
		if isSet := bulky.SetGCPercent(int(percent)); isSet {
			current = percent
		}
		return nil
	}}
}
