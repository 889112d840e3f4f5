package payment

import (
	"math/rand/v2"
	"testing"
	"time"

	"seckill/domain"
)

// payer takes the steps of Start one at a time. Its times are seconds since the order was made.
type payer struct {
	money
	t *testing.T
	// pressed is the attempt of the last press of Pay that was not refused.
	pressed *domain.Payment
}

var (
	cardTerms = domain.PaymentTerms{Method: "card", Awaited: true}
	bankTerms = domain.PaymentTerms{Method: "bank", Manual: true, HoldSeconds: 3600}
)

func (p *payer) must(err error) {
	if err != nil {
		p.t.Error(err)
	}
}

func (p *payer) at(second int) *payer {
	p.tx.Now = p.order.CreatedAt.Add(time.Duration(second) * time.Second)
	return p
}

func (p *payer) press(terms domain.PaymentTerms) *payer {
	payment, err := p.attempt(terms)
	if err != nil {
		return p // The hold has run out.
	}
	p.pressed = payment
	if payment.Session == "" && !terms.Manual {
		p.must(p.awaitProvider(payment))
	}
	return p
}

// open is the provider's answer to the last press.
func (p *payer) open(terms domain.PaymentTerms) *payer {
	p.must(p.started(p.pressed, Session{ID: "session", URL: "https://pay.example"}, terms))
	return p
}

func (p *payer) close() *payer {
	p.pressed.Status = domain.PaymentClosed
	return p
}

func (p *payer) expire() *payer {
	p.must(p.tx.Expire(p.order))
	return p
}

func (p *payer) holdEnds() int { return int(p.order.ExpiresAt.Sub(p.order.CreatedAt).Seconds()) }

func TestAHoldsClockStandsStillWhileTheProviderKeepsItsShopperWaiting(t *testing.T) {
	play := newRig(t)
	for name, c := range map[string]struct {
		steps func(*payer)
		ends  int
	}{
		"a prompt provider":          {func(p *payer) { p.at(10).press(cardTerms).open(cardTerms) }, 60},
		"a slow provider":            {func(p *payer) { p.at(10).press(cardTerms).at(25).open(cardTerms) }, 75},
		"a second press of Pay":      {func(p *payer) { p.at(10).press(cardTerms).open(cardTerms).at(55).press(cardTerms).open(cardTerms) }, 60},
		"grace for a late press":     {func(p *payer) { p.at(55).press(cardTerms) }, 85},
		"grace that was not needed":  {func(p *payer) { p.at(55).press(cardTerms).at(57).open(cardTerms) }, 62},
		"a press after the hold":     {func(p *payer) { p.at(60).press(cardTerms) }, 60},
		"a method with its own hold": {func(p *payer) { p.at(10).press(bankTerms).open(bankTerms) }, 3610},
		"that method again": {func(p *payer) {
			p.at(10).press(bankTerms).open(bankTerms).close().at(900).press(bankTerms).open(bankTerms)
		}, 3610},
		"a refusal": {func(p *payer) {
			before := p.order.ExpiresAt
			p.at(55).press(cardTerms)
			p.must(p.withdrawGrace(p.order.ExpiresAt, before))
		}, 60},
		"a provider that never answers": {func(p *payer) {
			for second := 55; second < 3600; second += 15 {
				p.at(second).press(cardTerms)
			}
		}, 660},
	} {
		play(func(m money) {
			p := &payer{money: m, t: t}
			c.steps(p)
			if p.holdEnds() != c.ends {
				t.Errorf("%s: the hold ends after %d s, want %d", name, p.holdEnds(), c.ends)
			}
		})
	}
}

func TestNoRunOfAttemptsShortensAHoldOrKeepsItForLong(t *testing.T) {
	play, longest := newRig(t), time.Duration(0)
	for seed := range uint64(100) {
		play(func(m money) {
			random, p := rand.New(rand.NewPCG(seed, 0)), &payer{money: m, t: t}
			// The shopper presses Pay before each end of the hold, and now and then a page opens and is closed.
			for range 200 {
				second := int(p.tx.Now.Sub(p.order.CreatedAt).Seconds())
				p.at(second + random.IntN(max(1, p.holdEnds()-second))).press(cardTerms)
				if random.IntN(10) == 0 {
					p.open(cardTerms).close()
				}
				lasts := p.order.ExpiresAt.Sub(p.order.CreatedAt)
				if lasts < hold || lasts > hold+maxWait+grace {
					t.Errorf("seed %d: the hold lasts %s", seed, lasts)
					return
				}
				longest = max(longest, lasts)
			}
		})
	}
	if longest < maxWait {
		t.Errorf("the longest hold lasted %s, so no seed came near the bound", longest)
	}
}

func TestAHoldWithAnOpenPageEndsOnceThatIsClosedOrTenMinutesLater(t *testing.T) {
	play := newRig(t)
	for name, c := range map[string]struct {
		steps func(*payer)
		want  domain.OrderStatus
	}{
		"no page, before the end": {func(p *payer) { p.close().at(59) }, domain.OrderHeld},
		"no page, at the end":     {func(p *payer) { p.close().at(60) }, domain.OrderExpired},
		"a page that is open":     {func(p *payer) { p.at(60).expire().at(659) }, domain.OrderHeld},
		"a page that has closed":  {func(p *payer) { p.at(60).expire().close() }, domain.OrderExpired},
		"a silent provider":       {func(p *payer) { p.at(60).expire().at(660) }, domain.OrderExpired},
	} {
		play(func(m money) {
			p := &payer{money: m, t: t}
			c.steps(p.press(cardTerms).open(cardTerms))
			if got := p.expire().order.Status; got != c.want {
				t.Errorf("%s: the order is %s, want %s", name, got, c.want)
			}
		})
	}
}
