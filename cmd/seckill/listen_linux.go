package main

import (
	"errors"
	"syscall"

	"golang.org/x/sys/unix"
)

// deadPeerMillis is how long a peer may leave data unacknowledged. With the
// heartbeats, it ends the stream of a phone that has dropped off the network,
// which Linux would otherwise keep for a quarter of an hour.
const deadPeerMillis = 20_000

func tuneListener(_, _ string, socket syscall.RawConn) (err error) {
	controlErr := socket.Control(func(fd uintptr) {
		err = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, deadPeerMillis)
	})
	return errors.Join(controlErr, err)
}
