package testkit

import (
	"maps"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"seckill/internal/localserver"
)

// UnstartedEmbedded returns a shop on SQLite that no process has opened yet. The
// test puts seckill.db in its data folder, or leaves that empty, and calls Serve.
func UnstartedEmbedded(t testing.TB, opts ...Option) *Shop {
	t.Helper()
	s := newShop(t, opts)
	s.useSQLite(s.Env["SECKILL_DATA_DIR"])
	return s
}

// UnstartedMySQL is UnstartedEmbedded with an empty MySQL database, to be filled
// through DB. Its Redis is private, because copies of one shop use the same keys.
func UnstartedMySQL(t testing.TB, opts ...Option) *Shop {
	t.Helper()
	s := newShop(t, append([]Option{PrivateRedis()}, opts...))
	s.useRedis()
	s.useMySQL()
	return s
}

// Serve runs "serve" of a binary as the one instance of an unstarted shop, or in
// place of the instance that an earlier call started. It adds nothing to the data,
// so the test sets Admin, and it runs no closing audit.
func (s *Shop) Serve(binary localserver.Binary, flags ...string) {
	s.t.Helper()
	s.serve(binary, append([]string{"serve"}, flags...)...)
}

// ServeWithFileLimit is Serve under a limit on open files.
func (s *Shop) ServeWithFileLimit(files int) {
	s.t.Helper()
	s.serve(localserver.Binary(Need(s.t, "sh")), "-c", `ulimit -n "$1" && exec "$0" serve`, string(Binary(s.t)), strconv.Itoa(files))
}

func (s *Shop) serve(binary localserver.Binary, args ...string) {
	s.t.Helper()
	env, first := maps.Clone(s.Env), s.Instances == nil
	if !first {
		s.stop()
		env["SECKILL_LISTEN"] = strings.TrimPrefix(s.URL, "http://")
	}
	instance, err := binary.Start(env, args...)
	Must(s.t, err)
	s.Instances, s.URL = []*localserver.Server{instance}, instance.URL
	if first {
		s.Guest = &Client{shop: s, url: s.URL, header: http.Header{}}
		s.t.Cleanup(s.stop)
	}
}

// RenewAdmin gives Admin a new token, as after a restore.
func (s *Shop) RenewAdmin() {
	s.t.Helper()
	s.Admin = s.Guest.As(strings.TrimSpace(s.Run("admin", "token")))
}
