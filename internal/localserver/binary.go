package localserver

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// SecretKey serves the shops of tests and benchmarks that need one.
const SecretKey = "a key for a shop that will not last"

// Binary is the path of a built program.
type Binary string

// Env holds settings by the full name of their variable, such as SECKILL_LISTEN.
type Env map[string]string

// Server is a running program that has logged "listening".
type Server struct {
	*Process
	// URL is the address that it serves, without a closing slash.
	URL string
	// HTTPSAddress and HTTPAddress are the further ports of a shop with a domain.
	HTTPSAddress, HTTPAddress string
	// MetricsURL is its private listener, if that is on.
	MetricsURL string
	// DataDir is the folder that "seckill demo" made.
	DataDir string
}

// BuildSeckill builds the shop's binary into dir, with extra flags for
// "go build" such as -race.
func BuildSeckill(dir string, goFlags ...string) (Binary, error) {
	return Build("seckill/cmd/seckill", dir, goFlags...)
}

// Build builds a main package of this module into dir. The working directory
// must be inside the module.
func Build(pkg, dir string, goFlags ...string) (Binary, error) {
	binary := filepath.Join(dir, path.Base(pkg))
	args := slices.Concat([]string{"build", "-buildvcs=false", "-o", binary}, goFlags, []string{pkg})
	_, err := output(exec.Command("go", args...))
	return Binary(binary), err
}

// Run runs a command to its end and returns its standard output, also on
// failure. The error holds its standard error and wraps an *exec.ExitError.
func (b Binary) Run(ctx context.Context, env Env, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, string(b), args...)
	cmd.Env = env.environ()
	return output(cmd)
}

// Start starts a command such as "serve" or "demo", and waits until it logs
// "listening". It takes a free port and stops without delay, unless env says otherwise.
func (b Binary) Start(env Env, args ...string) (*Server, error) {
	s := &Server{}
	// Of two values for one variable, the child gets the last.
	environ := append([]string{"SECKILL_LISTEN=" + loopback + ":0", "SECKILL_STOP_DELAY=0s"}, env.environ()...)
	process, err := Start(Spec{Path: string(b), Args: args, Env: environ, Ready: s.readListening})
	if err != nil {
		return nil, err
	}
	// Restart must come back on the port that the system chose.
	process.spec.Env = append(process.spec.Env, "SECKILL_LISTEN="+strings.TrimPrefix(s.URL, "http://"))
	s.Process = process
	return s, nil
}

func (s *Server) readListening(log string) error {
	for line := range strings.Lines(log) {
		var entry struct {
			Msg          string `json:"msg"`
			URL          string `json:"url"`
			MetricsURL   string `json:"metrics_url"`
			DataDir      string `json:"data_dir"`
			HTTPSAddress string `json:"https_address"`
			HTTPAddress  string `json:"http_address"`
		}
		if json.Unmarshal([]byte(line), &entry) != nil || entry.Msg != "listening" {
			continue
		}
		// Clients go on reading URL during a restart, which never changes it.
		if s.URL == "" {
			s.URL = entry.URL
		}
		s.MetricsURL, s.DataDir = entry.MetricsURL, entry.DataDir
		s.HTTPSAddress, s.HTTPAddress = entry.HTTPSAddress, entry.HTTPAddress
		return nil
	}
	return errors.New(`no "listening" line in the log`)
}

// environ leaves out inherited settings, which might name a real shop's database or collector.
func (env Env) environ() []string {
	environ := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "SECKILL_") || strings.HasPrefix(entry, "OTEL_")
	})
	for name, value := range env {
		environ = append(environ, name+"="+value)
	}
	return environ
}
