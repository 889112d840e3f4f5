package handler

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"seckill/domain"
	"seckill/middleware"
)

// Route is one line of the table.
type Route struct {
	Method, Path string
	// Access is the weakest role that may call the route, or "anyone".
	Access string
	Query  Query
}

type route struct {
	Route
	rule   rule
	handle func(*call) error
}

// Routes lists every route.
func Routes() []Route {
	var routes []Route
	for _, route := range (&handlers{}).routes() {
		routes = append(routes, route.Route)
	}
	return routes
}

// rule is a route's annotation.
type rule struct {
	role domain.Role
	rate middleware.Rate
	// isCrowd routes write no log line for a request.
	isCrowd bool
	// forGuests routes also serve those who are not signed in, without a limit.
	forGuests bool
	// isLocal limits count in each process by itself.
	isLocal bool
	// isWatched routes count their limit's refusals in the sale's live view.
	isWatched bool
	// isHeavy routes hash a password.
	isHeavy bool
	// isPrivate routes keep their bodies out of the staff's log.
	isPrivate bool
	// query is what the route takes, and all that it takes unless it isLenient.
	query     Query
	isLenient bool
}

const (
	anyone   domain.Role = ""
	signedIn             = domain.Shopper
)

// cached is the rule of public reads, which cost less to answer than to count.
var cached = rule{role: anyone, isCrowd: true}

func limit(count int64, window time.Duration, role domain.Role) rule {
	return rule{role: role, rate: middleware.Rate{Count: count, Window: window}}
}

func (r rule) crowd() rule {
	r.isCrowd = true
	return r
}

func (r rule) local() rule {
	r.isLocal = true
	return r
}

func (r rule) watched() rule {
	r.isWatched = true
	return r
}

func (r rule) heavy() rule {
	r.isHeavy = true
	return r
}

func (r rule) private() rule {
	r.isPrivate = true
	return r
}

func (r rule) orGuest() rule {
	r.forGuests = true
	return r
}

// takes adds names to the query.
func (r rule) takes(names ...string) rule {
	r.query.Names = slices.Concat(r.query.Names, names)
	return r
}

// booleans adds names whose value a handler can compare with "true".
func (r rule) booleans(names ...string) rule {
	r.query.Booleans = slices.Concat(r.query.Booleans, names)
	return r.takes(names...)
}

func (r rule) paged() rule { return r.takes("after", "limit") }

// lenient lets the query hold anything, for an address that others add their own names to.
func (r rule) lenient() rule {
	r.isLenient = true
	return r
}

func (r rule) access() string {
	if r.role == anyone || r.forGuests {
		return "anyone"
	}
	return string(r.role)
}

// group adds routes under one prefix.
type group struct {
	all    *[]route
	prefix string
}

func (g group) GET(path string, r rule, handle func(*call) error) {
	g.add(http.MethodGet, path, r, handle)
}

func (g group) POST(path string, r rule, handle func(*call) error) {
	g.add(http.MethodPost, path, r, handle)
}

func (g group) PUT(path string, r rule, handle func(*call) error) {
	g.add(http.MethodPut, path, r, handle)
}

func (g group) PATCH(path string, r rule, handle func(*call) error) {
	g.add(http.MethodPatch, path, r, handle)
}

func (g group) DELETE(path string, r rule, handle func(*call) error) {
	g.add(http.MethodDelete, path, r, handle)
}

func (g group) add(method, path string, r rule, handle func(*call) error) {
	if !strings.HasPrefix(g.prefix, "/api/") {
		r = r.lenient()
	}
	*g.all = append(*g.all, route{Route{method, g.prefix + path, r.access(), r.query}, r, handle})
}
