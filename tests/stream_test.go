package tests

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

// stream is an open stream whose failures end the test.
type stream struct {
	*testkit.Stream
	t *testing.T
}

func watch(t *testing.T, dial testkit.Dialer, c *testkit.Client, sale testkit.Sale, after int) stream {
	t.Helper()
	opened, err := dial(c, sale, after)
	testkit.Must(t, err)
	return stream{opened, t}
}

// event returns the next message that has an id.
func (s stream) event() string {
	s.t.Helper()
	for {
		message, err := s.Next()
		testkit.Must(s.t, err)
		if message.ID != 0 {
			return fmt.Sprint(message.ID, " ", message.Event)
		}
	}
}

// awaitStock reads on to a stock message that fits, and fails on any event.
func (s stream) awaitStock(state string, units int) {
	s.t.Helper()
	for {
		message, err := s.Next()
		testkit.Must(s.t, err)
		testkit.Equal(s.t, "the id of "+message.Event, message.ID, 0)
		var sale testkit.Sale
		if json.Unmarshal(message.Data, &sale) == nil && message.Event == "stock" && sale.State == state && sale.Items[0].Stock == units {
			return
		}
	}
}

func (s stream) awaitEnd() {
	s.t.Helper()
	for {
		if _, err := s.Next(); errors.Is(err, context.DeadlineExceeded) {
			s.t.Fatal("the stream stayed open")
		} else if err != nil {
			return
		}
	}
}

func transports() []testkit.Dialer { return []testkit.Dialer{testkit.DialEvents, testkit.DialSocket} }

//test:race
func TestStreamsGiveEveryoneTheStockAndEachShopperTheirOwnEvents(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		for _, dial := range transports() {
			sale, shoppers := shop.NewSale(Plan{Stock: []int{2}}), shop.Shoppers(3)
			guest, first, onlooker := watch(t, dial, shop.Guest.On(1), sale, 0), watch(t, dial, shoppers[0].On(1), sale, 0), watch(t, dial, shoppers[2], sale, 0)
			guest.awaitStock("open", 2)

			order := shoppers[0].Buy(sale, nil).Order()
			shoppers[1].Buy(sale, nil).Want(http.StatusCreated)
			guest.awaitStock("sold_out", 0)
			shoppers[0].Cancel(order).Want(http.StatusOK)
			testkit.Equal(t, "events", []string{first.event(), first.event()}, []string{"2 order.held", "4 order.cancelled"})
			testkit.Equal(t, "after resuming", watch(t, dial, shoppers[0], sale, 2).event(), "4 order.cancelled")
			testkit.Equal(t, "from the start", watch(t, dial, shoppers[1], sale, 0).event(), "3 order.held")
			testkit.Equal(t, "from a cursor that never was", strings.Fields(watch(t, dial, shoppers[1], sale, 99).event())[1], "reload")

			shop.Admin.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK)
			onlooker.awaitStock("paused", 1)
			testkit.Equal(t, "the small answer", shop.Guest.Get(sale.Path()+"/stock").Sale().State, "paused")
			shop.Admin.Delete(sale.AdminPath()).Want(http.StatusNoContent)
			guest.awaitEnd()
			shop.Guest.Get(sale.Path() + "/events").Refused("not_found")
		}
	}, testkit.Instances(2))
}

func TestSigningOutClosesThatSessionsStreams(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, phone := shop.NewSale(Plan{}), shop.SignUp("shopper@example.com")
		laptop := shop.Guest.Holding(shop.Guest.SignIn("shopper@example.com", ""))
		events, socket := watch(t, testkit.DialEvents, phone.On(1), sale, 0), watch(t, testkit.DialSocket, phone, sale, 0)
		other := watch(t, testkit.DialEvents, laptop, sale, 0)

		phone.Delete("/sessions/current").Want(http.StatusNoContent)
		events.awaitEnd()
		socket.awaitEnd()
		phone.Get(sale.Path() + "/events").Refused("unauthenticated")
		laptop.Buy(sale, nil).Want(http.StatusCreated)
		testkit.Equal(t, "the other session's event", other.event(), "2 order.held")
	}, testkit.Instances(2))
}

func TestStreamsAreLimitedAndCounted(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_MAX_STREAMS", "9"), testkit.WithMetrics())
	sale, shopper := shop.NewSale(Plan{}), shop.Shopper()
	var open []stream
	for i := range 8 {
		open = append(open, watch(t, transports()[i%2], shopper, sale, 0))
	}
	shopper.Get(sale.Path() + "/events").Refused("rate_limited")
	open = append(open, watch(t, testkit.DialEvents, shop.Guest, sale, 0))
	shop.Guest.Get(sale.Path() + "/events").Refused("overloaded")
	shop.Guest.Get(sale.Path() + "/events?after=x").Invalid("after")
	wantText(t, shop.Metrics(0), "seckill_streams_open 9")

	for _, s := range open {
		s.Close()
	}
	testkit.Eventually(t, "all places are free", func() bool { return strings.Contains(shop.Metrics(0), "seckill_streams_open 0") })
	if _, err := testkit.DialSocket(shopper.With("Origin", "https://elsewhere.example"), sale, 0); err == nil {
		t.Error("another site's page got a socket")
	}
}

func TestAReaderThatStopsIsDroppedAndResumes(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithMetrics())
	sale, shopper := shop.NewSale(Plan{}), shop.Shopper()
	order := shopper.Buy(sale, nil).Order()
	conn, err := net.Dial("tcp", strings.TrimPrefix(shop.URL, "http://"))
	testkit.Must(t, err)
	defer conn.Close()
	testkit.Must(t, conn.(*net.TCPConn).SetReadBuffer(1))
	fmt.Fprintf(conn, "GET /api/v1%s/events HTTP/1.1\r\nHost: shop\r\nAuthorization: Bearer %s\r\n\r\n", sale.Path(), shopper.Token)

	last := 2
	testkit.Eventually(t, "the reader is dropped", func() bool {
		for range 50 {
			shop.Admin.Post(order.AdminPath()+"/hold-extensions", JSON{"seconds": 1}).Want(http.StatusOK)
			last++
		}
		return strings.Contains(shop.Metrics(0), "seckill_streams_dropped_total 1")
	})
	resumed := watch(t, testkit.DialEvents, shopper, sale, 2)
	for number := 3; number <= last; number++ {
		testkit.Equal(t, "event", resumed.event(), fmt.Sprint(number, " order.extended"))
	}
}
