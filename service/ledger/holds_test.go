package ledger_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"seckill/domain"
	"seckill/internal/testkit"
	"seckill/service/order"
	"seckill/service/payment"
)

// slowProvider is a way to pay with a page, which says nothing until a time.
type slowProvider struct {
	rig         *rig
	silentUntil domain.Time
	paid        map[domain.OrderID]bool
}

func (*slowProvider) Terms() domain.PaymentTerms {
	return domain.PaymentTerms{Method: "page", Awaited: true}
}

func (*slowProvider) Start(_ context.Context, attempt payment.Attempt) (payment.Session, error) {
	return payment.Session{ID: attempt.Payment.ID.String(), URL: "https://pay.example"}, nil
}

func (p *slowProvider) Sync(_ context.Context, ask payment.Ask) (payment.Report, error) {
	switch {
	case p.rig.now() < p.silentUntil:
		return payment.Report{}, domain.Busy()
	case p.paid[ask.Payment.OrderID]:
		return payment.Report{Status: domain.PaymentPaid, Amount: ask.Payment.Amount, Currency: ask.Payment.Currency, Final: true}, nil
	case ask.Close:
		return payment.Report{Status: domain.PaymentClosed}, nil
	}
	return payment.Report{Status: domain.PaymentOpen}, nil
}

// want is the status of an order whose time is up. Past the bound, money is late, and finds its unit still free.
func (p *slowProvider) want(order domain.OrderID, mayWait bool) domain.OrderStatus {
	switch answered := p.rig.now() >= p.silentUntil; {
	case answered && p.paid[order]:
		return domain.OrderPaid
	case !answered && mayWait:
		return domain.OrderHeld
	}
	return domain.OrderExpired
}

func TestAHoldWaitsForItsProviderForTenMinutesAtMost(t *testing.T) {
	t.Parallel()
	onEachDatabase(t, func(t *testing.T, r *rig) {
		r.shoppers(crowd)
		in, ctx, seen := r.instances[0], t.Context(), map[string]bool{}
		for seed := range uint64(6) {
			dice, sale := rand.New(rand.NewPCG(seed, 1)), r.newSale(crowd)
			ends := r.now().Add(holdSeconds * time.Second)
			bound := ends.Add(10 * time.Minute)
			provider := &slowProvider{r, ends.Add(time.Duration(dice.IntN(20)-2) * time.Minute), map[domain.OrderID]bool{}}
			payments := payment.New(in.store, in.ledger, domain.Shop{Currency: "USD", Methods: payment.Offered(provider)}, provider)
			hasPage, checks := map[domain.OrderID]bool{}, payments.CheckJob()
			for user := range domain.ID(crowd) {
				held, err := in.buy(ctx, sale.ID, user+1)
				testkit.Must(t, err)
				if hasPage[held.ID] = dice.IntN(4) > 0; hasPage[held.ID] {
					testkit.Must(t, only(in.orders.CheckOut(ctx, domain.AsShopper(user+1), held.ID, address())))
					testkit.Must(t, only(payments.Start(ctx, domain.AsShopper(user+1), held.ID, "page")))
					provider.paid[held.ID] = dice.IntN(2) == 0
				}
			}
			for now := ends; now <= max(bound, provider.silentUntil); now = now.Add(time.Minute) {
				r.clock.Store(int64(now))
				testkit.Must(t, in.orders.ExpiryJob().Run(ctx))
				testkit.Must(t, checks.Run(ctx))
				checks.Stop()
				orders, err := in.orders.List(ctx, domain.AsShop(), order.Filter{SaleID: sale.ID}, domain.Page{Limit: crowd})
				testkit.Must(t, err)
				for _, o := range orders {
					want := provider.want(o.ID, hasPage[o.ID] && now < bound)
					if o.Status != want || o.Confirming != (want == domain.OrderHeld) {
						t.Fatalf("seed %d, %s after the hold: order %s is %s, confirming %t; want %s", seed, now.Sub(ends), o.ID, o.Status, o.Confirming, want)
					}
					seen[fmt.Sprint(want, now >= provider.silentUntil)] = true
				}
			}
		}
		testkit.Equal(t, fmt.Sprint("outcomes among ", seen), len(seen), 4)
	})
}
