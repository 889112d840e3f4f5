package rehearsal

import (
	"context"
	"time"

	"seckill/domain"
)

const (
	// In a waiting room a shopper asks for their place as the page does: four times within the expected wait.
	pollsPerWait                = 4
	fastestPoll, slowestPoll    = time.Second, 30 * time.Second
	firstCheck, confirmPatience = 250 * time.Millisecond, 2 * time.Minute
)

// step is one kind of request. Its value is its name in the report.
type step string

const (
	finished      step = ""
	askingCaptcha step = "get a captcha"
	earningPass   step = "get a pass"
	joining       step = "join the waiting room"
	askingPlace   step = "ask for one's place"
	ordering      step = "order"
	entering      step = "enter the draw"
	waitlisting   step = "join the waitlist"
	checkingOut   step = "check out"
	paying        step = "pay"
	confirming    step = "see the order paid"
)

// steps lists them in the order of a journey.
func steps() []step {
	return []step{askingCaptcha, earningPass, joining, askingPlace, ordering, entering, waitlisting, checkingOut, paying, confirming}
}

// The outcomes of a journey. The first three mean that the shopper was served. The others, and the code of any other
// refusal, mean that they were not.
const (
	paid    = "paid"
	entered = "entered"
	soldOut = string(domain.SoldOut)

	neverPaid  = "payment_not_confirmed"
	unreadable = "captcha_unreadable"
)

// shopper is one journey through the sale.
type shopper struct {
	*crowd
	token   string
	variant domain.ID

	step step
	due  time.Duration
	// failures counts over the whole journey.
	failures int

	captchaID, digits, pass, order string

	calls   []call
	outcome string
	// knewAt is when the shopper had their order, or knew that they would have none.
	knewAt, senderLag time.Duration
}

// call is one request, from when it was due until it was answered.
type call struct {
	step          step
	due, answered time.Duration
	// refusal is empty for a success.
	refusal string
	// gotOrder marks the answer that told the shopper of their order.
	gotOrder bool
}

// answer holds what the steps read of the shop's answers.
type answer struct {
	ID, Pass, Stock, Outcome string
	OrderID                  string `json:"order_id"`
	Status                   domain.OrderStatus
	WaitSeconds              int `json:"wait_seconds"`
}

func (s *shopper) first() step {
	switch {
	case s.sale.Captcha:
		return askingCaptcha
	case s.sale.CodeRequired:
		return earningPass
	}
	return s.afterGates()
}

func (s *shopper) afterGates() step {
	switch s.sale.Mode {
	case domain.ModeDraw:
		return entering
	case domain.ModeQueue:
		return joining
	}
	return ordering
}

// takeStep sends the shopper's next request. It reports whether there is another, and how long before it.
func (s *shopper) takeStep(ctx context.Context) (pause time.Duration, goesOn bool) {
	var got answer
	refused := s.exchange(ctx, s.token, s.request(), s.began.Add(s.due+patience), &got)
	now := time.Since(s.began)
	made := call{step: s.step, due: s.due, answered: now}
	hadOrder := s.order != ""
	if !hadOrder {
		s.knewAt = now
	}
	if refused == nil {
		s.step, pause = s.follow(got)
	} else {
		made.refusal = refused.code
		s.step, pause = s.retry(refused)
	}
	made.gotOrder = !hadOrder && s.order != ""
	s.calls = append(s.calls, made)
	s.due = now + pause
	return pause, s.step != finished && ctx.Err() == nil
}

func (s *shopper) request() request {
	sale, order := s.salePath(), "/orders/"+s.order
	choice := object{"variant_id": s.variant, "pass": s.pass}
	switch s.step {
	case joining:
		return request{sale + "/queue", object{"wishes": []domain.ID{s.variant}, "pass": s.pass}}
	case askingPlace:
		return request{path: sale + "/queue"}
	case askingCaptcha:
		return request{sale + "/captchas", object{}}
	case earningPass:
		proof := object{"pass": s.pass, "captcha_id": s.captchaID, "captcha_answer": s.digits}
		if s.sale.CodeRequired {
			proof["code"] = accessCode
		}
		return request{sale + "/passes", proof}
	case ordering:
		return request{sale + "/orders", choice}
	case entering:
		return request{sale + "/entries", choice}
	case waitlisting:
		return request{sale + "/waitlist", choice}
	case checkingOut:
		return request{order + "/checkout", s.address()}
	case paying:
		return request{order + "/payments", object{"method": domain.PretendTerms().Method}}
	default:
		return request{path: order}
	}
}

func (s *shopper) address() domain.Address {
	address := domain.Address{
		Email:   "shopper@rehearsal.invalid",
		Name:    "Rehearsal",
		Line1:   "Street 1",
		City:    "City",
		Region:  "Region",
		Phone:   "555 0100",
		Country: "DE",
	}
	if countries := s.sale.ShipCountries; len(countries) > 0 {
		address.Country = countries[0]
	}
	address.Postcode = domain.AddressFormatOf(address.Country).PostcodeExample
	return address
}

// follow returns the step after a success, and the pause before it.
func (s *shopper) follow(got answer) (step, time.Duration) {
	switch s.step {
	case joining, askingPlace:
		return s.followPlace(got)
	case askingCaptcha:
		digits, err := s.solve(got.ID)
		if err != nil {
			return s.finish(unreadable)
		}
		s.captchaID, s.digits = got.ID, digits
		return earningPass, 0
	case earningPass:
		s.captchaID, s.pass = "", got.Pass
		return s.afterGates(), 0
	case ordering:
		s.order = got.ID
		return checkingOut, 0
	case entering:
		return s.finish(entered)
	case waitlisting:
		return s.finish(soldOut)
	case paying:
		return confirming, firstCheck
	}

	sinceOrder := time.Since(s.began) - s.knewAt
	switch {
	case got.Status == domain.OrderPaid: // A free order is paid at its checkout.
		return s.finish(paid)
	case s.step == checkingOut:
		return paying, 0
	case sinceOrder > confirmPatience:
		return s.finish(neverPaid)
	}
	return confirming, sinceOrder / 2
}

// followPlace waits for what comes of the wish. The shop itself puts a shopper whose wish is gone on the waitlist.
func (s *shopper) followPlace(got answer) (step, time.Duration) {
	switch {
	case got.OrderID != "":
		s.order = got.OrderID
		return checkingOut, 0
	case got.Outcome != "" || got.Stock != "available":
		return s.finish(soldOut)
	}
	return askingPlace, min(max(time.Duration(got.WaitSeconds)*time.Second/pollsPerWait, fastestPoll), slowestPoll)
}

// retry returns the step after a refusal, and the pause before it.
func (s *shopper) retry(refused *refusal) (step, time.Duration) {
	s.failures++
	switch {
	case refused.code == soldOut && s.step == ordering && s.sale.Waitlist:
		return waitlisting, 0
	case refused.retryAfter == 0 || s.failures >= maxFailures:
		return s.finish(refused.code)
	case s.step == earningPass: // The captcha's one try may be used up, so get a new one.
		return s.first(), refused.retryAfter
	}
	return s.step, refused.retryAfter
}

func (s *shopper) finish(outcome string) (step, time.Duration) {
	s.outcome = outcome
	return finished, 0
}
