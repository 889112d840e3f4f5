package faults

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

// disk controls testdata/stall.c, which blocks a server's writes to its redo log.
type disk struct {
	t *testing.T
	// server starts a MySQL on this disk.
	server localserver.MySQLOptions
	// flag is the file whose presence stalls the disk.
	flag string
}

func newDisk(t *testing.T) *disk {
	if runtime.GOOS != "linux" {
		t.Skip("stalling a disk needs Linux")
	}
	dir := t.TempDir()
	library, flag := filepath.Join(dir, "stall.so"), filepath.Join(dir, "stalled")
	compile := exec.Command(testkit.Need(t, "cc"), "-shared", "-fPIC", "-o", library, "testdata/stall.c", "-ldl")
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", compile, err, output)
	}
	return &disk{t: t, flag: flag, server: localserver.MySQLOptions{
		Env: []string{"LD_PRELOAD=" + library, "STALL_WHILE=" + flag},
		// MariaDB saves a table's new statistics under a lock that other statements need.
		// On a stalled disk that would stop the reads too, and hide a wrong answer.
		Args: []string{"--innodb-stats-auto-recalc=OFF"},
	}}
}

func (d *disk) stall() { testkit.Must(d.t, os.WriteFile(d.flag, nil, 0o600)) }

func (d *disk) mend() { testkit.Must(d.t, os.Remove(d.flag)) }
