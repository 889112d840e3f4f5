// Package tests drives the real binary from outside, as shoppers, staff and
// operators do. Most scenarios run twice: embedded, and on MySQL and Redis.
package tests

import (
	"testing"

	"seckill/internal/testkit"
)

type (
	JSON  = testkit.JSON
	Plan  = testkit.Plan
	Tally = testkit.Tally
)

func TestMain(m *testing.M) { testkit.Main(m) }
