package localserver

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// Redis is a private Redis or Valkey server. It saves nothing, so Restart
// brings it back empty.
type Redis struct {
	*Process
	// Addr is the server's host and port.
	Addr string
	// URL is the value for SECKILL_REDIS_URL.
	URL string

	dir string
}

// StartRedis starts a server. The error wraps ErrNotInstalled if the machine
// has neither Redis nor Valkey.
func StartRedis() (*Redis, error) { return StartRedisWith() }

// StartRedisWith is StartRedis with further arguments for the server.
func StartRedisWith(args ...string) (*Redis, error) { return startRedis("", args) }

// StartSentinel starts a sentinel with the lines of its configuration file.
func StartSentinel(lines ...string) (*Redis, error) {
	return startRedis(strings.Join(lines, "\n")+"\n", []string{"--sentinel"})
}

func startRedis(config string, args []string) (*Redis, error) {
	server, err := FindProgram("redis-server", "valkey-server")
	if err != nil {
		return nil, err
	}
	addr, port, err := FreeAddr()
	if err != nil {
		return nil, err
	}
	// Even a server that saves nothing loads a dump that it finds in its folder.
	dir, err := os.MkdirTemp("", "seckill-redis-")
	if err != nil {
		return nil, err
	}
	file := filepath.Join(dir, "redis.conf")
	if err := os.WriteFile(file, []byte("save \"\"\nappendonly no\n"+config), 0o600); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	process, err := Start(Spec{
		Path:  server,
		Args:  append([]string{file, "--bind", loopback, "--port", port, "--dir", dir}, args...),
		Ready: redisReady,
	})
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return &Redis{Process: process, Addr: addr, URL: "redis://" + addr + "/0", dir: dir}, nil
}

// Close kills the server and deletes its folder.
func (r *Redis) Close() error {
	r.Kill()
	return os.RemoveAll(r.dir)
}

func redisReady(log string) error {
	if !strings.Contains(log, "Ready to accept connections") && !strings.Contains(log, "+monitor master") {
		return errors.New("not accepting connections")
	}
	return nil
}
