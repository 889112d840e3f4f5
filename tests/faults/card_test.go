package faults

import (
	"context"
	"slices"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

// maxLateness is how long after its hold's end a shopper may try a page. The shop
// takes about as long to close it, so either may come first.
const maxLateness = 500 * time.Millisecond

var cardPage = &step{
	name: "the start of a card payment", event: "payment.started", detail: card, status: "held", unsaved: unsavedOrUnknown,
	take: func(ctx context.Context, s *shopper) {
		s.mayLoseReply(fakestripe.CreateSession)
		s.retry(ctx, func(s *shopper) *testkit.Answer { return s.via(s.client).Pay(s.order(), card) })
		if isSuccess(s.last()) {
			s.page = testkit.Read[testkit.Payment](s.last()).Reference
		}
	},
	isStored: func(_ *shopper, told *testkit.Answer, stored testkit.Order) bool {
		return len(stored.Payments) == 1 && stored.Payments[0].ID == testkit.Read[testkit.Payment](told).ID
	},
}

// cardPayment is the shop's part, once the provider has taken the money.
var cardPayment = &step{
	name: "an order paid by card", event: "order.paid", detail: card, status: "paid",
	take: watching(hasLeftItsHold),
	isStored: func(_ *shopper, told *testkit.Answer, stored testkit.Order) bool {
		return told.Order().Status == "paid" && len(stored.Payments) == 1 && stored.Payments[0].Applied
	},
}

var payInTime = fork(func(_ context.Context, s *shopper) journey {
	s.pay()
	return journey{cardPayment}
})

// payAtTheEnd ends the hold straight after the money is taken, as a rule before any notice of it.
var payAtTheEnd = fork(func(ctx context.Context, s *shopper) journey {
	s.pay()
	s.endHold(ctx)
	return journey{cardPayment}
})

// payAfterTheEnd races the closing of the page. If the page takes the money, the unit must still be there.
var payAfterTheEnd = fork(func(ctx context.Context, s *shopper) journey {
	s.mayLoseReply(expireSession)
	s.endHold(ctx)
	pause(ctx, time.Duration(s.dice.Int64N(int64(maxLateness))))
	if s.provider.Pay(s.page) {
		return journey{cardPayment}
	}
	return journey{expiry}
})

// payAndCancel races the news of the money. If the cancellation comes first, all the money must go back.
var payAndCancel = fork(func(ctx context.Context, s *shopper) journey {
	s.pay()
	s.mayLoseReply(fakestripe.CreateRefund)
	cancellation.take(ctx, s)
	if !isSuccess(s.last()) {
		// A retry is also refused if its first try worked, and the refund has begun.
		s.retry(ctx, (*shopper).look)
		if isSuccess(s.last()) && s.last().Order().Status == "paid" {
			return journey{cardPayment}
		}
	}
	return journey{lateCancellation, lateRefund, allSent}
})

var lateCancellation = &step{
	name: "a cancellation after paying", event: "order.cancelled", take: watching(hasLeftItsHold),
	isStored: func(_ *shopper, _ *testkit.Answer, stored testkit.Order) bool { return !keepsItsUnit(stored.Status) },
}

var lateRefund = &step{
	name: "a refund of late money", event: "refund.pending",
	take: watching(func(order testkit.Order) bool { return len(order.Refunds) > 0 }),
	isStored: func(_ *shopper, _ *testkit.Answer, stored testkit.Order) bool {
		return len(stored.Refunds) == 1 && stored.Refunds[0].Reason == "late_payment"
	},
}

var partRefund = &step{
	name: "a refund by staff", event: "refund.pending", detail: "staff", status: "paid", unsaved: unsavedOrUnknown,
	take: func(ctx context.Context, s *shopper) {
		s.part = 1 + s.dice.IntN(testkit.SalePrice/3) // Small enough that the shop could send it twice.
		s.refund(ctx, "part", testkit.JSON{"amount": s.part})
	},
	isStored: func(s *shopper, told *testkit.Answer, stored testkit.Order) bool {
		return hasToldRefunds(s, told, stored) && stored.Refunds[0].Amount == s.part
	},
}

var restRefund = &step{
	name: "a refund of all that is left", event: "refund.pending", status: "refund_due",
	take:     func(ctx context.Context, s *shopper) { s.refund(ctx, "rest", testkit.JSON{"restock": true}) },
	isStored: hasToldRefunds,
}

var partSent = &step{
	name: "a refund that the provider has sent", event: "refund.succeeded", status: "paid",
	take: watching(owesNothing), isStored: hasToldRefunds,
}

var allSent = &step{
	name: "the last refund that the provider has sent", event: "refund.succeeded", status: "refunded",
	take: watching(owesNothing),
	isStored: func(s *shopper, told *testkit.Answer, stored testkit.Order) bool {
		return hasToldRefunds(s, told, stored) && refunded(stored.Refunds) == stored.Total
	},
}

// pay notes it if the page refuses a shopper who still has their hold.
func (s *shopper) pay() { s.turnedAway = !s.provider.Pay(s.page) }

// refund is staff's request. Half the time they send it again, though it was answered.
func (s *shopper) refund(ctx context.Context, key string, body testkit.JSON) {
	s.mayLoseReply(fakestripe.CreateRefund)
	for range 1 + s.dice.IntN(2) {
		s.retry(ctx, func(s *shopper) *testkit.Answer {
			return s.via(s.shop.Admin).WithKey(s.key+"-"+key).Post(s.order().AdminPath()+"/refunds", body)
		})
		s.instance = s.dice.IntN(instances)
	}
}

// mayLoseReply has the provider, one time in four, do its next work on a route and break off the reply.
func (s *shopper) mayLoseReply(route string) {
	if s.dice.IntN(4) == 0 {
		s.provider.Spoil(route, fakestripe.LoseReply)
	}
}

func hasToldRefunds(_ *shopper, told *testkit.Answer, stored testkit.Order) bool {
	named := told.Order().Refunds
	return len(named) > 0 && len(named) <= len(stored.Refunds) &&
		slices.EqualFunc(named, stored.Refunds[:len(named)], func(a, b testkit.Refund) bool { return a.ID == b.ID && a.Amount == b.Amount })
}

func owesNothing(order testkit.Order) bool {
	return !slices.ContainsFunc(order.Refunds, func(refund testkit.Refund) bool { return refund.Status == "pending" })
}

func refunded(refunds []testkit.Refund) (sum int) {
	for _, refund := range refunds {
		sum += refund.Amount
	}
	return sum
}
