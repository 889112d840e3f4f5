package tests

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

// stripeShop is a shop with a fake Stripe account of its own.
type stripeShop struct {
	*testkit.Shop
	t      *testing.T
	stripe *fakestripe.Server
}

// bill is an order that has reached Stripe's page.
type bill struct {
	testkit.Order
	session string
}

func stripeSettings(url string) []testkit.Option {
	return []testkit.Option{
		testkit.Setting("SECKILL_STRIPE_API_URL", url),
		testkit.Setting("SECKILL_STRIPE_SECRET_KEY", fakestripe.SecretKey),
		testkit.Setting("SECKILL_STRIPE_WEBHOOK_SECRET", fakestripe.WebhookSecret),
		testkit.Setting("SECKILL_STRIPE_RATE", "1000"),
		testkit.MailToFiles(),
		limits("POST /sales/{id}/orders=10000/1m,POST /orders/{id}/payments=10000/1m"),
	}
}

func startStripeShop(t *testing.T, start starter, opts ...testkit.Option) stripeShop {
	t.Helper()
	fake := fakestripe.Start(t)
	fake.AllowRate(2000)
	return stripeShop{start(t, slices.Concat(stripeSettings(fake.URL), opts)...), t, fake}
}

// eachWithStripe runs a scenario on the embedded shop, and on two processes on MySQL.
func eachWithStripe(t *testing.T, scenario func(*testing.T, stripeShop), opts ...testkit.Option) {
	t.Helper()
	eachStarter(t, func(t *testing.T, start starter) { scenario(t, startStripeShop(t, start, opts...)) })
}

// pressPay presses Pay until Stripe's page opens.
func (s stripeShop) pressPay(shopper *testkit.Client, order testkit.Order) bill {
	s.t.Helper()
	var answer *testkit.Answer
	testkit.Eventually(s.t, "the payment starts", func() bool {
		answer = shopper.Pay(order, "stripe")
		return answer.Status != http.StatusServiceUnavailable
	})
	return bill{order, testkit.Read[testkit.Payment](answer).Reference}
}

func (s stripeShop) openBill(shopper *testkit.Client, sale testkit.Sale) bill {
	s.t.Helper()
	return s.pressPay(shopper, addressedOrder(shopper, sale))
}

// paidBill buys and pays for a unit of a new sale.
func (s stripeShop) paidBill() bill {
	s.t.Helper()
	b := s.openBill(s.Shopper(), s.NewSale(Plan{}))
	s.pay(b)
	s.settle(b, "paid")
	return b
}

func (s stripeShop) pay(b bill) {
	s.t.Helper()
	if !s.stripe.Pay(b.session) {
		s.t.Fatalf("the session of order %s is no longer open", b.ID)
	}
}

// atStripe returns a bill's session as Stripe has it.
func (s stripeShop) atStripe(b bill) *fakestripe.Session {
	sessions := s.stripe.Sessions(b.ID)
	return &sessions[slices.IndexFunc(sessions, func(session fakestripe.Session) bool { return session.ID == b.session })]
}

func (s stripeShop) postEvent(instance int, body []byte, signature string) *testkit.Answer {
	return s.Guest.On(instance).With("Stripe-Signature", signature).Post("/providers/stripe/events", body)
}

func (s stripeShop) notify(instance int, event fakestripe.Event) *testkit.Answer {
	return s.postEvent(instance, event.Body(), fakestripe.Signature(event.Body(), fakestripe.WebhookSecret, time.Now()))
}

func (s stripeShop) deliver(events ...fakestripe.Event) {
	s.t.Helper()
	for i, event := range events {
		s.notify(i, event).Want(http.StatusNoContent)
	}
}

// settle delivers the waiting webhooks, and waits until the order has the status
// and the refunds, as refundSummary gives them.
func (s stripeShop) settle(b bill, status string, refunds ...string) testkit.Order {
	s.t.Helper()
	s.deliver(s.stripe.TakeEvents()...)
	var order testkit.Order
	defer func() {
		if s.t.Failed() {
			s.t.Logf("the order was last %s with the refunds %q; want %s with %q", order.Status, refundSummary(order), status, refunds)
		}
	}()
	testkit.Eventually(s.t, "order "+b.ID+" settles", func() bool {
		order = s.Order(b.Order)
		return order.Status == status && slices.Equal(refundSummary(order), refunds)
	})
	return order
}

// checkAt moves the next routine check of every payment.
func (s stripeShop) checkAt(at time.Time) {
	s.t.Helper()
	s.Exec("UPDATE checks SET next_attempt_at = ?", at.UnixMilli())
}

// stopAsking leaves the shop with webhooks alone to go by.
func (s stripeShop) stopAsking() { s.checkAt(time.Now().Add(time.Hour)) }

// awaitChecks waits until the shop has acted on every webhook that it has had.
func (s stripeShop) awaitChecks() {
	s.t.Helper()
	testkit.Eventually(s.t, "no check is due", func() bool {
		return s.Number("SELECT COUNT(*) FROM checks WHERE status = 'pending' AND next_attempt_at <= ?", time.Now().UnixMilli()) == 0
	})
}

// standing is what the tests of holds and disputes read of an order.
type standing struct {
	Status     string
	Confirming bool
	Disputes   []struct {
		Reference, Status string
		Amount            int
	}
}

func (s stripeShop) standing(b bill) standing {
	return testkit.Read[standing](s.Admin.Get(b.AdminPath()))
}

// outwait ends the holds' wait for Stripe, as its 10 minutes would, once it has begun.
func (s stripeShop) outwait(bills ...bill) {
	s.t.Helper()
	for _, b := range bills {
		testkit.Eventually(s.t, "order "+b.ID+" waits for Stripe", func() bool { return s.countEvents(b, "order.confirming") > 0 })
	}
	s.Exec("UPDATE orders SET confirm_by = 1 WHERE status = 'held' AND confirm_by > 0")
	for _, b := range bills {
		s.AwaitStatus(b.Order, "expired")
	}
}

func (s stripeShop) countEvents(b bill, kind string) int {
	return len(slices.DeleteFunc(s.Timeline(b.Order), func(other string) bool { return other != kind }))
}

func (s stripeShop) crash() {
	for _, instance := range s.Instances {
		instance.Kill()
	}
}

func (s stripeShop) restart() {
	s.t.Helper()
	for _, instance := range s.Instances {
		testkit.Must(s.t, instance.Restart())
	}
}
