//go:build !linux

package main

import "syscall"

func tuneListener(string, string, syscall.RawConn) error { return nil }
