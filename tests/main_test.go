// Package tests drives the real binary from outside, as shoppers, staff and
// operators do. Most scenarios run twice: embedded, and on MySQL and Redis.
package tests

import (
	"testing"

	"seckill/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }
