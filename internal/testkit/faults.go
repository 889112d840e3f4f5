package testkit

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"seckill/internal/localserver"
)

// Proxied starts a binary on a private MySQL and Redis. Each instance reaches
// MySQL at the address that proxy returns for it, and commands go direct.
func Proxied(t testing.TB, binary localserver.Binary, proxy func(instance int, mysqlAddr string) string, opts ...Option) *Shop {
	t.Helper()
	s := newShop(t, append([]Option{PrivateMySQL(), PrivateRedis()}, opts...))
	s.useRedis()
	s.useMySQL()
	envs := make([]localserver.Env, s.options.instances)
	for i := range envs {
		envs[i] = maps.Clone(s.Env)
		envs[i]["SECKILL_DATABASE_URL"] = strings.Replace(s.Env["SECKILL_DATABASE_URL"], s.MySQL.Addr, proxy(i, s.MySQL.Addr), 1)
	}
	// Booked last, so that the instances stop before their proxies do.
	t.Cleanup(s.stop)
	for _, env := range envs {
		instance, err := binary.Start(env, "serve")
		Must(t, err)
		s.Instances = append(s.Instances, instance)
	}
	s.open()
	return s
}

// AlteredBinary builds the shop as if a source file had other text in one place.
// The file itself stays as it is.
func AlteredBinary(t testing.TB, file, text, replacement string) localserver.Binary {
	t.Helper()
	file, err := filepath.Abs(file)
	Must(t, err)
	source, err := os.ReadFile(file)
	Must(t, err)
	if n := strings.Count(string(source), text); n != 1 {
		t.Fatalf("%s holds %q %d times, want once", file, text, n)
	}
	dir := t.TempDir()
	altered, overlay := filepath.Join(dir, "altered.go"), filepath.Join(dir, "overlay.json")
	Must(t, os.WriteFile(altered, []byte(strings.Replace(string(source), text, replacement, 1)), 0o600))
	replacements, err := json.Marshal(JSON{"Replace": JSON{file: altered}})
	Must(t, err)
	Must(t, os.WriteFile(overlay, replacements, 0o600))

	Binary(t) // Two builds at once would each compile every package.
	binary, err := localserver.BuildSeckill(dir, "-race="+strconv.FormatBool(raceDetector), "-overlay="+overlay)
	Must(t, err)
	return binary
}
