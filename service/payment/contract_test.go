package payment_test

import (
	"log/slog"
	"net/http"
	"testing"
	"time"

	"seckill/domain"
	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
	"seckill/repository/kv"
	"seckill/service/payment"
	"seckill/service/payment/stripe"
)

const price = 1999

// subject is a provider, with a test's view of its far side. A provider without one leaves the rest nil.
type subject struct {
	payment.Provider
	// pay acts as the shopper on the provider's page, and reports whether the page let them.
	pay func(session string) bool
	// books counts the sessions, and the money that is kept.
	books func() (sessions, kept int)
	// notice returns a true webhook about the last payment.
	notice func() (http.Header, []byte)
}

// subjects has every provider. A new one joins the contract here.
var subjects = map[string]func(*testing.T) subject{
	"bank": func(*testing.T) subject {
		return subject{Provider: payment.Bank{Instructions: "Pay to us.", Hold: time.Hour}}
	},
	"external": func(t *testing.T) subject {
		external, err := payment.NewExternal("https://shop.example", "https://merchant.example/checkout", []byte("a vault key"))
		testkit.Must(t, err)
		return subject{Provider: external}
	},
	"pretend": func(*testing.T) subject { return subject{Provider: payment.Pretend{}} },
	"stripe":  stripeSubject,
}

func stripeSubject(t *testing.T) subject {
	fake := fakestripe.Start(t)
	memory, err := kv.Open(t.Context(), "", "shop", slog.New(slog.DiscardHandler))
	testkit.Must(t, err)
	return subject{
		Provider: stripe.New(stripe.Config{
			SecretKey: fakestripe.SecretKey, WebhookSecret: fakestripe.WebhookSecret, APIURL: fake.URL, Methods: []string{"card"},
			Rate: 20, Turns: kv.NewTurns(memory), Currency: "USD", ShopName: func() string { return "Shop" },
		}),
		pay: fake.Pay,
		books: func() (sessions, kept int) {
			for _, session := range fake.Books() {
				sessions, kept = sessions+1, kept+session.Kept()
			}
			return sessions, kept
		},
		notice: func() (http.Header, []byte) {
			body := fake.TakeEvents()[0].Body()
			return http.Header{"Stripe-Signature": {fakestripe.Signature(body, fakestripe.WebhookSecret, time.Now())}}, body
		},
	}
}

// trial is one started attempt at a subject.
type trial struct {
	subject
	t       *testing.T
	attempt payment.Attempt
	session payment.Session
}

func eachProvider(t *testing.T, clause func(*testing.T, trial)) {
	for name, open := range subjects {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			id := domain.NewOrderID(1, 2)
			c := trial{subject: open(t), t: t, attempt: payment.Attempt{
				Payment:   &domain.Payment{ID: 7, OrderID: id, Status: domain.PaymentOpen, Amount: price, Currency: "USD", CreatedAt: domain.SystemClock()},
				Order:     &domain.OrderView{Order: &domain.Order{ID: id, Quantity: 1}, Title: "Kettle", Address: &domain.Address{Email: "ada@example.com"}},
				ReturnURL: "https://shop.example/orders/S1N2",
			}}
			c.session = c.start()
			c.attempt.Payment.Session = c.session.ID
			clause(t, c)
		})
	}
}

func (c trial) start() payment.Session {
	c.t.Helper()
	session, err := c.Start(c.t.Context(), c.attempt)
	testkit.Must(c.t, err)
	return session
}

// sync asks twice, as after a crash, and wants the same report.
func (c trial) sync(ask payment.Ask) payment.Report {
	c.t.Helper()
	ask.Payment = c.attempt.Payment
	first, err := c.Sync(c.t.Context(), ask)
	testkit.Must(c.t, err)
	second, err := c.Sync(c.t.Context(), ask)
	testkit.Must(c.t, err)
	testkit.Equal(c.t, "the repeat's report", second, first)
	return first
}

func (c trial) payOnItsPage() {
	if c.pay != nil {
		testkit.Equal(c.t, "the page takes money", c.pay(c.session.ID), true)
	}
}

func (c trial) wantBooks(sessions, kept int) {
	c.t.Helper()
	if c.books != nil {
		gotSessions, gotKept := c.books()
		testkit.Equal(c.t, "sessions and money kept", []int{gotSessions, gotKept}, []int{sessions, kept})
	}
}

func TestAProviderDeclaresWhatItDoes(t *testing.T) {
	eachProvider(t, func(t *testing.T, c trial) {
		terms := c.Terms()
		if terms.Method == "" || terms.Label == "" || c.session.ID == "" {
			t.Errorf("a name is missing from %+v or %+v", terms, c.session)
		}
		testkit.Must(t, terms.CheckTotal(domain.Shop{Currency: "USD"}, price))
		testkit.Equal(t, "holds wait for it, as for any page that the shop can close", terms.Awaited, c.session.URL != "" && !terms.HandsOff)
		testkit.Equal(t, "it is manual, as any with instructions", terms.Manual, c.session.Instructions != "")
		if verifier, ok := c.Provider.(payment.Verifier); ok {
			testkit.Must(t, verifier.Verify(t.Context()))
		}
	})
}

func TestAProviderStartsAnAttemptOnce(t *testing.T) {
	eachProvider(t, func(t *testing.T, c trial) {
		testkit.Equal(t, "the repeat's session", c.start(), c.session)
		c.wantBooks(1, 0)

		for _, email := range []string{"b@example.com", "c@example.com", "d@example.com", "e@example.com", "f@example.com"} {
			c.attempt.Order.Address.Email = email
			c.start()
		}
	})
}

func TestAProviderTakesNoMoneyOnceItHasClosed(t *testing.T) {
	eachProvider(t, func(t *testing.T, c trial) {
		want := domain.PaymentClosed
		if c.sync(payment.Ask{}).Status == domain.PaymentPaid { // It needed nothing of the shopper.
			want = domain.PaymentPaid
		}

		testkit.Equal(t, "status", c.sync(payment.Ask{Close: true}).Status, want)

		if c.pay != nil {
			testkit.Equal(t, "the page takes money", c.pay(c.session.ID), false)
		}
		c.wantBooks(1, 0)
	})
}

func TestAProviderReportsMoneyAndRefundsItOnce(t *testing.T) {
	eachProvider(t, func(t *testing.T, c trial) {
		refund := payment.Ask{HasRefunds: true, Refunds: []*domain.Refund{{ID: 8, Amount: 500, Status: domain.RefundPending}}}
		if c.Terms().IsRecorded() {
			testkit.Equal(t, "what it knows of money that others record", c.sync(refund), payment.Report{Status: domain.PaymentOpen, Final: true})
			return
		}
		c.payOnItsPage()

		paid := c.sync(payment.Ask{Close: true})
		refunds := c.sync(refund).Refunds

		testkit.Equal(t, "the payment", []any{paid.Status, paid.Amount, paid.Currency}, []any{domain.PaymentPaid, int64(price), "USD"})
		if len(refunds) != 1 || refunds[0].ID != 8 || refunds[0].Amount != 500 || refunds[0].Status != domain.RefundSucceeded {
			t.Errorf("the refunds are %+v", refunds)
		}
		c.wantBooks(1, price-500)
	})
}

func TestAProviderBelievesOnlyItsOwnNotices(t *testing.T) {
	eachProvider(t, func(t *testing.T, c trial) {
		notifier, notifies := c.Provider.(payment.WebhookReader)
		testkit.Equal(t, "it takes notices, if its far side sends any", notifies, c.notice != nil)
		if !notifies {
			return
		}
		c.payOnItsPage()
		header, body := c.notice()

		hints, _, err := notifier.ReadWebhook(header, body)
		testkit.Must(t, err)
		testkit.Equal(t, "the payment named", hints[0].PaymentID, c.attempt.Payment.ID)

		_, _, unsigned := notifier.ReadWebhook(http.Header{}, body)
		_, _, altered := notifier.ReadWebhook(header, append(body, ' '))
		testkit.Equal(t, "refusals", []domain.Code{domain.CodeOf(unsigned), domain.CodeOf(altered)}, []domain.Code{domain.InvalidRequest, domain.InvalidRequest})
	})
}
