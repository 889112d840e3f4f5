package tests

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
	"seckill/repository/kv"
)

// sellThroughFailover kills a master in mid-sale, under two instances.
func sellThroughFailover(t *testing.T, url string, master, replica *redisNode) {
	pair := openPair(t, url)
	pair.awaitSharing(t)
	shop := testkit.MySQL(t, testkit.Instances(2), behindProxy(), limits("POST /accounts=1/1h"))
	shop.Restart(testkit.Setting("SECKILL_REDIS_URL", url))
	visitors := 0
	limitIsShared := func() bool {
		visitors++
		address := fmt.Sprintf("10.0.%d.%d", visitors/256, visitors%256)
		return knock(shop.Guest.On(0), address).Outcome() != "rate_limited" && knock(shop.Guest.On(1), address).Outcome() == "rate_limited"
	}
	testkit.Eventually(t, "the instances share a limit", limitIsShared)
	sale, shoppers := shop.NewSale(Plan{Stock: []int{30}}), shop.Shoppers(40)
	testkit.Equal(t, "answers before", rush(shoppers[:10], sale).Tally(), Tally{testkit.Created: 10})

	during := testkit.Crowd(10, func(i int) *testkit.Answer {
		if i == 5 {
			master.Kill()
		}
		return shoppers[10+i].On(i).Buy(sale, nil)
	})
	testkit.Equal(t, "answers during", during.Tally(), Tally{testkit.Created: 10})

	replica.await("role:master", "INFO", "replication")
	pair.awaitSharing(t)
	testkit.Eventually(t, "the instances share a limit again", limitIsShared)
	testkit.Equal(t, "answers after", rush(shoppers[20:], sale).Tally(), Tally{testkit.Created: 10, "sold_out": 10})
	testkit.Equal(t, "orders", len(shop.Orders(sale)), 30)
}

func TestAClusterSharesEverythingAndOutlivesAMaster(t *testing.T) {
	t.Parallel()
	nodes := []*redisNode{startClusterNode(t), startClusterNode(t), startClusterNode(t), startClusterNode(t)}
	masters, replica := nodes[:3], nodes[3]
	for i, master := range masters {
		master.do("CLUSTER", "ADDSLOTSRANGE", i*clusterSlots/3, (i+1)*clusterSlots/3-1)
		master.do("CLUSTER", "SET-CONFIG-EPOCH", i+1)
	}
	for i, node := range nodes {
		for _, other := range nodes[:i] {
			node.do("CLUSTER", "MEET", other.host, other.port, other.busPort)
		}
	}
	for _, node := range nodes {
		node.await("cluster_state:ok", "CLUSTER", "INFO")
	}
	replica.do("CLUSTER", "REPLICATE", masters[0].do("CLUSTER", "MYID"))
	replica.await("master_link_status:up", "INFO", "replication")
	for _, master := range masters {
		master.await("slave", "CLUSTER", "NODES")
	}
	url := "redis+cluster://:" + nodePassword + "@" + masters[0].Addr + "?addr=" + masters[1].Addr
	wantRefusedAddress(t, "SECKILL_REDIS_URL", strings.Replace(url, nodePassword, "hush-wrong", 1), "WRONGPASS")
	wantRefusedAddress(t, "SECKILL_REDIS_URL", strings.Replace(url, "?", "/1?", 1), "no database number")

	// While a slot moves, every call for a new key in it is redirected.
	const slotOfFoo = 12182
	masters[1].do("CLUSTER", "SETSLOT", slotOfFoo, "IMPORTING", masters[2].do("CLUSTER", "MYID"))
	masters[2].do("CLUSTER", "SETSLOT", slotOfFoo, "MIGRATING", masters[1].do("CLUSTER", "MYID"))
	pair := openPair(t, url)
	testkit.Eventually(t, "a counter follows its slot", func() bool { return pair.sharesCounter("foo") })

	sellThroughFailover(t, url, masters[0], replica)
	for _, master := range nodes[1:] {
		master.await("sk:pair:count:", "KEYS", "*")
	}
}

func TestSentinelsLeadTheShopToANewMaster(t *testing.T) {
	t.Parallel()
	const sentinelPassword = "hush-sentinel"
	master := startNode(t)
	replica := startNode(t, "--replicaof", master.host, master.port)
	replica.await("master_link_status:up", "INFO", "replication")
	server, err := localserver.StartSentinel("requirepass "+sentinelPassword,
		"sentinel monitor shop "+master.host+" "+master.port+" 1", "sentinel auth-pass shop "+nodePassword,
		"sentinel down-after-milliseconds shop 2000", "sentinel failover-timeout shop 3000")
	testkit.Must(t, err)
	sentinel := adoptNode(t, server, sentinelPassword)
	sentinel.await(replica.Addr, "SENTINEL", "REPLICAS", "shop")
	gone := startNode(t)
	gone.Kill()
	url := "redis+sentinel://:" + nodePassword + "@" + gone.Addr + "/2?master_name=shop&addr=" + sentinel.Addr + "&sentinel_password=" + sentinelPassword

	for _, mistake := range []struct{ right, wrong, cause string }{
		{nodePassword, "hush-wrong", "WRONGPASS"},
		{sentinelPassword, "hush-wrong", "WRONGPASS"},
		{"=shop", "=other", "know no master"},
		{"master_name=shop&", "", "must look like"},
		{"sentinel_password", "password", "must look like"},
	} {
		wantRefusedAddress(t, "SECKILL_REDIS_URL", strings.Replace(url, mistake.right, mistake.wrong, 1), mistake.cause)
	}

	sellThroughFailover(t, url, master, replica)
	replica.await("db2:keys=", "INFO", "keyspace")
}

func TestAClusterNeverCountsTwiceForALostReply(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, listener.Close()) })
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	node := startClusterNode(t, "--cluster-announce-ip", host, "--cluster-announce-port", port)
	node.do("CLUSTER", "ADDSLOTSRANGE", 0, clusterSlots-1)
	node.await("cluster_state:ok", "CLUSTER", "INFO")
	var lost atomic.Int64
	go loseCounts(listener, node.Addr, &lost)
	store := openStore(t, "redis+cluster://:"+nodePassword+"@"+listener.Addr().String(), func(kv.WakeUp) {})

	calls := 0
	testkit.Eventually(t, "a reply is lost", func() bool {
		calls++
		store.Count(kv.Meter{Name: "a", Window: time.Hour}, fmt.Sprint(calls))
		return lost.Load() > 0
	})

	for _, key := range node.client.Keys(t.Context(), "*").Val() {
		testkit.Equal(t, key, node.do("GET", key), "1")
	}
	node.await("count:{a}", "KEYS", "*")
}

// loseCounts relays connections, and ends each in place of passing on a tally.
func loseCounts(listener net.Listener, target string, lost *atomic.Int64) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer client.Close()
			server, err := net.Dial("tcp", target)
			if err != nil {
				return
			}
			defer server.Close()
			go func() { _, _ = io.Copy(server, client) }()
			for reply := make([]byte, 4096); ; {
				n, err := server.Read(reply)
				if bytes.HasPrefix(reply[:n], []byte("*2\r\n:")) {
					lost.Add(1)
					return
				}
				if _, gone := client.Write(reply[:n]); err != nil || gone != nil {
					return
				}
			}
		}()
	}
}
