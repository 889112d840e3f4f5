package faults

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"seckill/domain"
	"seckill/internal/testkit"
)

const (
	buyerEmail = "buyer@example.com"
	// askEvery spaces the requests of a way that is answered at once, and without a yes.
	askEvery = 500 * time.Millisecond
	// leastTries lets each request meet a shop that has already given up on a COMMIT.
	leastTries = 2
	// firstEvent is the creation of a sale, which comes before any order.
	firstEvent = 1
)

// inquiry makes one purchase on instance 0, and tries every way of hearing that it was made.
type inquiry struct {
	*audience
	sale testkit.Sale
	// streams were opened before the purchase, on the instance of their index.
	streams []*testkit.Stream
	// order is known once the database shows it.
	order testkit.Order

	// answered waits until each request has had a yes, or has been tried leastTries times.
	// asking waits until all ways have ended.
	answered, asking sync.WaitGroup

	mu sync.Mutex
	// told holds every way, and whether it has said yes.
	told map[string]bool
	bugs []*testkit.Answer
}

// newInquiry opens a sale. The last instance gets no stream yet, so that it
// first looks at the sale for a stream that resumes.
func (a *audience) newInquiry(stock int) *inquiry {
	q := &inquiry{audience: a, sale: a.NewSale(testkit.Plan{Stock: []int{stock}}), told: map[string]bool{}}
	for i := range instances - 1 {
		stream, err := testkit.DialEvents(a.buyer.On(i), q.sale, firstEvent)
		testkit.Must(a.t, err)
		q.streams = append(q.streams, stream)
	}
	return q
}

// begin returns once the database shows the order. Each way is then tried until
// it says yes or the context ends.
func (q *inquiry) begin(ctx context.Context) {
	// This client waits longer than a page would, so that a late 201 is heard too.
	keyed, original := q.buyer.WithKey("key-"+q.sale.ID), make(chan *testkit.Answer, 1)
	go func() { original <- keyed.On(0).Buy(q.sale, nil) }()
	testkit.Eventually(q.t, "another connection sees the order", q.findOrder)

	q.ask(ctx, "the original request", sync.OnceValue(func() *testkit.Answer { return <-original }))
	for i := range instances {
		buyer, staff := q.buyer.On(i), q.Admin.On(i)
		for way, send := range map[string]func() *testkit.Answer{
			"a keyed replay":           func() *testkit.Answer { return keyed.On(i).Buy(q.sale, nil) },
			"an unkeyed retry":         func() *testkit.Answer { return buyer.Buy(q.sale, nil) },
			"the shopper's order list": func() *testkit.Answer { return buyer.Get("/orders") },
			"the shopper's order":      func() *testkit.Answer { return buyer.Get(q.order.Path()) },
			"the staff's order list":   func() *testkit.Answer { return staff.Get("/admin/orders") },
			"the staff's order":        func() *testkit.Answer { return staff.Get(q.order.AdminPath()) },
			"the timeline":             func() *testkit.Answer { return staff.Get(q.order.AdminPath() + "/events") },
			"the feed":                 func() *testkit.Answer { return staff.Get(q.sale.AdminPath() + "/events") },
			"the CSV export":           func() *testkit.Answer { return staff.Get("/admin/exports/orders?sale_id=" + q.sale.ID) },
		} {
			q.ask(ctx, fmt.Sprint(way, " on instance ", i), send)
		}
		q.try(ctx, fmt.Sprint("a resumed stream on instance ", i), func() bool {
			stream, err := testkit.DialEvents(buyer, q.sale, firstEvent)
			return err == nil && q.listen(ctx, stream)
		})
	}
	for i, stream := range q.streams {
		q.try(ctx, fmt.Sprint("an open stream on instance ", i), func() bool { return q.listen(ctx, stream) })
	}
	q.try(ctx, "mail", func() bool {
		return slices.ContainsFunc(q.mailbox.Find(buyerEmail, ""), func(mail testkit.Mail) bool { return strings.Contains(mail.Body, q.order.ID) })
	})
	q.try(ctx, "a webhook", func() bool {
		_, called := q.called.Load(q.order.ID)
		return called
	})
}

// findOrder looks for the sale's only order with SQL, behind the shop's back.
func (q *inquiry) findOrder() bool {
	id := q.Number("SELECT COALESCE(MAX(id), 0) FROM orders WHERE sale_id = ?", q.sale.ID)
	if id != 0 {
		q.order.ID = domain.OrderID(id).String()
	}
	return id != 0
}

// try follows one way in the background. It looks once more after the context
// has ended, because mail and webhooks may have come since the last look.
func (q *inquiry) try(ctx context.Context, way string, saysYes func() bool) {
	q.record(way, false)
	q.asking.Go(func() {
		yes := saysYes()
		for !yes && ctx.Err() == nil {
			pause(ctx, askEvery)
			yes = saysYes()
		}
		q.record(way, yes)
	})
}

// ask tries a way that is a request. Any answer that names the order is a yes,
// also the refusal already_ordered, and a download that breaks off.
func (q *inquiry) ask(ctx context.Context, way string, send func() *testkit.Answer) {
	q.answered.Add(1)
	tries, answered := 0, sync.OnceFunc(q.answered.Done)
	q.try(ctx, way, func() bool {
		answer := send()
		if isBug(answer) {
			q.mu.Lock()
			defer q.mu.Unlock()
			q.bugs = append(q.bugs, answer)
		}
		yes := answer.Problem.OrderID == q.order.ID || answer.Problem.Code == "" && q.isNamedIn(answer.Body)
		tries++
		if yes || tries == leastTries {
			answered()
		}
		return yes
	})
}

// listen reads a stream until it names the order or ends, and closes it.
func (q *inquiry) listen(ctx context.Context, stream *testkit.Stream) bool {
	defer stream.Close()
	defer context.AfterFunc(ctx, stream.Close)()
	for {
		message, err := stream.Next()
		if named := q.isNamedIn(message.Data); named || err != nil {
			return named
		}
	}
}

func (q *inquiry) isNamedIn(text []byte) bool { return bytes.Contains(text, []byte(q.order.ID)) }

func (q *inquiry) record(way string, yes bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.told[way] = yes
}

// ways lists those that have said yes, or those that have not.
func (q *inquiry) ways(saidYes bool) []string {
	q.mu.Lock()
	defer q.mu.Unlock()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(q.told)), func(way string) bool { return q.told[way] != saidYes })
}
