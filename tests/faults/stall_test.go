package faults

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

// healthyWithin is far more than any way takes to tell of an order on a sound disk.
const healthyWithin = 30 * time.Second

// Without a binary log, InnoDB shows a commit to other connections before it has
// flushed it. So an order that can be read may still be lost.
func TestNobodyHearsOfAnOrderThatAStalledDiskLoses(t *testing.T) {
	t.Parallel()
	for _, breach := range loseOrders(t, testkit.Binary(t)) {
		t.Error(breach)
	}
}

func TestABuildWithoutTheBarrierIsCaught(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "mariadbd", "mysqld")
	if len(loseOrders(t, flawedBinary(t), lacksBarrier.Option())) == 0 {
		t.Error("the harness found no breach")
	}
}

// loseOrders makes purchases on a stalled disk, crashes MySQL, and returns a breach
// for each way in which a build told of them. It ends the test if the fault fails to work.
func loseOrders(t *testing.T, binary localserver.Binary, opts ...testkit.Option) (breaches []string) {
	a := newAudience(t, binary, opts...)
	a.proveEveryWay()
	// A retry takes another path through the shop once its item has sold out.
	inquiries := map[string]*inquiry{"the last unit": a.newInquiry(1), "one unit of many": a.newInquiry(10)}
	newcomer := a.Shopper()

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	a.disk.stall()
	for _, q := range inquiries {
		q.begin(ctx)
	}
	for _, q := range inquiries {
		q.answered.Wait()
	}
	a.MySQL.Kill()
	// A retry that outlived the restart would rightly place the order again.
	stop()
	for _, q := range inquiries {
		q.asking.Wait()
	}
	a.disk.mend()
	testkit.Must(t, a.MySQL.Restart())

	for what, q := range inquiries {
		if q.findOrder() {
			t.Fatalf("the order for %s outlived the crash, so the disk was not stalled", what)
		}
		for _, way := range q.ways(true) {
			breaches = append(breaches, fmt.Sprintf("%s told of the lost order for %s", way, what))
		}
		if len(q.bugs) > 0 {
			breaches = append(breaches, fmt.Sprint("the stall was taken for a bug: ", q.bugs[0]))
		}
		if a.feedRemembers(q.sale, newcomer) {
			breaches = append(breaches, "after the crash, the feed still tells of the lost order for "+what)
		}
	}
	return breaches
}

// audience is a shop with one real account, a mail server and a merchant's webhook.
type audience struct {
	*rig
	buyer   *testkit.Client
	buyerID string
	mailbox *testkit.Mailbox
	// called holds the ids of the orders that the webhook has been called about.
	called sync.Map
}

func newAudience(t *testing.T, binary localserver.Binary, opts ...testkit.Option) *audience {
	a := &audience{mailbox: testkit.NewMailbox(t)}
	merchant := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, call *http.Request) {
		var payload struct{ Data testkit.Event }
		if json.NewDecoder(call.Body).Decode(&payload) == nil {
			a.called.Store(payload.Data.OrderID, true)
		}
	}))
	t.Cleanup(merchant.Close)
	a.rig = newRig(t, binary, append(opts, a.mailbox.Option(), testkit.Setting("SECKILL_WEBHOOKS_ALLOW_PRIVATE", "true"))...)
	a.Admin.Post("/admin/webhooks", testkit.JSON{"url": merchant.URL}).Want(http.StatusCreated)
	a.buyer = a.SignUp(buyerEmail)
	a.buyerID = a.buyer.Account().ID
	return a
}

// proveEveryWay requires a yes from each way while the disk is sound. Otherwise
// a way's silence about a lost order would prove nothing.
func (a *audience) proveEveryWay() {
	ctx, cancel := context.WithTimeout(a.t.Context(), healthyWithin)
	defer cancel()
	q := a.newInquiry(1)
	q.begin(ctx)
	q.asking.Wait()
	if silent := q.ways(false); len(silent) > 0 {
		a.t.Fatalf("on a sound disk, these did not tell of an order: %q", silent)
	}
}

// feedRemembers sells to a newcomer, whose order takes the lost event's number.
// It reports whether the feed still gives that event to the buyer, as a copy in Redis might.
func (a *audience) feedRemembers(sale testkit.Sale, newcomer *testkit.Client) bool {
	testkit.Eventually(a.t, "the lost unit is sold again", func() bool {
		return newcomer.WithKey("key-"+sale.ID).Buy(sale, nil).Outcome() == testkit.Created
	})
	feed := a.Admin.Get(sale.AdminPath() + "/events").Want(http.StatusOK)
	return bytes.Contains(feed.Body, []byte(`"user_id":"`+a.buyerID+`"`))
}
