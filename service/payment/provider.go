// Package payment takes money for held orders, and refunds it.
//
// The shop does not trust what a provider's webhook says. It takes only a hint of which payment to check, asks the
// provider how that payment stands, and moves its own records forward to match (reconciliation). So webhooks may
// come twice, late, out of order or never.
package payment

import (
	"context"
	"net/http"

	"seckill/domain"
)

// Provider is one way to pay. Every call must be idempotent: any process may repeat it after a crash or a lost
// reply.
type Provider interface {
	Terms() domain.PaymentTerms
	// Start opens an attempt. A provider that is busy or silent answers with
	// Overloaded or Unavailable, and RetryAfter where it is known. One that refuses answers with InvalidState.
	Start(context.Context, Attempt) (Session, error)
	// Sync carries out what is asked of a started attempt, and reports how it
	// stands afterwards. Overloaded does not count as a failure of the check, and a
	// domain.Failure that is permanent parks it.
	Sync(context.Context, Ask) (Report, error)
}

// Attempt is a payment to start.
type Attempt struct {
	Payment *domain.Payment
	// Order has the goods, the address and the shopper's language. The address may differ in a repeat, and is nil
	// unless the terms need one.
	Order *domain.OrderView
	// ReturnURL is the order's page.
	ReturnURL string
}

// Session is a started attempt.
type Session struct {
	// ID must not be empty.
	ID                           string
	Reference, URL, Instructions string
	// Test says that it will move no money, as in a sandbox.
	Test bool
}

// Ask is the request of a Sync: the payment to report on, and what to do to it first.
type Ask struct {
	Payment *domain.Payment
	// Close asks that an attempt that is still open take no money.
	Close bool
	// Refunds are pending, and may or may not have been sent before.
	Refunds []*domain.Refund
	// HasRefunds says that the shop knows of some, pending or not, and wants to hear how they stand.
	HasRefunds bool
	// IsRoutine says that nobody waits for the answer, so it may make way for other calls.
	IsRoutine bool
}

// Report is a provider's account of a payment.
type Report struct {
	Status domain.PaymentStatus
	// These are set once it is paid. Amounts are in the shop's minor units, and
	// the currency in capitals.
	Amount    int64
	Currency  string
	Reference string
	// Refunds are all that the provider knows of or has refused, with ID,
	// Reference, Amount and Status. One made at the provider has no ID.
	Refunds []domain.Refund
	// Disputes are all that it has had, with Reference, Amount and Status.
	Disputes []domain.Dispute
	// Final says that asking again would tell nothing new.
	Final bool
}

// Hint is all that the shop takes from a webhook: which payment to check. Either field is enough.
type Hint struct {
	PaymentID domain.ID
	Reference string
}

// Reply is the answer that a provider wants to its webhook. The zero Reply is a 204.
type Reply struct {
	Status      int
	ContentType string
	Body        []byte
}

// WebhookReader is a provider that sends webhooks, to /providers/{method}/events.
type WebhookReader interface {
	// ReadWebhook verifies a webhook, and refuses a forged one with InvalidRequest. It names
	// the payments that the webhook is about. The reply is sent once their checks are stored.
	ReadWebhook(header http.Header, body []byte) ([]Hint, Reply, error)
}

// Verifier is a provider that can test its credentials.
type Verifier interface {
	// Verify says what is wrong with them, such as a missing permission. It may answer from a recent try.
	Verify(context.Context) error
	// TryKey is Verify for a person who asks: its answer is recent, and a silent provider is an error too.
	TryKey(context.Context) (isTest bool, err error)
}

// Lister is a provider that can list its attempts, for a shop that has lost some of its records.
type Lister interface {
	// List returns those that were started from a time on, and that have taken money or still can.
	List(ctx context.Context, since domain.Time) ([]Listed, error)
}

// Listed is an attempt as its provider knows it, with the ReturnURL that it was started with.
type Listed struct {
	PaymentID          domain.ID
	Session, ReturnURL string
	CreatedAt          domain.Time
	Test               bool
}
