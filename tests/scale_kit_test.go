package tests

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/internal/localserver"
	"seckill/internal/testkit"
	"seckill/repository/kv"
)

const (
	nodePassword = "hush-node"
	clusterSlots = 16384
)

// redisNode is a server or a sentinel, with a client for looking in.
type redisNode struct {
	*localserver.Redis
	t          *testing.T
	client     *redis.Client
	host, port string
	busPort    string
}

func adoptNode(t *testing.T, server *localserver.Redis, password string) *redisNode {
	n := &redisNode{Redis: server, t: t, client: redis.NewClient(&redis.Options{Addr: server.Addr, Password: password})}
	n.host, n.port, _ = net.SplitHostPort(server.Addr)
	t.Cleanup(func() {
		testkit.Must(t, n.client.Close())
		testkit.Must(t, server.Close())
	})
	return n
}

func startNode(t *testing.T, args ...string) *redisNode {
	t.Helper()
	common := []string{"--requirepass", nodePassword, "--masterauth", nodePassword, "--repl-diskless-sync-delay", "0"}
	server, err := localserver.StartRedisWith(append(common, args...)...)
	testkit.Must(t, err)
	return adoptNode(t, server, nodePassword)
}

func startClusterNode(t *testing.T, args ...string) *redisNode {
	t.Helper()
	_, busPort, err := localserver.FreeAddr()
	testkit.Must(t, err)
	n := startNode(t, append([]string{"--cluster-enabled", "yes", "--cluster-port", busPort, "--cluster-node-timeout", "2000"}, args...)...)
	n.busPort = busPort
	return n
}

func (n *redisNode) do(command ...any) string {
	n.t.Helper()
	reply, err := n.client.Do(n.t.Context(), command...).Result()
	testkit.Must(n.t, err)
	return fmt.Sprint(reply)
}

func (n *redisNode) await(text string, command ...any) {
	n.t.Helper()
	testkit.Eventually(n.t, fmt.Sprint(command, " shows ", text), func() bool { return strings.Contains(n.do(command...), text) })
}

// storePair is the kv stores of two processes of one shop.
type storePair struct {
	a, b  kv.Store
	heard atomic.Int64 // by b
}

func openPair(t *testing.T, url string) *storePair {
	t.Helper()
	p := &storePair{}
	p.a = openStore(t, url, func(kv.WakeUp) {})
	p.b = openStore(t, url, func(kv.WakeUp) { p.heard.Add(1) })
	return p
}

func openStore(t *testing.T, url string, hear func(kv.WakeUp)) kv.Store {
	t.Helper()
	kv.SilenceDriver()
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	store, err := kv.Open(t.Context(), url, "pair", log)
	testkit.Must(t, err)
	store.Listen(hear)
	ctx, stop := context.WithCancel(t.Context())
	var jobs sync.WaitGroup
	jobs.Go(func() { job.Run(ctx, log, store.Jobs()...) })
	t.Cleanup(func() {
		stop()
		jobs.Wait()
		testkit.Must(t, store.Close())
	})
	return store
}

// sharesCounter is false whenever either store counts in its own memory.
func (p *storePair) sharesCounter(name string) bool {
	meter, who := kv.Meter{Name: name, Window: time.Hour}, rand.Text()
	counts := []int64{p.a.Count(meter, who).Count, p.b.Count(meter, who).Count}
	p.a.Forget(meter, who)
	return slices.Equal(append(counts, p.b.Count(meter, who).Count), []int64{1, 2, 1})
}

// awaitSharing uses each feature under enough names to reach every master.
func (p *storePair) awaitSharing(t *testing.T) {
	t.Helper()
	var copies []kv.Copy
	var keys []string
	for i := range 12 {
		name, sale := strconv.Itoa(i), domain.ID(i+1)
		copies, keys = append(copies, kv.Copy{Key: name, Value: []byte(rand.Text())}), append(keys, name)
		testkit.Eventually(t, "a counter is shared", func() bool { return p.sharesCounter(name) })
		testkit.Eventually(t, "a mirror is shared", func() bool {
			p.a.Mirror(sale, 0, []string{"first", "second"})
			return slices.Equal(p.b.Mirrored(sale, 1, 2), []string{"second"})
		})
		testkit.Eventually(t, "a pool is shared", func() bool {
			return p.a.Pool(name).Put([]byte("entry"), 1000) && p.b.Pool(name).Depth() > 0 && string(p.b.Pool(name).Take()) == "entry"
		})
	}
	testkit.Eventually(t, "copies are shared", func() bool {
		p.a.Set(time.Hour, copies...)
		got := p.b.Get(append([]string{"missing"}, keys...)...)
		return slices.EqualFunc(got[1:], copies, func(value []byte, c kv.Copy) bool { return slices.Equal(value, c.Value) })
	})
	before := p.heard.Load()
	testkit.Eventually(t, "a wake-up crosses", func() bool {
		p.a.Announce(kv.WakeUp{Sale: 1})
		return p.heard.Load() > before
	})
}

// wantRefusedAddress checks that a command stops, naming the setting and the
// cause and no password. Every password in these tests begins with "hush".
func wantRefusedAddress(t *testing.T, setting, url, cause string) {
	t.Helper()
	_, err := testkit.Binary(t).Run(t.Context(), localserver.Env{"SECKILL_DATA_DIR": t.TempDir(), "SECKILL_SECRET_KEY": secretKey, setting: url}, "admin", "owner", ada)
	if said := fmt.Sprint(err); !strings.Contains(said, setting) || !strings.Contains(said, cause) || strings.Contains(said, "hush") {
		t.Errorf("%s: got %s, want %s and %q and no password", url, said, setting, cause)
	}
}
