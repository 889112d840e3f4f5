package tests

import (
	"io"
	"net/http"
	"runtime"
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
