// Package localserver runs private servers on loopback for the tests and the
// benchmark: MariaDB or MySQL, Redis or Valkey, nginx, and the seckill binary.
// Each one can be stopped, killed, frozen and restarted on the same address.
package localserver

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"time"
)

const (
	// A database that recovers from a crash on a busy machine is slow to start.
	startTimeout = 90 * time.Second
	// Longer than the shop takes to drain its lanes.
	stopTimeout  = 30 * time.Second
	pollInterval = 10 * time.Millisecond
)

// Spec says how to start a process and how to tell that it is ready.
type Spec struct {
	Path string
	Args []string
	// Env is the whole environment; nil inherits this process's.
	Env []string
	// Ready is polled with the output since the latest start until it returns nil.
	Ready func(log string) error
}

// Process is a child process with its output captured. On Linux it dies with
// its parent. Its methods are safe for concurrent use.
type Process struct {
	spec Spec
	log  logBuffer

	mu      sync.Mutex
	current *incarnation
}

// incarnation is one life of a Process, from a start to an exit.
type incarnation struct {
	cmd    *exec.Cmd
	exited chan struct{}
	err    error // readable once exited is closed
}

// Start starts a process and waits until it is ready. If it exits first, the
// error holds its output.
func Start(spec Spec) (*Process, error) {
	p := &Process{spec: spec}
	if err := p.start(); err != nil {
		return nil, err
	}
	return p, nil
}

// Pid returns the id of the latest process started.
func (p *Process) Pid() int { return p.latest().cmd.Process.Pid }

// Log returns standard output and standard error so far, across restarts.
func (p *Process) Log() string { return p.log.since(0) }

// LogTail returns the end of Log, for an error message.
func (p *Process) LogTail() string { return p.log.tail() }

// Stop sends SIGTERM and waits for the exit. It returns an error unless the
// exit is clean, and kills a process that takes too long. Stopping a process
// that has already exited does nothing.
func (p *Process) Stop() error {
	run := p.latest()
	if run.hasExited() {
		return nil
	}
	// A frozen process handles SIGTERM only once thawed. Either signal fails
	// only if the process has just exited, which the wait below reports.
	_ = run.cmd.Process.Signal(syscall.SIGTERM)
	_ = run.cmd.Process.Signal(syscall.SIGCONT)
	select {
	case <-run.exited:
		return p.failure("stop", run.err)
	case <-time.After(stopTimeout):
		p.Kill()
		return p.failure("stop", fmt.Errorf("still running %s after SIGTERM", stopTimeout))
	}
}

// Kill ends the process as kill -9 does, and waits until it is gone.
func (p *Process) Kill() {
	run := p.latest()
	_ = run.cmd.Process.Kill() // fails only if it has already exited
	<-run.exited
}

// Freeze suspends the process. Its sockets stay open and answer nothing. It waits
// until every thread has stopped, as a busy one runs on for a while after the signal.
func (p *Process) Freeze() error {
	process := p.latest().cmd.Process
	if err := process.Signal(syscall.SIGSTOP); err != nil {
		return p.failure("freeze", err)
	}
	var status syscall.WaitStatus
	_, err := syscall.Wait4(process.Pid, &status, syscall.WUNTRACED, nil)
	if err == nil && !status.Stopped() {
		err = errors.New("it exited instead")
	}
	return p.failure("freeze", err)
}

// Thaw lets a frozen process go on.
func (p *Process) Thaw() error {
	return p.failure("thaw", p.latest().cmd.Process.Signal(syscall.SIGCONT))
}

// Restart stops the process if it is still running, starts it again on the
// same address and data, and waits until it is ready.
func (p *Process) Restart() error {
	if err := p.Stop(); err != nil {
		return err
	}
	return p.start()
}

// HasExited reports whether the program has ended.
func (p *Process) HasExited() bool { return p.latest().hasExited() }

func (p *Process) start() error {
	cmd := exec.Command(p.spec.Path, p.spec.Args...)
	cmd.Env = p.spec.Env
	cmd.Stdout, cmd.Stderr = &p.log, &p.log
	logStart := p.log.size()
	run, err := spawn(cmd)
	if err != nil {
		return p.failure("start", err)
	}
	p.mu.Lock()
	p.current = run
	p.mu.Unlock()

	if err := p.awaitReady(run, logStart); err != nil {
		p.Kill()
		return p.failure("start", err)
	}
	return nil
}

func (p *Process) awaitReady(run *incarnation, logStart int) error {
	deadline := time.After(startTimeout)
	for {
		err := p.spec.Ready(p.log.since(logStart))
		if err == nil {
			return nil
		}
		select {
		case <-run.exited:
			return errors.Join(errors.New("exited before it was ready"), run.err)
		case <-deadline:
			return fmt.Errorf("not ready after %s: %w", startTimeout, err)
		case <-time.After(pollInterval):
		}
	}
}

func (p *Process) latest() *incarnation {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.current
}

// failure adds the program's name and last output to err, unless err is nil.
func (p *Process) failure(action string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %s: %w\n%s", action, filepath.Base(p.spec.Path), err, p.LogTail())
}

func spawn(cmd *exec.Cmd) (*incarnation, error) {
	cmd.SysProcAttr = dieWithParent()
	run := &incarnation{cmd: cmd, exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Linux takes the forking thread for the parent, so that thread must
		// outlive the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(run.exited)
		err := cmd.Start()
		started <- err
		if err == nil {
			run.err = cmd.Wait()
		}
	}()
	return run, <-started
}

func (run *incarnation) hasExited() bool {
	select {
	case <-run.exited:
		return true
	default:
		return false
	}
}
