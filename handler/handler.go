// Package handler is the shop's HTTP surface. routes.go is the table of routes.
// A handler reads its request, calls a service and returns any error as it is;
// middleware.Fail alone picks the status.
package handler

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"go.opentelemetry.io/otel/trace"

	"seckill/api"
	"seckill/domain"
	"seckill/internal/static"
	"seckill/middleware"
	"seckill/repository"
	"seckill/service/account"
	"seckill/service/admission"
	"seckill/service/catalog"
	"seckill/service/claim"
	"seckill/service/importer"
	"seckill/service/notify"
	"seckill/service/order"
	"seckill/service/payment"
	"seckill/service/sale"
	"seckill/service/setup"
	"seckill/service/storefront"
	"seckill/service/stream"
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
	Admission  *admission.Service
	Draws      *claim.Draws
	Waitlists  *claim.Waitlists
	Orders     *order.Service
	Payments   *payment.Service
	Mail       *notify.Mail
	Webhooks   *notify.Webhooks
	Feed       *stream.Feed
	Streams    *stream.Service
	Setup      *setup.Service
	Limits     *middleware.Limits
}

// Options are the operator's choices.
type Options struct {
	Proxies      middleware.Proxies
	Origins      middleware.Origins
	StaffTwoStep bool
	// Rates replace the table's, by a name such as "POST /sales/{id}/orders".
	Rates   map[string]middleware.Rate
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// Tracer is nil unless traces are on.
	Tracer trace.Tracer
	// Stopping ends when the instance is told to stop, and Closing when it closes its ports.
	Stopping, Closing context.Context
}

type handlers struct {
	Services
	options  Options
	guard    *middleware.Guard
	observer *middleware.Observer
	shedder  *middleware.Shedder
	spec     *static.File

	referenceFiles func() (map[string]*static.File, error)
}

// New returns the handler of all routes.
func New(services Services, options Options) (http.Handler, error) {
	guard, err := middleware.NewGuard(services.Accounts, options.Proxies, options.Origins, services.Shop, options.StaffTwoStep, options.Log)
	if err != nil {
		return nil, err
	}
	h := &handlers{
		Services: services, options: options, guard: guard,
		observer: middleware.NewObserver(options.Log, options.Metrics), shedder: middleware.NewShedder(options.Metrics),
		spec: static.New(api.Spec(), "application/yaml", "no-cache"), referenceFiles: sync.OnceValues(prepareReference),
	}

	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	engine.HandleMethodNotAllowed = true
	engine.UseRawPath = true // An access code in a path may hold an escaped slash.
	engine.NoRoute(h.newRoute("unknown", "route", h.noRoute).chain()...)
	engine.NoMethod(h.newRoute("unknown", "method", noMethod).chain()...)

	unused := maps.Clone(options.Rates)
	ginPath := strings.NewReplacer("{", ":", "}", "")
	for _, route := range h.routes() {
		if route.hasLimit {
			delete(unused, route.shortName())
		}
		methods := []string{route.Method}
		if route.Method == http.MethodGet {
			methods = append(methods, http.MethodHead)
		}
		engine.Match(methods, ginPath.Replace(route.Path), route.chain()...)
	}
	for name := range unused {
		return nil, fmt.Errorf("SECKILL_RATE_LIMITS: %q is not a route that has a limit", name)
	}
	return options.Proxies.Identify(guard.Share(withSequels(engine))), nil
}

func noMethod(*call) error {
	return domain.Refuse(domain.MethodNotAllowed, "method_not_allowed", "This address does not take that method.")
}
