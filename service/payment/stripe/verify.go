package stripe

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/internal/job"
	"seckill/service/payment"
)

const (
	// A key that worked is tried again after this long: soon while shoppers pay,
	// and otherwise seldom, since Stripe allots a quiet account few reads.
	trustWhilePaying = time.Minute
	trustWhileIdle   = 12 * time.Hour
	// retryKeyAfter holds for a key that did not work, or could not be tried.
	retryKeyAfter = 2 * time.Second
	probeTimeout  = 3 * time.Second
)

// permissions are named as in Stripe's dashboard. A write is tried on an object
// that does not exist, which changes nothing and is a 404 if the key may write.
var permissions = []struct {
	name string
	try  func(context.Context, *sdk.Client) error
}{
	{"Checkout Sessions: Write", func(ctx context.Context, c *sdk.Client) error {
		_, err := c.V1CheckoutSessions.Expire(ctx, "cs_seckill_tries_its_key", nil)
		return err
	}},
	{"Payment Intents: Read", func(ctx context.Context, c *sdk.Client) error {
		return c.V1PaymentIntents.List(ctx, &sdk.PaymentIntentListParams{ListParams: justOne()}).Err()
	}},
	{"Charges and Refunds: Read", func(ctx context.Context, c *sdk.Client) error {
		return c.V1Charges.List(ctx, &sdk.ChargeListParams{ListParams: justOne()}).Err()
	}},
	{"Charges and Refunds: Write", func(ctx context.Context, c *sdk.Client) error {
		_, err := c.V1Refunds.Update(ctx, "re_seckill_tries_its_key", nil)
		return err
	}},
	{"Disputes: Read", func(ctx context.Context, c *sdk.Client) error {
		return c.V1Disputes.List(ctx, &sdk.DisputeListParams{ListParams: justOne()}).Err()
	}},
}

func justOne() sdk.ListParams { return sdk.ListParams{Limit: new(int64(1))} }

// keyStatus is what this process has learnt about its API key.
type keyStatus struct {
	// needsRecheck is set when Stripe has refused the key since it was last tried.
	needsRecheck atomic.Bool

	mu      sync.Mutex
	triedAt time.Time
	// fault is what was wrong with the key at the last probe that Stripe answered. hasAnswer says that there has
	// been one.
	fault     error
	hasAnswer bool
	// noAnswer is the error of the last probe, if Stripe did not answer it.
	noAnswer error
}

func isKeyRefused(err error) bool {
	return statusOf(err) == http.StatusUnauthorized || statusOf(err) == http.StatusForbidden
}

// recheckIfRefused has the key probed again before its next use, if the error says that Stripe refused it.
func (v *keyStatus) recheckIfRefused(err error) {
	if isKeyRefused(err) {
		v.needsRecheck.Store(true)
	}
}

// Verify names the permissions that the key lacks. An outage at Stripe does not count as a fault of the key.
func (p *Provider) Verify(ctx context.Context) error {
	fault, _ := p.verifyKey(ctx, trustWhileIdle)
	return fault
}

// TryKey also says whether the key is a sandbox's.
func (p *Provider) TryKey(ctx context.Context) (isTest bool, err error) {
	fault, _ := p.verifyKey(ctx, trustWhilePaying)
	p.key.mu.Lock()
	defer p.key.mu.Unlock()
	return strings.Contains(p.config.SecretKey, "_test_"), cmp.Or(p.key.noAnswer, fault)
}

// verifyKey returns what is wrong with the key, and probes it first if the last result is older than trust. If
// Stripe has never answered a probe, it returns the reason as noAnswer.
func (p *Provider) verifyKey(ctx context.Context, trust time.Duration) (fault, noAnswer error) {
	v := &p.key
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.fault != nil || v.noAnswer != nil {
		trust = retryKeyAfter
	}
	needsRecheck := v.needsRecheck.Swap(false)
	if needsRecheck && v.fault == nil || time.Since(v.triedAt) > trust {
		fault, v.noAnswer = p.probeKey(ctx)
		v.triedAt = time.Now()
		if v.noAnswer == nil {
			v.fault, v.hasAnswer = fault, true
		}
	}
	if !v.hasAnswer {
		return nil, v.noAnswer
	}
	return v.fault, nil
}

func (p *Provider) probeKey(ctx context.Context) (fault, noAnswer error) {
	// Others wait for the outcome, so it does not end with the request that began it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeTimeout)
	defer cancel()
	outcomes := make([]error, len(permissions))
	var tries sync.WaitGroup
	for i, permission := range permissions {
		tries.Go(func() {
			outcomes[i] = job.Guard(func() error { return permission.try(ctx, p.probes) })
		})
	}
	tries.Wait()

	var lacking []string
	for i, err := range outcomes {
		switch statusOf(err) {
		case http.StatusUnauthorized:
			const message = "the key in SECKILL_STRIPE_SECRET_KEY is not one that Stripe accepts, so the shop takes no payment through Stripe"
			return &payment.KeyFault{Message: message}, nil
		case http.StatusForbidden:
			lacking = append(lacking, permissions[i].name)
		case http.StatusNotFound, http.StatusBadRequest:
		default:
			noAnswer = cmp.Or(noAnswer, err)
		}
	}
	if len(lacking) > 0 {
		const message = "the shop takes no payment through Stripe until the key in SECKILL_STRIPE_SECRET_KEY has these permissions: "
		return &payment.KeyFault{Message: message + strings.Join(lacking, "; "), Lacks: lacking}, nil
	}
	return nil, noAnswer
}
