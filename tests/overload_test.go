package tests

import (
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"testing"

	"seckill/internal/job"
	"seckill/internal/localserver"
	"seckill/internal/testkit"
	"seckill/repository/kv"
)

// holding runs statements that take a lock, and keeps it until release is called.
func holding(t *testing.T, shop *testkit.Shop, statements ...string) (release func()) {
	t.Helper()
	conn, err := shop.DB.Conn(t.Context())
	testkit.Must(t, err)
	run := func(statements ...string) {
		for _, statement := range statements {
			_, err := conn.ExecContext(t.Context(), statement)
			testkit.Must(t, err)
		}
	}
	run(statements...)
	return func() {
		run("ROLLBACK", "UNLOCK TABLES")
		testkit.Must(t, conn.Close())
	}
}

func TestSlowClientsCannotUseUpTheOpenFiles(t *testing.T) {
	t.Parallel()
	const files = 128
	shop := testkit.MySQL(t)
	sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
	shop.ServeWithFileLimit(files)
	wantText(t, shop.Instances[0].Log(), `"max_connections":64,"max_streams":32`)

	var slow net.Conn
	for range files + 10 {
		var err error
		slow, err = net.Dial("tcp", strings.TrimPrefix(shop.URL, "http://"))
		testkit.Must(t, err)
		defer slow.Close()
		_, err = io.WriteString(slow, "POST /api/v1/sessions HTTP/1.1\r\n")
		testkit.Must(t, err)
	}
	testkit.Equal(t, "buyers behind them", rush(shoppers, sale).Tally(), Tally{testkit.Created: 2})
	wantNone(t, "the log", shop.Instances[0].Log(), "too many open files")
	_, err := io.ReadAll(slow) // The shop ends it, as its header never does.
	testkit.Must(t, err)
}

func TestAShopWithNoFreeConnectionIsBusyAndNotDown(t *testing.T) {
	t.Parallel()
	const readers = 12
	shop := testkit.MySQL(t, testkit.WithMetrics())
	shop.Admin.Get("/admin/webhooks").Want(http.StatusOK)
	release := holding(t, shop, "LOCK TABLES actions WRITE")
	stuck := make(chan testkit.Answers)
	go func() {
		stuck <- testkit.Crowd(readers, func(int) *testkit.Answer { return shop.Admin.Get("/admin/actions") })
	}()
	testkit.Eventually(t, "a session finds no connection", func() bool {
		answer := shop.Guest.As(fmt.Sprintf("%026d", rand.Int())).Get("/account")
		if answer.Status == http.StatusServiceUnavailable {
			answer.Refused("overloaded")
		}
		return answer.Status == http.StatusServiceUnavailable
	})
	shop.Guest.Page("/readyz").Want(http.StatusOK)
	release()
	<-stuck
	wantNone(t, "the log", shop.Instances[0].Log(), "cannot reach")
	if waits := shop.Metric(shop.Instances[0], `go_sql_wait_count_total{db_name="reader"}`); waits == 0 {
		t.Error("the metrics show no wait for a connection")
	}
}

func TestOneTimeoutIsNoOutageOfRedis(t *testing.T) {
	t.Parallel()
	server, err := localserver.StartRedis()
	testkit.Must(t, err)
	defer server.Close()
	store, err := kv.Open(t.Context(), server.URL, "shop", slog.New(slog.DiscardHandler))
	testkit.Must(t, err)
	defer store.Close()

	testkit.Must(t, server.Freeze())
	store.Get("key")
	testkit.Equal(t, "in use, and down, after one timeout", [2]bool{store.Shared(), store.IsDown()}, [2]bool{false, false})
	go job.Run(t.Context(), slog.New(slog.DiscardHandler), store.Jobs()...)
	testkit.Eventually(t, "its silence counts as an outage", store.IsDown)
	testkit.Must(t, server.Thaw())
	testkit.Eventually(t, "it is back", func() bool { return store.Shared() && !store.IsDown() })
}
