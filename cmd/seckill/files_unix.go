//go:build unix

package main

import (
	"math"
	"syscall"
)

// openFileLimit returns the soft limit on open files, which Go has usually raised to the hard one.
func openFileLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
