package faults

import (
	"context"
	"time"

	"seckill/domain"
	"seckill/internal/testkit"
)

// The ways to pay.
const (
	bank = "bank_transfer"
	card = "stripe"
)

// lookEvery keeps a shopper who watches an order within the rate limit.
const lookEvery = 250 * time.Millisecond

// settleWithin ends the wait for something that the shop does by itself. It outlasts any fault, and a lease after it.
const settleWithin = time.Minute

// step is one thing that happens to an order. The checks cover every step of a
// journey, and the trap covers those that are also in targets.
type step struct {
	name string
	// event is what the step adds to the order's timeline.
	event string
	// detail is a word of the event's detail, by which the trap tells it from other steps' events.
	detail string
	// repeats is whether a retry may add the event again.
	repeats bool
	// status is where the step leaves the order.
	status string
	// unsaved lists the answers that its request may get when its COMMIT is cut.
	unsaved []string
	// take returns when the shopper's last answer is final.
	take func(context.Context, *shopper)
	// isStored reports whether the order bears out the answer that confirmed the step.
	isStored func(s *shopper, told *testkit.Answer, stored testkit.Order) bool
	// choose is all that a fork has. It acts, and returns the steps that must follow from what came of that.
	choose func(context.Context, *shopper) journey
}

func fork(choose func(context.Context, *shopper) journey) *step { return &step{choose: choose} }

// journey is the steps that a shopper means to take. The first is the purchase.
type journey []*step

func byCard(then ...*step) journey { return append(journey{purchase, checkout, cardPage}, then...) }

var (
	holding    = journey{purchase}
	byTransfer = journey{purchase, checkout, transfer, receipt}
	// journeys are what each item's shoppers take in turn. Those of the scarce item all keep their unit.
	journeys = [][]journey{
		scarce: {byTransfer, byCard(payAtTheEnd), byCard(payInTime, partRefund, partSent)},
		plentiful: {
			byTransfer, {purchase, cancellation}, {purchase, expiry},
			byCard(payInTime, partRefund, partSent, restRefund, allSent), byCard(payAndCancel), byCard(payAfterTheEnd),
			byCard(expiry), byCard(payAtTheEnd, restRefund, allSent), byCard(cancellation),
		},
	}

	// targets are the steps besides the purchase whose transactions the trap catches. Their order
	// decides which fault each meets in a seed.
	targets = []*step{cardPayment, partRefund, partSent, cardPage, transfer, checkout, cancellation, receipt, expiry, turn}

	// The shop has to find out what became of a purchase. Of other steps it may say that it cannot tell.
	unsavedOrUnknown = []string{"unavailable", "outcome_unknown"}
)

var purchase = &step{
	name: "a purchase", event: "order.held", status: "held", unsaved: []string{"unavailable"},
	take: retrying((*shopper).buy),
	isStored: func(s *shopper, _ *testkit.Answer, stored testkit.Order) bool {
		return stored.VariantID == s.sale.Items[s.item].VariantID && stored.Quantity == 1
	},
}

var checkout = &step{
	name: "a checkout", event: "order.addressed", repeats: true, status: "held", unsaved: unsavedOrUnknown,
	take: retrying(func(s *shopper) *testkit.Answer {
		return s.via(s.client).Checkout(s.order(), testkit.JSON{"name": s.key})
	}),
	isStored: func(s *shopper, told *testkit.Answer, stored testkit.Order) bool {
		address := told.Order().Address
		return address != nil && stored.Address != nil && *address == *stored.Address && address.Name == s.key
	},
}

var transfer = &step{
	name: "the start of a transfer", event: "payment.started", detail: bank, status: "held", unsaved: unsavedOrUnknown,
	take: retrying(func(s *shopper) *testkit.Answer { return s.via(s.client).Pay(s.order(), bank) }),
	isStored: func(_ *shopper, told *testkit.Answer, stored testkit.Order) bool {
		payment := testkit.Read[testkit.Payment](told)
		return len(stored.Payments) == 1 && stored.Payments[0].ID == payment.ID && stored.Payments[0].Reference == payment.Reference
	},
}

var receipt = &step{
	name: "an order marked paid", event: "order.paid", detail: bank, status: "paid", unsaved: unsavedOrUnknown,
	take: retrying(func(s *shopper) *testkit.Answer {
		return s.via(s.shop.Admin).Post(s.order().AdminPath()+"/mark-paid", nil)
	}),
	isStored: func(s *shopper, told *testkit.Answer, stored testkit.Order) bool {
		paidOnce := len(stored.Payments) == 1 && stored.Payments[0].Applied && stored.Payments[0].Amount == stored.Total
		return hasToldStatus(s, told, stored) && paidOnce && len(stored.Refunds) == 0
	},
}

var cancellation = &step{
	name: "a cancellation", event: "order.cancelled", status: "cancelled", unsaved: unsavedOrUnknown,
	take:     retrying(func(s *shopper) *testkit.Answer { return s.via(s.client).Cancel(s.order()) }),
	isStored: hasToldStatus,
}

var expiry = &step{
	name: "an expiry", event: "order.expired", status: "expired",
	take: func(ctx context.Context, s *shopper) {
		s.endHold(ctx)
		watching(hasLeftItsHold)(ctx, s)
	},
	isStored: hasToldStatus,
}

func retrying(send request) func(context.Context, *shopper) {
	return func(ctx context.Context, s *shopper) { s.retry(ctx, send) }
}

func hasToldStatus(_ *shopper, told *testkit.Answer, stored testkit.Order) bool {
	return told.Order().Status == stored.Status
}

func (s *shopper) buy() *testkit.Answer {
	return s.via(s.client).WithKey(s.key).Buy(s.sale, testkit.JSON{"variant_id": s.sale.Items[s.item].VariantID})
}

func (s *shopper) look() *testkit.Answer { return s.via(s.client).Get(s.order().Path()) }

// watching looks at the shopper's order until it is as wanted, or the shop has had its time.
// The looks grow rarer, so that they do not slow a busy machine further.
func watching(isDone func(testkit.Order) bool) func(context.Context, *shopper) {
	return func(ctx context.Context, s *shopper) {
		for began := time.Now(); time.Since(began) < settleWithin && pause(ctx, lookEvery+time.Since(began)/2); {
			s.retry(ctx, (*shopper).look)
			if !isSuccess(s.last()) || isDone(s.last().Order()) {
				return
			}
		}
	}
}

func hasLeftItsHold(order testkit.Order) bool { return order.Status != "held" }

// endHold makes the shopper's hold fall due. The sale's own holds are long, so
// that no fault can end another one.
func (s *shopper) endHold(ctx context.Context) {
	order := s.order()
	fallDue := func() error {
		_, err := s.shop.DB.ExecContext(ctx, "UPDATE orders SET expires_at = LEAST(expires_at, ?) WHERE id = ? AND user_id = ?",
			time.Now().UnixMilli(), int64(domain.ParseOrderID(order.ID)), order.UserID)
		return err
	}
	// The fault may meet this statement too.
	for fallDue() != nil {
		if !pause(ctx, probeEvery) {
			return
		}
	}
}
