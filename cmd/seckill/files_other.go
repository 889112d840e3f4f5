//go:build !unix

package main

import "math"

func openFileLimit() int { return math.MaxInt32 }
