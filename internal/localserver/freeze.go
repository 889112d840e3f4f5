package localserver

import (
	"errors"
	"syscall"
)

// FreezeAndWait is Freeze, but returns only once every thread has stopped. On a
// busy machine a process runs on for a while after the signal.
func (p *Process) FreezeAndWait() error {
	if err := p.Freeze(); err != nil {
		return err
	}
	var status syscall.WaitStatus
	_, err := syscall.Wait4(p.Pid(), &status, syscall.WUNTRACED, nil)
	if err == nil && !status.Stopped() {
		err = errors.New("it exited instead")
	}
	return p.failure("freeze", err)
}
