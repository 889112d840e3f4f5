package main

import "context"

var megabytes = gauge{unit: "MB"}

// peakMemory gives the high-water mark of a process that has seen every
// shopper, and has been through the runs before this one.
func (s *shop) peakMemory(ctx context.Context, _ string) (sample, error) {
	if err := s.warmUp(ctx); err != nil {
		return sample{}, err
	}
	peak, err := memoryBytes(s.app.Process, peakResident)
	return sample{figures: figures{megabytes.of(peak / 1e6)}}, err
}
