package tests

import (
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

func TestTheBinaryNeedsNoFilesAndLeavesNone(t *testing.T) {
	t.Parallel()
	shell, folder, temp := localserver.Binary(testkit.Need(t, "sh")), t.TempDir(), t.TempDir()
	env := localserver.Env{"TMPDIR": temp, "SECKILL_CAPTCHA_POOL": "0", "GORACE": "atexit_sleep_ms=0"}
	inFolder := func(command string) []string {
		return []string{"-c", `cd "$1" && exec "$0" "$2"`, string(testkit.Binary(t)), folder, command}
	}

	version, err := shell.Run(t.Context(), env, inFolder("version")...)
	testkit.Must(t, err)
	testkit.Equal(t, "the version", version, "seckill (devel), commit unknown, "+runtime.Version()+" "+runtime.GOOS+"/"+runtime.GOARCH+"\n")

	demo, err := shell.Start(env, inFolder("demo")...)
	testkit.Must(t, err)
	t.Cleanup(demo.Kill)
	for _, path := range []string{"/", "/sales/1", "/openapi.yaml"} {
		answer, err := http.Get(demo.URL + path)
		testkit.Must(t, err)
		_, err = io.Copy(io.Discard, answer.Body)
		testkit.Must(t, err)
		testkit.Must(t, answer.Body.Close())
		testkit.Equal(t, path, answer.StatusCode, http.StatusOK)
	}
	testkit.Must(t, demo.Stop())

	testkit.Equal(t, "files in the working folder", namesIn(t, folder), nil)
	testkit.Equal(t, "temporary files", namesIn(t, temp), nil)
}

func TestSystemdFindsNoFaultInTheUnit(t *testing.T) {
	t.Parallel()
	analyze, folder := testkit.Need(t, "systemd-analyze"), t.TempDir()
	putFile(t, folder, "seckill.service", strings.Replace(string(contentOf(t, "../deploy/seckill.service")), "/usr/local/bin/seckill", string(testkit.Binary(t)), 1))
	// An unknown key or a bad value is only a warning, so any word about the unit counts.
	output, err := exec.Command(analyze, "verify", filepath.Join(folder, "seckill.service")).CombinedOutput()
	if err != nil || strings.Contains(string(output), "seckill.service") {
		t.Errorf("systemd-analyze verify: %v\n%s", err, output)
	}
}

func TestAWorkerIsHealthyWhileItsDatabaseTakesWrites(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.PrivateMySQL(), testkit.NoAudit(), testkit.Setting("SECKILL_HEALTH_LISTEN", "127.0.0.1:0"))
	address := strings.TrimPrefix(shop.Worker().URL, "http://")
	check := func() string {
		_, err := shop.Try("healthcheck", "--listen", address)
		return fmt.Sprint(err)
	}
	testkit.Eventually(t, "the worker is ready", func() bool { return check() == "<nil>" })
	shop.MySQL.Kill()
	testkit.Eventually(t, "the worker says that it is not ready", func() bool { return strings.Contains(check(), "not ready: 503") })
}
