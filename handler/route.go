package handler

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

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

// Routes lists every route.
func Routes() []Route {
	var routes []Route
	for _, route := range (&handlers{}).routes() {
		routes = append(routes, route.Route)
	}
	return routes
}

const anyone = "anyone"

// route is a Route with all that serves it.
type route struct {
	Route
	*handlers
	handle     func(*call) error
	middleware gin.HandlersChain
	// otherRoles stand outside the ladder, and may call the route whatever its Access.
	otherRoles []domain.Role

	hasLimit, isStaff, isPrivate, isLenient bool
	privateField                            string
}

func (h *handlers) newRoute(method, path string, handle func(*call) error, annotations ...annotation) *route {
	r := &route{Route: Route{Method: method, Path: path, Access: anyone}, handlers: h, handle: handle}
	r.isLenient = !strings.HasPrefix(path, "/api/")
	all(annotations...)(r)
	return r
}

// name is the route as metrics and logs show it, and shortName as SECKILL_RATE_LIMITS does.
func (r *route) name() string      { return r.Method + " " + r.Path }
func (r *route) shortName() string { return r.Method + " " + strings.TrimPrefix(r.Path, "/api/v1") }

// chain lists the middleware that every route has, then the route's own, and last its handler.
func (r *route) chain() gin.HandlersChain {
	chain := gin.HandlersChain{r.observer.Observe(r.name())}
	if r.options.Tracer != nil {
		chain = append(chain, middleware.Trace(r.options.Tracer, r.options.Proxies, r.Method, r.Path))
	}
	return slices.Concat(chain, gin.HandlersChain{middleware.Recover, r.guard.SameOrigin}, r.middleware, gin.HandlersChain{r.serve})
}

func (r *route) serve(g *gin.Context) {
	c := &call{Context: g, caller: middleware.Caller(g)}
	defer c.release()
	if err := r.run(c); err != nil {
		middleware.Fail(g, err)
	}
}

func (r *route) run(c *call) error {
	if query := c.Request.URL.RawQuery; query != "" && !r.isLenient {
		if err := r.Query.check(query); err != nil {
			return err
		}
	}
	c.actor = domain.AsShopper(c.caller.UserID)
	if r.isStaff {
		c.actor = domain.AsShop()
	}
	if r.isStaff && r.Method != http.MethodGet {
		action := &domain.Action{UserID: c.caller.UserID, Method: r.Method, Path: fmt.Sprintf("%.255s", c.Request.URL.EscapedPath())}
		c.Request = c.Request.WithContext(domain.WithAction(c.Request.Context(), action))
		if !r.isPrivate {
			c.action, c.privateField = action, r.privateField
		}
	}
	return r.handle(c)
}

// group adds routes under one prefix.
type group struct {
	*handlers
	table  *[]*route
	prefix string
}

func (g group) GET(path string, handle func(*call) error, annotations ...annotation) {
	g.add(http.MethodGet, path, handle, annotations)
}

func (g group) POST(path string, handle func(*call) error, annotations ...annotation) {
	g.add(http.MethodPost, path, handle, annotations)
}

func (g group) PUT(path string, handle func(*call) error, annotations ...annotation) {
	g.add(http.MethodPut, path, handle, annotations)
}

func (g group) PATCH(path string, handle func(*call) error, annotations ...annotation) {
	g.add(http.MethodPatch, path, handle, annotations)
}

func (g group) DELETE(path string, handle func(*call) error, annotations ...annotation) {
	g.add(http.MethodDelete, path, handle, annotations)
}

func (g group) add(method, path string, handle func(*call) error, annotations []annotation) {
	*g.table = append(*g.table, g.newRoute(method, g.prefix+path, handle, annotations...))
}
