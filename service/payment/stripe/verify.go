package stripe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/stripe/stripe-go/v85"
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

// verdict is what this process has learnt about its key.
type verdict struct {
	// isDoubted is set when Stripe has refused the key since it was last tried.
	isDoubted atomic.Bool

	mu      sync.Mutex
	triedAt time.Time
	// fault is from the last try that Stripe answered, if hasAnswer says that there was one.
	fault     error
	hasAnswer bool
	// silence is why the last try got no answer.
	silence error
}

func isKeyRefused(err error) bool {
	return statusOf(err) == http.StatusUnauthorized || statusOf(err) == http.StatusForbidden
}

// doubt has the key tried again soon, if an error is a refusal of it.
func (v *verdict) doubt(err error) {
	if isKeyRefused(err) {
		v.isDoubted.Store(true)
	}
}

// Verify names the permissions that the key lacks. Stripe's silence is no fault of the key.
func (p *Provider) Verify(ctx context.Context) error {
	fault, _ := p.judgeKey(ctx, trustWhileIdle)
	return fault
}

// judgeKey returns the key's fault or, if Stripe has never answered a try, the reason for that.
func (p *Provider) judgeKey(ctx context.Context, trust time.Duration) (fault, silence error) {
	v := &p.key
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.fault != nil || v.silence != nil {
		trust = retryKeyAfter
	}
	if isDoubted := v.isDoubted.Swap(false); isDoubted && v.fault == nil || time.Since(v.triedAt) > trust {
		fault, v.silence = p.tryKey(ctx)
		v.triedAt = time.Now()
		if v.silence == nil {
			v.fault, v.hasAnswer = fault, true
		}
	}
	if !v.hasAnswer {
		return nil, v.silence
	}
	return v.fault, nil
}

func (p *Provider) tryKey(ctx context.Context) (fault, silence error) {
	// Others wait for the outcome, so it does not end with the request that began it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeTimeout)
	defer cancel()
	outcomes := make([]error, len(permissions))
	var tries sync.WaitGroup
	for i, permission := range permissions {
		tries.Go(func() { outcomes[i] = permission.try(ctx, p.probes) })
	}
	tries.Wait()

	var lacking []string
	for i, err := range outcomes {
		switch statusOf(err) {
		case http.StatusUnauthorized:
			return errors.New("the key in SECKILL_STRIPE_SECRET_KEY is not one that Stripe accepts, so the shop takes no payment through Stripe"), nil
		case http.StatusForbidden:
			lacking = append(lacking, permissions[i].name)
		case http.StatusNotFound, http.StatusBadRequest:
		default:
			silence = cmp.Or(silence, err)
		}
	}
	if len(lacking) > 0 {
		return fmt.Errorf("the shop takes no payment through Stripe until the key in SECKILL_STRIPE_SECRET_KEY has these permissions: %s", strings.Join(lacking, "; ")), nil
	}
	return nil, silence
}
