package handler

import (
	"fmt"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/gin-gonic/gin"

	"seckill/domain"
	"seckill/middleware"
)

// heavyRefusalPause slows a client that hammers a heavy route, whose refusals
// would otherwise take as much of the machine as the buyers get.
const heavyRefusalPause = 100 * time.Millisecond

// serve takes a request through the guard to its handler, and records the end.
func (h *handlers) serve(name string, r rule, handle func(*call) error) gin.HandlerFunc {
	observer := h.observer.Route(name, r.isCrowd)
	var rate *middleware.Limit
	if r.rate.Count > 0 {
		rate = h.Limits.Limit(name, r.rate, r.isLocal)
	}
	return func(g *gin.Context) {
		began, c := time.Now(), &call{Context: g}
		err := h.run(c, r, rate, handle)
		if c.cancel != nil {
			c.cancel()
		}
		if r.isHeavy && (domain.CodeOf(err) == domain.RateLimited || domain.CodeOf(err) == domain.Overloaded) {
			time.Sleep(heavyRefusalPause)
		}
		cutShort := err != nil && c.Writer.Written()
		if err != nil && !cutShort {
			h.problem(c, err)
		}
		status := c.Writer.Status()
		if status >= http.StatusInternalServerError && c.abandoned(err) {
			status = middleware.StatusClientGone
		}
		observer.Record(status, time.Since(began), c.caller.UserID, err)
		if cutShort {
			panic(http.ErrAbortHandler) // Only a broken connection tells the client that it has just a part.
		}
	}
}

func (h *handlers) run(c *call, r rule, rate *middleware.Limit, handle func(*call) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	c.caller, err = h.guard.Admit(c.Request, r.role, rate)
	// A program learns that its token has lapsed. A browser's old cookie makes a guest.
	if r.forGuests && domain.CodeOf(err) == domain.Unauthenticated && c.GetHeader("Authorization") == "" {
		err = nil
	}
	if r.isWatched && domain.CodeOf(err) == domain.RateLimited {
		if sale, missing := h.Storefront.Sale(c.id()); missing == nil {
			h.Activity.Count(sale.ID, string(domain.RateLimited))
		}
	}
	if err == nil && c.Request.URL.RawQuery != "" && !r.isLenient {
		err = r.query.check(c.Request.URL.RawQuery)
	}
	if err != nil {
		return err
	}
	isStaff := r.role != anyone && r.role != signedIn
	c.actor = domain.AsShopper(c.caller.UserID)
	if isStaff {
		c.actor = domain.AsShop()
	}
	if isStaff && c.Request.Method != http.MethodGet {
		action := &domain.Action{UserID: c.caller.UserID, Method: c.Request.Method, Path: fmt.Sprintf("%.255s", c.Request.URL.EscapedPath())}
		if c.Request = c.Request.WithContext(domain.WithAction(c.Request.Context(), action)); !r.isPrivate {
			c.action = action
		}
	}
	return handle(c)
}
