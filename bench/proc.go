package main

import (
	"fmt"
	"os"
	"strings"

	"seckill/internal/localserver"
)

const (
	// Linux reports CPU time in these ticks, whatever the kernel's own timer does.
	ticksPerSecond = 100
	// Fields of /proc/PID/stat between the program's name and its user time.
	fieldsBeforeUserTime = 11
)

// cpuSeconds gives each process's user and system time so far, and zero for nil.
func cpuSeconds(processes ...*localserver.Process) ([]float64, error) {
	seconds := make([]float64, len(processes))
	for i, process := range processes {
		if process == nil {
			continue
		}
		fields, err := procFieldsAfter(process, "stat", ") ")
		if err != nil {
			return nil, err
		}
		var user, system float64
		if _, err := fmt.Sscan(strings.Join(fields[fieldsBeforeUserTime:], " "), &user, &system); err != nil {
			return nil, fmt.Errorf("read CPU time: %w", err)
		}
		seconds[i] = (user + system) / ticksPerSecond
	}
	return seconds, nil
}

// Lines of /proc/PID/status.
const (
	resident     = "VmRSS:"
	peakResident = "VmHWM:"
)

func memoryBytes(process *localserver.Process, line string) (float64, error) {
	fields, err := procFieldsAfter(process, "status", line)
	if err != nil {
		return 0, err
	}
	var kibibytes float64
	if _, err := fmt.Sscan(fields[0], &kibibytes); err != nil {
		return 0, fmt.Errorf("read memory: %w", err)
	}
	return kibibytes * 1024, nil
}

func procFieldsAfter(process *localserver.Process, file, marker string) ([]string, error) {
	path := fmt.Sprintf("/proc/%d/%s", process.Pid(), file)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	_, rest, found := strings.Cut(string(text), marker)
	if !found {
		return nil, fmt.Errorf("%s has no %q", path, marker)
	}
	return strings.Fields(rest), nil
}
