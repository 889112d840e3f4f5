package kv

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func startRedis(t *testing.T) (addr string, command func(...any)) {
	t.Helper()
	server := testkit.Redis(t)
	return server.Addr, func(words ...any) { testkit.Must(t, server.Client.Do(t.Context(), words...).Err()) }
}

func openLogged(t *testing.T, url string) (*store, *bytes.Buffer) {
	t.Helper()
	var log bytes.Buffer
	opened, err := Open(t.Context(), url, "a", slog.New(slog.NewTextHandler(&log, nil)))
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, opened.Close()) })
	return opened.(*store), &log
}

func TestAFullRedisIsOneOutage(t *testing.T) {
	addr, command := startRedis(t)
	s, log := openLogged(t, "redis://"+addr)
	isBack := func() bool {
		testkit.Must(t, s.probe(t.Context()))
		return s.Shared()
	}
	command("CONFIG", "SET", "maxmemory", "1")
	s.Set(time.Minute, Copy{"k", []byte("v")})
	late, _ := openLogged(t, "redis://"+addr)
	testkit.Equal(t, "in use by a process that starts now", late.Shared(), false)

	command("CONFIG", "SET", "maxmemory", "0")
	testkit.Equal(t, "back with the first room", isBack(), false)
	s.restUntil.Store(0)
	command("CONFIG", "SET", "maxmemory", "1")
	testkit.Equal(t, "back after the rest, though full", isBack(), false)
	command("CONFIG", "SET", "maxmemory", "0")
	testkit.Equal(t, "back after the rest, with room", isBack(), true)
	testkit.Equal(t, "lines in the log", strings.Count(log.String(), "\n"), 2)
}

func TestRedisUnderAnACL(t *testing.T) {
	addr, command := startRedis(t)
	command("ACL", "SETUSER", "documented", "on", ">p", "resetchannels", "~sk:*", "&sk:*", "+@all", "-@dangerous")
	command("ACL", "SETUSER", "usual", "on", ">p", "resetchannels", "~*", "+@all")
	command("ACL", "SETUSER", "scriptless", "on", ">p", "~*", "+@all", "-@scripting")

	for user, warnings := range map[string]int{"documented": 0, "usual": 1} {
		s, log := openLogged(t, "redis://"+user+":p@"+addr)
		for range 3 {
			s.Announce(WakeUp{Sale: 1})
			testkit.Must(t, s.publish(t.Context()))
			s.Count(Meter{Name: "a", Window: time.Minute}, user)
			NewTurns(s)("a", time.Millisecond, time.Second)
			if !s.Shared() {
				t.Fatalf("Redis counts as down for the %s user: %s", user, log)
			}
		}
		testkit.Equal(t, "warnings for the "+user+" user", strings.Count(log.String(), "\n"), warnings)
	}
	if _, err := Open(t.Context(), "redis://scriptless:p@"+addr, "a", slog.New(slog.DiscardHandler)); err == nil || !strings.Contains(err.Error(), "eval") {
		t.Errorf("without scripts: got %v, want a refusal that names eval", err)
	}
}
