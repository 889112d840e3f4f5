package localserver_test

import (
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

func TestMySQLKeepsACommitThroughAKill(t *testing.T) {
	t.Parallel()
	server, err := localserver.StartMySQL()
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, server.Close()) })
	database, err := server.NewDatabase()
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, database.DB.Close()) })
	_, err = database.DB.Exec("CREATE TABLE kept AS SELECT 7 AS n")
	testkit.Must(t, err)

	server.Kill()
	testkit.Must(t, server.Restart())

	var n, flush int
	testkit.Must(t, database.DB.QueryRow("SELECT n, @@innodb_flush_log_at_trx_commit FROM kept").Scan(&n, &flush))
	if n != 7 || flush != 1 {
		t.Errorf("n = %d and flush = %d, want 7 and 1", n, flush)
	}
}

func TestTheBinaryLogIsFlushedAtEveryCommit(t *testing.T) {
	t.Parallel()
	server, err := localserver.MySQLOptions{BinaryLog: true}.Start()
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, server.Close()) })
	database, err := server.NewDatabase()
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, database.DB.Close()) })

	var on, flush int
	testkit.Must(t, database.DB.QueryRow("SELECT @@log_bin, @@sync_binlog").Scan(&on, &flush))
	if on != 1 || flush != 1 {
		t.Errorf("log_bin = %d and sync_binlog = %d, want 1 and 1", on, flush)
	}
}

func TestFrozenRedisAnswersOnlyOnceThawed(t *testing.T) {
	t.Parallel()
	server, err := localserver.StartRedis()
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, server.Close()) })
	testkit.Must(t, server.Restart())
	conn, err := net.Dial("tcp", server.Addr)
	testkit.Must(t, err)
	defer conn.Close()
	answer := make([]byte, len("+PONG\r\n"))

	testkit.Must(t, server.Freeze())
	_, err = io.WriteString(conn, "PING\r\n")
	testkit.Must(t, err)
	testkit.Must(t, conn.SetReadDeadline(time.Now().Add(200*time.Millisecond)))
	if _, err := io.ReadFull(conn, answer); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("a frozen server gave %q and %v, want silence", answer, err)
	}

	testkit.Must(t, server.Thaw())
	testkit.Must(t, conn.SetReadDeadline(time.Now().Add(time.Minute)))
	_, err = io.ReadFull(conn, answer)
	testkit.Must(t, err)
}

func TestAnEarlyExitIsReportedWithItsOutput(t *testing.T) {
	t.Parallel()
	_, err := localserver.Binary("sh").Start(nil, "-c", "echo no such setting >&2; exit 3")
	if err == nil || !strings.Contains(err.Error(), "no such setting") || !strings.Contains(err.Error(), "exit status 3") {
		t.Errorf("err = %v, want the output and the exit status", err)
	}
}

func TestInheritedSettingsAreStripped(t *testing.T) {
	t.Setenv("SECKILL_DATABASE_URL", "inherited")
	env := localserver.Env{"SECKILL_CURRENCY": "EUR"}
	got, err := localserver.Binary("sh").Run(t.Context(), env, "-c", `echo "$SECKILL_DATABASE_URL/$SECKILL_CURRENCY"`)
	testkit.Must(t, err)
	if got != "/EUR\n" {
		t.Errorf("output = %q, want only the given setting", got)
	}
}
