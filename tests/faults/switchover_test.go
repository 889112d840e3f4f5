package faults

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"seckill/domain"
	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

const (
	// reader is the instance that writes nothing until it has followed the switchover.
	// So no refused write can tell it that its server is read-only.
	reader = instances - 1
	// crowdSize outlasts a switchover, at the pace of keepBuying.
	crowdSize = 500
	// ordersBefore is how far the sale has come when the switchover begins.
	ordersBefore = 10
	// readsAtOnce makes an instance open several connections for reading.
	readsAtOnce = 20
)

func TestTheShopFollowsASwitchover(t *testing.T) {
	t.Parallel()
	logged := localserver.MySQLOptions{BinaryLog: true}
	primary, replica := testkit.StartMySQL(t, logged), testkit.StartMySQL(t, logged)
	testkit.Must(t, replica.Follow(primary))
	address := newAddress(t, primary.Addr)
	s := newSwitchover(t, testkit.Wiring{
		Binary: testkit.Binary(t), MySQL: primary, NoJobs: []int{reader},
		Proxy: func(int, string) string { return address.Addr().String() },
	})
	stopCrowd := s.startCrowd()
	defer stopCrowd()
	s.awaitReadiness(time.Now(), http.StatusOK, "before the switchover")

	testkit.Must(t, primary.Demote())
	s.awaitReadiness(time.Now().Add(resumeWithin), http.StatusServiceUnavailable, "on the read-only server")
	refused := s.newShopper()
	s.buy(refused, 0).Want(http.StatusServiceUnavailable)
	testkit.Must(t, replica.Promote(primary))
	s.awaitReadiness(time.Now(), http.StatusServiceUnavailable, "just before the address moves")
	address.moveTo(replica.Addr)
	deadline := time.Now().Add(resumeWithin)

	// The reads come first, before a write or a probe could help the reader along.
	order := s.awaitSale(deadline, refused, 0).Order()
	for i := range instances {
		s.await(deadline, fmt.Sprint("instance ", i, " reads a new order"), http.StatusOK, func() *testkit.Answer {
			return s.record(refused.On(i).Get(order.Path()))
		})
	}
	for i := 1; i < instances; i++ {
		s.awaitSale(deadline, s.newShopper(), i)
	}
	s.awaitReadiness(deadline, http.StatusOK, "after the switchover")
	// The test's own connection still leads to the old server, where the shop's account has its database's name.
	var left int
	if !holdsBy(deadline, func() bool {
		left = s.Number("SELECT COUNT(*) FROM information_schema.processlist WHERE user = DATABASE()")
		return left == 0
	}) {
		t.Errorf("the shop did not leave the old server in time: %d connections remain", left)
	}
	if late := time.Since(deadline); late > 0 && !t.Failed() {
		t.Errorf("the shop followed the switchover %s too late", late)
	}
	stopCrowd()
	s.MoveTo(replica)
	s.checkAnswers()
}

// switchover is one sale on a shop whose database is about to move.
type switchover struct {
	*testkit.Shop
	t    *testing.T
	sale testkit.Sale

	clients []*testkit.Client
	used    atomic.Int64

	mu      sync.Mutex
	answers testkit.Answers
}

func newSwitchover(t *testing.T, wiring testkit.Wiring) *switchover {
	s := &switchover{Shop: testkit.Proxied(t, wiring, testkit.Instances(instances), probeLimits()), t: t}
	s.clients = s.Shoppers(crowdSize + instances)
	s.sale = s.NewSale(testkit.Plan{Stock: []int{len(s.clients)}, Rules: testkit.JSON{"hold_seconds": 3600}})
	return s
}

func (s *switchover) newShopper() *testkit.Client { return s.clients[s.used.Add(1)-1] }

// startCrowd has every instance but the reader sell, and all of them read. It
// returns in mid-sale.
func (s *switchover) startCrowd() (stop func()) {
	ctx, cancel := context.WithCancel(s.t.Context())
	var buying sync.WaitGroup
	for i := range reader {
		buying.Go(func() { s.keepBuying(ctx, i) })
	}
	testkit.Eventually(s.t, "the sale is under way", func() bool { return s.Number("SELECT COUNT(*) FROM orders") >= ordersBefore })
	testkit.Crowd(instances*readsAtOnce, func(i int) *testkit.Answer { return s.record(s.Admin.On(i).Get("/admin/orders")) })
	return func() {
		cancel()
		buying.Wait()
	}
}

// keepBuying sends one shopper after another to an instance. Each retries under one key.
func (s *switchover) keepBuying(ctx context.Context, instance int) {
	for range crowdSize / reader {
		shopper := s.newShopper()
		for final := false; !final; {
			final = isFinal(s.buy(shopper, instance))
			if !pause(ctx, probeEvery) {
				return
			}
		}
	}
}

func (s *switchover) buy(shopper *testkit.Client, instance int) *testkit.Answer {
	return s.record(shopper.On(instance).WithKey("key").Within(requestTimeout).Buy(s.sale, nil))
}

func (s *switchover) record(answer *testkit.Answer) *testkit.Answer {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers = append(s.answers, answer)
	return answer
}

func (s *switchover) awaitSale(deadline time.Time, shopper *testkit.Client, instance int) *testkit.Answer {
	s.t.Helper()
	return s.await(deadline, fmt.Sprint("instance ", instance, " sells"), http.StatusCreated, func() *testkit.Answer { return s.buy(shopper, instance) })
}

func (s *switchover) awaitReadiness(deadline time.Time, status int, when string) {
	s.t.Helper()
	for i := range instances {
		s.await(deadline, fmt.Sprintf("/readyz of instance %d is %d %s", i, status, when), status, func() *testkit.Answer {
			return s.record(s.Guest.On(i).Page("/readyz"))
		})
	}
}

// await repeats a request until its answer has a status, and returns the last answer.
func (s *switchover) await(deadline time.Time, what string, status int, send func() *testkit.Answer) (answer *testkit.Answer) {
	s.t.Helper()
	if !holdsBy(deadline, func() bool {
		answer = send()
		return answer.Status == status
	}) {
		s.t.Errorf("it did not hold in time that %s: %s", what, answer)
	}
	return answer
}

// checkAnswers expects no 500, and every 201 on the new primary.
func (s *switchover) checkAnswers() {
	if i := slices.IndexFunc(s.answers, isBug); i >= 0 {
		s.t.Errorf("the switchover was taken for a bug: %s", s.answers[i])
	}
	for _, order := range s.answers.Orders() {
		if s.Number("SELECT COUNT(*) FROM orders WHERE id = ? AND user_id = ?", int64(domain.ParseOrderID(order.ID)), order.UserID) != 1 {
			s.t.Errorf("%s: %s is not on the new primary", wrongOrder, order.ID)
		}
	}
}

// holdsBy polls a condition until it holds or a deadline has passed. It looks at least once.
func holdsBy(deadline time.Time, holds func() bool) bool {
	for !holds() {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(probeEvery)
	}
	return true
}

func TestAFailoverThatLosesAnOrderPutsTheShopOnHold(t *testing.T) {
	t.Parallel()
	logged := localserver.MySQLOptions{BinaryLog: true}
	primary, replica := testkit.StartMySQL(t, logged), testkit.StartMySQL(t, logged)
	testkit.Must(t, replica.Follow(primary))
	address := newAddress(t, primary.Addr)
	s := newSwitchover(t, testkit.Wiring{Binary: testkit.Binary(t), MySQL: primary, Proxy: func(int, string) string { return address.Addr().String() }})
	s.buy(s.newShopper(), 0).Want(http.StatusCreated)
	testkit.Must(t, replica.Promote(primary))
	lost := s.buy(s.newShopper(), 0).Order()

	primary.Kill()
	address.moveTo(replica.Addr)
	s.MoveTo(replica)
	testkit.Eventually(t, "the shop is on hold", func() bool { return s.Number("SELECT held_since FROM shop") != 0 })
	s.Run("reopen")
	order := s.awaitSale(time.Now().Add(3*resumeWithin), s.Shopper(), 1).Order()
	if order.ID == lost.ID {
		t.Errorf("the id %s was given twice", lost.ID)
	}
}
