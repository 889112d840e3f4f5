package handler

import (
	"time"

	"github.com/gin-gonic/gin"

	"seckill/domain"
	"seckill/middleware"
)

// An annotation stands beside a route in the table. Most add a Gin middleware to it,
// and those run in the order in which they are written.
type annotation func(*route)

// use takes any Gin middleware.
func use(middleware ...gin.HandlerFunc) annotation {
	return func(r *route) { r.middleware = append(r.middleware, middleware...) }
}

// all makes one annotation of several.
func all(annotations ...annotation) annotation {
	return func(r *route) {
		for _, annotate := range annotations {
			annotate(r)
		}
	}
}

// logged writes a line for each request. Without it, only slow and failed ones are logged.
func logged(r *route) { use(r.observer.Log(r.name()))(r) }

// crowd sheds load. It comes first, so that a refusal costs no session and no body.
func crowd(r *route) { use(r.shedder.Shed())(r) }

// role requires a session with at least the given role.
func role(least domain.Role) annotation {
	return func(r *route) {
		r.Access, r.isStaff = string(least), least != domain.Shopper
		use(r.guard.Session(least, r.otherRoles...))(r)
	}
}

// forCheckout also lets in the token of a merchant's own checkout. It comes before the route's role.
func forCheckout(r *route) { r.otherRoles = append(r.otherRoles, domain.CheckoutRole) }

func signedIn(r *route) { role(domain.Shopper)(r) }

func signedInOrGuest(r *route) { use(r.guard.OptionalSession)(r) }

// perAccount limits each signed-in caller's requests, over all instances.
func perAccount(count int64, window time.Duration) annotation {
	return func(r *route) { r.limit(count, window, middleware.Policy{Client: middleware.ByAccount}) }
}

// perAccountHere is perAccount with a separate count in each process. It is for a route that costs less
// to answer than a call to Redis does.
func perAccountHere(count int64, window time.Duration) annotation {
	return func(r *route) { r.limit(count, window, middleware.Policy{Client: middleware.ByAccount, IsLocal: true}) }
}

// perAddress limits the requests from each address, over all instances.
func perAddress(count int64, window time.Duration) annotation { //nolint:unparam // A route states its whole rate.
	return func(r *route) { r.limit(count, window, middleware.Policy{Client: r.guard.ByAddress}) }
}

func (r *route) limit(count int64, window time.Duration, policy middleware.Policy) {
	policy.Name, policy.Rate = r.name(), middleware.Rate{Count: count, Window: window}
	if rate, isSet := r.options.Rates[r.shortName()]; isSet {
		policy.Rate = rate
	}
	r.hasLimit = true
	use(r.Limits.Limit(policy))(r)
}

// takes lists the query parameters that a route accepts. An API route refuses any other.
func takes(names ...string) annotation {
	return func(r *route) { r.Query.Names = append(r.Query.Names, names...) }
}

// booleans is takes for parameters that must be "true" or "false".
func booleans(names ...string) annotation {
	return func(r *route) {
		r.Query.Booleans = append(r.Query.Booleans, names...)
		takes(names...)(r)
	}
}

func paged(r *route) { takes("after", "limit")(r) }

// lenient accepts any query, for an address to which other sites add their own parameters.
func lenient(r *route) { r.isLenient = true }

// private keeps a request's body out of the staff log.
func private(r *route) { r.isPrivate = true }

// privateField keeps one field of a request's body out of the staff log.
func privateField(name string) annotation {
	return func(r *route) { r.privateField = name }
}
