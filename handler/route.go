package handler

import (
	"net/http"
	"time"

	"seckill/domain"
	"seckill/middleware"
)

// Route is one line of the table.
type Route struct {
	Method, Path string
	// Access is the weakest role that may call the route, or "anyone".
	Access string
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
	*g.all = append(*g.all, route{Route{method, g.prefix + path, r.access()}, r, handle})
}
