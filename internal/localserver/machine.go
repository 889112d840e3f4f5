package localserver

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

const loopback = "127.0.0.1"

// ErrNotInstalled marks a failure to find a program, so that a test can skip.
var ErrNotInstalled = errors.New("not installed")

// sources says where a program comes from, unless that is Debian's package of the same name.
var sources = map[string]string{
	"cc":                 "Debian's package build-essential",
	"docker-compose":     "conda-forge's package docker-compose",
	"mailpit":            "go install github.com/axllent/mailpit@latest",
	"mariadb":            "Debian's package mariadb-client",
	"mariadb-dump":       "Debian's package mariadb-client",
	"mariadb-install-db": "Debian's package mariadb-server",
	"mariadbd":           "Debian's package mariadb-server",
	"mysql":              "Debian's package mariadb-client",
	"mysqldump":          "Debian's package mariadb-client",
	"node":               "Debian's package nodejs",
	"oapi-codegen":       "go install github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@latest",
	"promtool":           "Debian's package prometheus",
	"sh":                 "Debian's package dash",
	"stripe-mock":        "go install github.com/stripe/stripe-mock@latest",
}

// FindProgram looks for any of the names in each folder of PATH in turn, so the
// first folder decides between MariaDB and MySQL. Last it tries /usr/sbin, where
// Debian keeps servers off an ordinary user's PATH.
func FindProgram(names ...string) (string, error) {
	for _, dir := range append(filepath.SplitList(os.Getenv("PATH")), "/usr/sbin") {
		for _, name := range names {
			if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
				return path, nil
			}
		}
	}
	source := cmp.Or(sources[names[0]], "Debian's package "+names[0])
	return "", fmt.Errorf("%s is %w: it comes with %s", strings.Join(names, " or "), ErrNotInstalled, source)
}

// FreeAddr returns a loopback address that nothing listens on, and its port.
func FreeAddr() (addr, port string, err error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP(loopback)})
	if err != nil {
		return "", "", fmt.Errorf("find a free port: %w", err)
	}
	bound := listener.Addr().(*net.TCPAddr)
	return bound.String(), strconv.Itoa(bound.Port), listener.Close()
}

// output runs cmd to its end and returns its standard output, also on failure.
// The error holds both outputs, and wraps an *exec.ExitError if cmd ran.
func output(cmd *exec.Cmd) (string, error) {
	var stdout, stderr logBuffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	run, err := spawn(cmd)
	if err == nil {
		<-run.exited
		err = run.err
	}
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", cmd, err, stdout.tail(), stderr.tail())
	}
	return stdout.since(0), err
}
