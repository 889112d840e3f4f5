//go:build !linux

package localserver

import "syscall"

// dieWithParent asks for nothing, because only Linux ties a child to its parent.
func dieWithParent() *syscall.SysProcAttr { return nil }
