//go:build unix

package main

import (
	"math"
	"syscall"
)

// openFileLimit is the hard limit as a rule, since Go raises the soft one to it.
func openFileLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
