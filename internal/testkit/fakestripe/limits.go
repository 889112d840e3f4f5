package fakestripe

import (
	"net/http"
	"slices"
	"strconv"

	"golang.org/x/time/rate"
)

// Stripe allows each endpoint so many calls a second, and a live account four times as many in all.
const (
	usualRate     = 25
	accountFactor = 4
)

// Permission is something that a restricted key may lack, under Stripe's name for it.
type Permission string

// The permissions. Those for charges also cover refunds.
const (
	ReadSessions  Permission = "rak_checkout_session_read"
	WriteSessions Permission = "rak_checkout_session_write"
	ReadIntents   Permission = "rak_payment_intent_read"
	ReadCharges   Permission = "rak_charge_read"
	WriteCharges  Permission = "rak_charge_write"
	ReadDisputes  Permission = "rak_dispute_read"
)

// limits are what the account and its key may do.
type limits struct {
	withheld  []Permission
	perSecond int
	account   *rate.Limiter
	endpoints map[string]*rate.Limiter
	limited   int
}

// Withhold leaves the key with every permission but these.
func (s *Server) Withhold(permissions ...Permission) {
	defer s.lock()()
	s.withheld = permissions
}

// AllowRate sets the calls a second that each endpoint takes, as Stripe does on request.
func (s *Server) AllowRate(perSecond int) {
	defer s.lock()()
	s.perSecond, s.account, s.endpoints = perSecond, bucket(accountFactor*perSecond), map[string]*rate.Limiter{}
}

// RateLimited counts the calls that were refused for coming too fast.
func (s *Server) RateLimited() int {
	defer s.lock()()
	return s.limited
}

func bucket(perSecond int) *rate.Limiter { return rate.NewLimiter(rate.Limit(perSecond), perSecond) }

// turnAway gives the refusals that come before a request is looked at.
func (s *Server) turnAway(header http.Header, r *http.Request, needs Permission) (refusal reply, refused bool) {
	if s.endpoints[r.Pattern] == nil {
		s.endpoints[r.Pattern] = bucket(s.perSecond)
	}
	if s.outage != 0 {
		header.Set("Retry-After", strconv.Itoa(s.retryAfter))
	}
	switch {
	case r.Header.Get("Authorization") != "Bearer "+SecretKey:
		return failure(http.StatusUnauthorized, "invalid_request_error", "Invalid API key."), true
	case s.outage == http.StatusServiceUnavailable:
		return failure(s.outage, "api_error", "Try again later."), true
	case s.outage == http.StatusTooManyRequests || !s.endpoints[r.Pattern].Allow():
		return s.tooFast(header, "endpoint-rate"), true
	case !s.account.Allow():
		return s.tooFast(header, "global-rate"), true
	}
	return s.forbid(needs)
}

func (s *Server) tooFast(header http.Header, reason string) reply {
	s.limited++
	header.Set("Stripe-Rate-Limited-Reason", reason)
	return failure(http.StatusTooManyRequests, "invalid_request_error", "Too many requests.").with("code", "rate_limit")
}

func (s *Server) forbid(needs ...Permission) (refusal reply, refused bool) {
	for _, permission := range needs {
		if slices.Contains(s.withheld, permission) {
			return failure(http.StatusForbidden, "invalid_request_error", "This key lacks the '"+string(permission)+"' permission."), true
		}
	}
	return reply{}, false
}

// checkAmount refuses what Stripe would not charge, in the currencies that tests use.
func checkAmount(amount int, currency string) (refusal reply, refused bool) {
	switch {
	case amount < max(1, map[string]int{"usd": 50, "eur": 50, "gbp": 30, "jpy": 50}[currency]):
		return invalid("The total is below the minimum.").with("code", "amount_too_small"), true
	case amount > 99_999_999:
		return invalid("The total is above the maximum.").with("code", "amount_too_large"), true
	case currency == "kwd" && amount%10 != 0:
		return invalid("An amount in thousandths must end in 0."), true
	}
	return reply{}, false
}
