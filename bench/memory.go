package main

import "context"

// peakMemory gives the high-water mark of a process that has seen every
// shopper, and has been through the runs before this one.
func (s *shop) peakMemory(ctx context.Context, _ string) (sample, error) {
	if err := s.warmUp(ctx); err != nil {
		return sample{}, err
	}
	megabytes, err := peakMegabytes(s.app.Process)
	return sample{megabytes: megabytes}, err
}
