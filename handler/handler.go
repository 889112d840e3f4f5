// Package handler is the shop's HTTP surface. routes.go is the table of routes.
// A handler reads its request, calls a service and returns any error as it is;
// problem.go alone picks the status.
package handler

import (
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"

	"seckill/api"
	"seckill/domain"
	"seckill/internal/static"
	"seckill/middleware"
	"seckill/repository"
	"seckill/service/account"

	"seckill/service/catalog"
	"seckill/service/claim"

	"seckill/service/admission"
	"seckill/service/importer"

	"seckill/service/order"
	"seckill/service/payment"
	"seckill/service/sale"

	"seckill/service/storefront"
	"seckill/service/stream"

	"seckill/service/notify"
)

// Services are what the handlers call.
type Services struct {
	Shop       domain.Shop
	Store      *repository.Store
	Accounts   *account.Service
	Staff      *account.Staff
	Brand      *catalog.Brands
	Activity   *sale.Activity
	Catalog    *catalog.Service
	Importer   *importer.Service
	Pictures   *catalog.Pictures
	Sales      *sale.Service
	Storefront *storefront.Service
	Passes     *admission.Passes
	Captchas   *admission.Captchas
	Codes      *admission.Codes
	Waitrooms  *admission.WaitingRooms
	Draws      *claim.Draws
	Waitlists  *claim.Waitlists
	Orders     *order.Service
	Payments   *payment.Service
	Webhooks   *notify.Webhooks
	Feed       *stream.Feed
	Streams    *stream.Service
	Limits     *middleware.Limits
}

// Options are the operator's choices.
type Options struct {
	Proxies      middleware.Proxies
	StaffTwoStep bool
	// Rates replace the table's, by a name such as "POST /sales/{id}/orders".
	Rates   map[string]middleware.Rate
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

type handlers struct {
	Services
	guard    *middleware.Guard
	observer *middleware.Observer
	spec     *static.File

	lastProblem atomic.Pointer[encodedProblem]
}

// New returns the handler of all routes.
func New(services Services, options Options) (http.Handler, error) {
	guard, err := middleware.NewGuard(services.Accounts, options.Proxies, services.Shop, options.StaffTwoStep, options.Log)
	if err != nil {
		return nil, err
	}
	h := &handlers{
		Services: services, guard: guard, observer: middleware.NewObserver(options.Log, options.Metrics),
		spec: static.New(api.Spec(), "application/yaml", "no-cache"),
	}

	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	engine.HandleMethodNotAllowed = true
	engine.NoRoute(h.serve("unknown route", cached.lenient(), h.noRoute))
	engine.NoMethod(h.serve("unknown method", cached.lenient(), func(*call) error {
		return domain.Refuse(domain.MethodNotAllowed, "This address does not take that method.")
	}))

	unused := maps.Clone(options.Rates)
	ginPath := strings.NewReplacer("{", ":", "}", "")
	for _, route := range h.routes() {
		name := route.Method + " " + strings.TrimPrefix(route.Path, "/api/v1")
		if rate, set := options.Rates[name]; set && route.rule.rate.Count > 0 {
			route.rule.rate = rate
			delete(unused, name)
		}
		methods := []string{route.Method}
		if route.Method == http.MethodGet {
			methods = append(methods, http.MethodHead)
		}
		engine.Match(methods, ginPath.Replace(route.Path), h.serve(route.Method+" "+route.Path, route.rule, route.handle))
	}
	for name := range unused {
		return nil, fmt.Errorf("SECKILL_RATE_LIMITS: %q is not a route that has a limit", name)
	}
	return engine, nil
}
