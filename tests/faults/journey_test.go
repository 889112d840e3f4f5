package faults

import (
	"context"
	"time"

	"seckill/domain"
	"seckill/internal/testkit"
)

// lookEvery keeps a shopper who watches an order within the rate limit.
const lookEvery = 250 * time.Millisecond

// step is one thing that happens to an order. To add one, describe it here and
// put it in steps and in a journey. The trap and the checks then cover it.
type step struct {
	name string
	// event is what the step adds to the order's timeline.
	event string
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
}

// journey is the steps that a shopper means to take. The first is the purchase.
type journey []*step

var (
	holding  = journey{purchase}
	paying   = journey{purchase, checkout, transfer, receipt}
	journeys = []journey{paying, {purchase, cancellation}, {purchase, expiry}}

	steps = []*step{purchase, checkout, transfer, receipt, cancellation, expiry}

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
	name: "the start of a payment", event: "payment.started", status: "held", unsaved: unsavedOrUnknown,
	take: retrying(func(s *shopper) *testkit.Answer { return s.via(s.client).Pay(s.order(), "bank_transfer") }),
	isStored: func(_ *shopper, told *testkit.Answer, stored testkit.Order) bool {
		payment := testkit.Read[testkit.Payment](told)
		return len(stored.Payments) == 1 && stored.Payments[0].ID == payment.ID && stored.Payments[0].Reference == payment.Reference
	},
}

var receipt = &step{
	name: "an order marked paid", event: "order.paid", status: "paid", unsaved: unsavedOrUnknown,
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

var expiry = &step{name: "an expiry", event: "order.expired", status: "expired", take: lapse, isStored: hasToldStatus}

func retrying(send request) func(context.Context, *shopper) {
	return func(ctx context.Context, s *shopper) { s.retry(ctx, send) }
}

func hasToldStatus(_ *shopper, told *testkit.Answer, stored testkit.Order) bool {
	return told.Order().Status == stored.Status
}

func (s *shopper) buy() *testkit.Answer {
	return s.via(s.client).WithKey(s.key).Buy(s.sale, testkit.JSON{"variant_id": s.sale.Items[s.item].VariantID})
}

// lapse makes the shopper's hold fall due, and watches the order until it is no
// longer held. The sale's own holds are long, so that no fault can end another one.
func lapse(ctx context.Context, s *shopper) {
	order := s.order()
	fallDue := func() error {
		_, err := s.shop.DB.ExecContext(ctx, "UPDATE orders SET expires_at = ? WHERE id = ? AND user_id = ?",
			time.Now().UnixMilli(), int64(domain.ParseOrderID(order.ID)), order.UserID)
		return err
	}
	// The fault may meet this statement too.
	for fallDue() != nil {
		if !pause(ctx, probeEvery) {
			return
		}
	}
	for pause(ctx, lookEvery) {
		s.retry(ctx, func(s *shopper) *testkit.Answer { return s.via(s.client).Get(order.Path()) })
		if !isSuccess(s.last()) || s.last().Order().Status != "held" {
			return
		}
	}
}
